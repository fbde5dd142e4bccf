"""`kozyr hint`: what the expert would play, knowing only what the seat knows."""

from __future__ import annotations

import argparse
from typing import Any

from kozyr._cli.start_argument import add_json_argument, add_start_argument, report, start_of
from kozyr._native import checked_seed
from kozyr._search.sampling import Budget, expert_shares


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser("hint", help="suggest a fair move")
    add_start_argument(parser)
    parser.add_argument("--seat", type=int, help="by default the seat on turn")
    parser.add_argument("--iterations", type=int, default=100_000, help="games to sample")
    add_json_argument(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    game = start_of(args)
    tracker = game.tracker(game.turn if args.seat is None else args.seat)
    view = tracker.view
    budget = Budget(args.iterations, None, 1)
    ranked = expert_shares(tracker, budget, checked_seed(args.seed))
    shares = {str(move): share for move, share in ranked.items()}
    best = next(iter(shares))
    lines = [
        f"seat {view.seat} should play {best}",
        *(f"  {move:20} {share:4.0%} of the search" for move, share in shares.items()),
    ]
    return report(args, {"seat": view.seat, "move": best, "shares": shares}, lines)
