"""The GAME argument: a rules line, as one word or several."""

from __future__ import annotations

import argparse

from kozyr._rules import Rules, parse_rules


def add_game_argument(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    parser.add_argument(
        "game",
        metavar="GAME",
        nargs="+" if required else "*",
        default=[],
        help="pisti, durak, podkidnoy, perevodnoy or dost-kazigi, then any options, "
        "as in: durak players=3 transfer=true",
    )


def rules_of(args: argparse.Namespace) -> Rules:
    return parse_rules(" ".join(args.game))
