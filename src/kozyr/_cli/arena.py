"""`kozyr arena`: bots against each other on duplicate deals."""

from __future__ import annotations

import argparse
from functools import partial
from typing import Any

from kozyr._arena.arena import arena
from kozyr._arena.results import ArenaResult
from kozyr._cli.bot_argument import NAMES
from kozyr._cli.contests import add_contest_arguments, bot_names, run_contest, seeded_bots
from kozyr._cli.game_argument import add_game_argument, rules_of

_FIGURES = "mean_return", "return_interval", "win_rate", "win_interval", "draw_rate"


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser("arena", help="compare bots")
    add_game_argument(parser)
    parser.add_argument(
        "--bots",
        default="expert,greedy",
        help=f"a list of {NAMES}, as in expert:20ms,greedy; the last fills the other sides",
    )
    add_contest_arguments(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    rules, names = rules_of(args), bot_names(args)
    names += names[-1:] * (len(rules.sides) - len(names))

    def as_json(result: ArenaResult) -> dict[str, Any]:
        scores = [
            {"bot": name} | {figure: getattr(score, figure) for figure in _FIGURES}
            for name, score in zip(names, result.scores, strict=True)
        ]
        return {"rules": str(rules), "deals": result.deals, "games": result.games, "bots": scores}

    return run_contest(args, partial(arena, rules, seeded_bots(names, args.seed)), as_json)
