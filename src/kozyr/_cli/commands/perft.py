"""`kozyr perft`: count move sequences."""

import argparse
from time import perf_counter
from typing import Any

from kozyr._cli.start_argument import add_json_argument, add_start_argument, open_start_of, report
from kozyr._search.counting import perft, perft_breakdown


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_start_argument(parser)
    parser.add_argument("--depth", type=int, default=6, help="how many moves (default 6)")
    parser.add_argument("--divide", action="store_true", help="count by move, with a checksum")
    parser.add_argument("--no-bulk", action="store_true", help="play the last ply too")
    parser.add_argument("--threads", type=int, default=1, help="default 1")
    add_json_argument(parser)


def run(args: argparse.Namespace) -> int:
    game, start = open_start_of(args), perf_counter()
    data: dict[str, Any] = {"depth": args.depth}
    lines = []
    if args.divide:
        breakdown = perft_breakdown(game, args.depth, threads=args.threads)
        data["by_move"] = {str(move): count for move, count in breakdown.by_move.items()}
        data |= {"checksum": f"{breakdown.checksum:016x}", "leaves": breakdown.leaves}
        lines = [f"{move:20} {count}" for move, count in data["by_move"].items()]
        lines.append(f"checksum {data['checksum']}")
    else:
        data["leaves"] = perft(game, args.depth, threads=args.threads, bulk=not args.no_bulk)
    data["seconds"] = perf_counter() - start
    lines.append(f"depth {args.depth}: {data['leaves']} sequences in {data['seconds']:.3f} s")
    return report(args, data, lines)
