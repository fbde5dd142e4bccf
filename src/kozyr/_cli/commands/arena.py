"""`kozyr arena`: bots against each other on duplicate deals."""

import argparse
import re
from functools import partial
from typing import Any

from kozyr._arena.arena import arena
from kozyr._arena.playing import numbered
from kozyr._arena.results import ArenaResult
from kozyr._arena.running import MAX_DEALS
from kozyr._base.arguments import brief
from kozyr._cli.bot_argument import NAMES
from kozyr._cli.contests import add_contest_arguments, bot_names, run_contest, seeded_bots
from kozyr._cli.game_argument import add_game_argument, rules_of

_FIGURES = "mean_return", "return_interval", "win_rate", "win_interval", "draw_rate"


def _numbers(text: str) -> list[float]:
    try:
        return [float(word) for word in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{brief(text)} is not numbers with commas between"
        ) from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument(
        "--bots",
        default="expert,greedy",
        help=f"a list of {NAMES}, as in expert:20ms,greedy; the last fills the other sides",
    )
    parser.add_argument(
        "--sprt",
        metavar="ELO0,ELO1[,ALPHA,BETA]",
        type=_numbers,
        help="stop once the first bot's lead in Elo is told apart, as in 0,10 or -10,0; "
        "there is then no limit but --deals",
    )
    # argparse would take `-10,0` for a flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    add_contest_arguments(parser)


def run(args: argparse.Namespace) -> int:
    rules, names = rules_of(args), bot_names(args)
    names += names[-1:] * (len(rules.sides) - len(names))

    def as_json(result: ArenaResult) -> dict[str, Any]:
        scores = [
            {"bot": name} | {figure: getattr(score, figure) for figure in _FIGURES}
            for name, score in zip(names, result.scores, strict=True)
        ]
        return {"bots": scores} | ({"sprt": vars(result.sprt)} if result.sprt else {})

    if args.sprt is not None and args.deals is None:
        args.deals = MAX_DEALS
    play = partial(arena, rules, seeded_bots(names, args), sprt=args.sprt)
    return run_contest(args, rules, play, as_json, lambda result: result._table(numbered(names)))
