"""`kozyr solve`: the exact value of a position with all cards open."""

import argparse
from math import isfinite

from kozyr._cli import console
from kozyr._cli.move_menu import written
from kozyr._cli.start_argument import add_json_argument, add_start_argument, open_start_of, report
from kozyr._render.ink import Ink
from kozyr._search.solver import Solution, Solver


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_start_argument(parser)
    parser.add_argument("--all-moves", action="store_true", help="give every move's value")
    parser.add_argument("--max-seconds", type=float, default=60, help="default 60")
    parser.add_argument("--max-nodes", type=int, help="the most moves to try")
    parser.add_argument("--table-mb", type=float, default=64, help="default 64")
    parser.add_argument("--threads", type=int, default=1, help="default 1")
    add_json_argument(parser)
    console.add_language_argument(parser)


def _lines(solution: Solution, seat: int | None, ink: Ink) -> list[str]:
    least, most = (f"{bound:+g}" for bound in solution.bounds)
    known = solution.bounds[0] == solution.bounds[1]
    value = least if known else ink.say("solve.between", least=least, most=most)
    nodes = ink.say("solve.nodes", count=solution.nodes)
    return [
        ink.say("solve.value", seat=seat, value=value),
        ink.say(
            "solve.best" if known else "solve.best_so_far", move=written(solution.line[:1], ink)
        ),
        ink.say("solve.line", line=written(solution.line, ink)),
        *(
            f"  {written([move], ink):20} {value:+g}"
            for move, value in (solution.move_values or {}).items()
        ),
        nodes if solution.exact else ink.say("solve.ran_out", nodes=nodes),
    ]


def run(args: argparse.Namespace) -> int:
    game = open_start_of(args)
    solution = Solver(args.table_mb).solve(
        game,
        all_moves=args.all_moves,
        max_nodes=args.max_nodes,
        max_seconds=args.max_seconds,
        threads=args.threads,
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
    return report(args, data, _lines(solution, game.turn, console.ink_for(args.language)))
