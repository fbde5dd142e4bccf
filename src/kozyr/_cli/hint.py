"""`kozyr hint`: what the expert would play, knowing only what the seat knows."""

from __future__ import annotations

import argparse
from typing import Any

from kozyr._cli.start_argument import add_json_argument, add_start_argument, report, start_of
from kozyr._sampling import pimc
from kozyr.bots import ExpertBot


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser("hint", help="suggest a fair move")
    add_start_argument(parser)
    parser.add_argument("--seat", type=int, help="by default the seat on turn")
    parser.add_argument("--iterations", type=int, default=100_000, help="games to sample")
    add_json_argument(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    game = start_of(args)
    view = game.view(game.turn if args.seat is None else args.seat)
    move = ExpertBot(seed=args.seed, iterations=args.iterations)(view)
    samples = max(args.iterations // 20 // len(view.legal_moves()), 1)
    stats = pimc(view, iterations=samples, seed=args.seed, solve_cards=0).moves
    ranked = sorted(stats, key=lambda option: -stats[option].mean_return)
    estimates = {str(option): stats[option].mean_return for option in ranked}
    lines = [
        f"seat {view.seat} should play {move}",
        f"mean returns over {samples} samples, if all then play simply:",
        *(f"  {option:20} {mean:+.2f}" for option, mean in estimates.items()),
    ]
    return report(args, {"seat": view.seat, "move": str(move), "estimates": estimates}, lines)
