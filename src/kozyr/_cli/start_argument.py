"""The START argument: the game that a command works on, and the `--json` flag."""

from __future__ import annotations

import argparse
import json
import os
from typing import Any

from kozyr._errors import KozyrError
from kozyr._game import Game
from kozyr._match import Match
from kozyr._position_text import from_text
from kozyr._records import iter_records
from kozyr._records.fields import without_comment
from kozyr._records.lines import numbered_lines
from kozyr._rules import parse_rules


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
    parser.add_argument("--encoding", help="of a file in a code page, such as cp1251")


def add_json_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def report(args: argparse.Namespace, data: dict[str, Any], lines: list[str]) -> int:
    print(json.dumps(data, allow_nan=False) if args.json else "\n".join(lines))
    return 0


def _from_file(path: str, encoding: str | None) -> Game:
    with open(path, "rb") as file:
        for number, line in numbered_lines(file, encoding):
            text = without_comment(line)
            if text.lower().startswith("kozyr") and len(text.split()) == 3:
                break
            if ";" in text and "hands" in text.lower():
                try:
                    return from_text(text)
                except KozyrError as error:
                    raise KozyrError(f"{path}, line {number}: {error}") from None
    records = iter_records(path, encoding=encoding)
    record = next(records, None)
    if record is None or next(records, None) is not None:
        raise KozyrError(f"{path} must hold one record or one position line")
    return record.game if isinstance(record, Match) else record


def start_of(args: argparse.Namespace) -> Game:
    text = " ".join(args.game)
    if ";" in text:
        game = from_text(text)
    elif os.path.isfile(text) or (len(args.game) == 1 and any(c in text for c in "./\\")):
        game = _from_file(text, args.encoding)
    else:
        game = parse_rules(text).deal(args.seed)
    for move in args.moves.split():
        game.push(move)
    return game
