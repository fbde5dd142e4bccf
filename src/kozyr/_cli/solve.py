"""`kozyr solve`: the exact value of a position with all cards open."""

from __future__ import annotations

import argparse
from math import isfinite
from typing import Any

from kozyr._cli.start_argument import add_json_argument, add_start_argument, report, start_of
from kozyr._search.solver import Solver


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser("solve", help="solve with open cards")
    add_start_argument(parser)
    parser.add_argument("--all-moves", action="store_true", help="give every move's value")
    parser.add_argument("--max-seconds", type=float, default=60, help="default 60")
    parser.add_argument("--max-nodes", type=int)
    parser.add_argument("--table-mb", type=float, default=64, help="default 64")
    add_json_argument(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    game = start_of(args)
    solution = Solver(args.table_mb).solve(
        game, all_moves=args.all_moves, max_nodes=args.max_nodes, max_seconds=args.max_seconds
    )
    values = {str(move): value for move, value in (solution.move_values or {}).items()}
    line = [str(move) for move in solution.line]
    data = {
        "seat": game.turn,
        "value": solution.value,
        "exact": solution.exact,
        "bounds": [bound if isfinite(bound) else None for bound in solution.bounds],
        "best_move": line[0],
        "line": line,
        "move_values": values if args.all_moves else None,
        "nodes": solution.nodes,
    }
    lower, upper = solution.bounds
    value = f"{lower:+g}" if lower == upper else f"between {lower:+g} and {upper:+g}"
    lines = [
        f"value for seat {game.turn}: {value}",
        f"best move{'' if lower == upper else ' so far'}: {line[0]}",
        f"line: {' '.join(line)}",
        *(f"  {move:20} {value:+g}" for move, value in values.items()),
        f"{solution.nodes} nodes{'' if solution.exact else '; the budget ran out'}",
    ]
    return report(args, data, lines)
