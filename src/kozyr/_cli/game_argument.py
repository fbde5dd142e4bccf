"""The GAME argument: a rules line, as one word or several."""

import argparse

from kozyr._model.registry import titles
from kozyr._model.rules import Rules
from kozyr._model.rules_text import parse_rules


def add_game_argument(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    parser.add_argument(
        "game",
        metavar="GAME",
        nargs="+" if required else "*",
        default=[],
        help=f"one of {', '.join(titles())}; then any options, "
        "as in: durak players=3 transfer=true",
    )


def rules_of(args: argparse.Namespace) -> Rules:
    return parse_rules(" ".join(args.game))
