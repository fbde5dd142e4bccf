"""`kozyr tournament`: a round robin among bots, with ratings."""

import argparse
from functools import partial
from typing import Any

from kozyr._arena.playing import numbered
from kozyr._arena.results import TournamentResult
from kozyr._arena.tournament import tournament
from kozyr._cli.bot_argument import NAMES
from kozyr._cli.contests import add_contest_arguments, bot_names, run_contest, seeded_bots
from kozyr._cli.game_argument import add_game_argument, rules_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument(
        "--bots",
        default="ismcts:200,greedy,random",
        help=f"two or more of {NAMES}, as in expert:20ms,ismcts:5000,greedy",
    )
    add_contest_arguments(parser)


def run(args: argparse.Namespace) -> int:
    rules, names = rules_of(args), bot_names(args)
    bots = dict(zip(numbered(names), seeded_bots(names, args), strict=True))

    def as_json(result: TournamentResult) -> dict[str, Any]:
        rated = zip(names, result.ratings, result.rating_intervals, strict=True)
        return {
            "bots": [
                {"bot": bot, "rating": elo, "rating_interval": ends} for bot, elo, ends in rated
            ],
            "cross_table": result.cross_table,
            "cross_returns": result.cross_returns,
        }

    return run_contest(args, rules, partial(tournament, rules, bots), as_json)
