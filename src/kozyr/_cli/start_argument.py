"""The START argument: the game that a command works on, and the `--json` flag."""

import argparse
import json
import os
from typing import Any

from kozyr._base.errors import KozyrError
from kozyr._cli.seating import add_seat_argument, viewer_of
from kozyr._language.phrases import phrase
from kozyr._match.match import Match
from kozyr._model.game import Game
from kozyr._model.rules_text import parse_rules
from kozyr._model.view import View
from kozyr._records.fields import located
from kozyr._records.lines import numbered_lines
from kozyr._records.moves import MoveReader
from kozyr._records.start_file import read_line, read_start


def add_start_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        metavar="START",
        nargs="+",
        help="a position line in quotes; a file with a record or a position line; "
        "or rules, as in: durak players=3",
    )
    parser.add_argument("--seed", type=int, default=0, help="deals the rules (default 0)")
    parser.add_argument("--moves", default="", help="moves to make first, as in '6c beat:7c'")
    add_seat_argument(parser, "use only what this seat has seen (default: a save's own seat)")
    add_encoding_argument(parser)
    add_dialect_argument(parser)


def add_encoding_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", help="such as cp1251 or cp1254 (default: UTF-8 or UTF-16)")


def add_dialect_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dialect", choices=["bdkt"], help="read B, D, K and T as jack to ace")


def add_json_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def report(args: argparse.Namespace, data: dict[str, Any], lines: list[str]) -> int:
    print(json.dumps(data, allow_nan=False) if args.json else "\n".join(lines))
    return 0


def given_start(args: argparse.Namespace) -> Game | Match | View:
    text = " ".join(args.game)
    is_path = len(args.game) == 1 and ";" not in text and any(c in text for c in "./\\")
    if is_path or os.path.isfile(text):
        with open(text, "rb") as file, located(text):
            return read_start(numbered_lines(file, args.encoding), args.dialect)
    return read_line(text, args.dialect) if ";" in text else parse_rules(text).deal(args.seed)


def start_of(args: argparse.Namespace, start: Game | Match) -> tuple[Game, int | None]:
    """The game, and the seat whose knowledge the command must keep to, if there is one."""
    game, seat = start if isinstance(start, Game) else start.game, viewer_of(start, args.seat)
    if args.moves and args.seat is None:  # A move's being legal, or what it draws, would tell.
        _check_open(game, seat)
    MoveReader(args.dialect).play(game, [("--moves", args.moves)])
    return game, seat


def _check_open(game: Game, seat: int | None) -> None:
    """A seat knows every card if one hand has all that it has not seen."""
    if seat is not None and game.awaited:
        unseen = game.view(seat).unseen
        if not any(unseen <= game.hand(other) for other in range(game.rules.players)):
            raise KozyrError(phrase("play.not_your_cards", seat=seat))


def open_start_of(args: argparse.Namespace) -> Game:
    """For a command that looks at every card."""
    if isinstance(start := given_start(args), View):
        raise KozyrError(phrase("position.one_seat"))
    game, seat = start_of(args, start)
    _check_open(game, seat)
    return game
