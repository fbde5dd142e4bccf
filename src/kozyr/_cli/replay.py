"""`kozyr replay`: check the records in a file, and show them."""

from __future__ import annotations

import argparse
import sys
from itertools import groupby
from textwrap import fill

from kozyr._base.arguments import number_in
from kozyr._base.errors import KozyrError
from kozyr._base.ink import Ink
from kozyr._base.phrases import phrase
from kozyr._cli import console
from kozyr._cli.seating import seated
from kozyr._cli.start_argument import add_dialect_argument, add_encoding_argument
from kozyr._engine.game import Game
from kozyr._engine.match import Match
from kozyr._engine.narration import narrate
from kozyr._engine.score_sheet import draw_score_sheet
from kozyr._engine.text_picture import draw_text
from kozyr._records import iter_records
from kozyr._records.fields import located
from kozyr._records.writing import written_moves


def add_parser(
    subparsers: argparse._SubParsersAction[argparse.ArgumentParser],
) -> argparse.ArgumentParser:
    summary = "check the records in a file, and show them"
    parser = subparsers.add_parser("replay", help=summary, description=summary)
    parser.add_argument("file", metavar="FILE", help="games and matches; - is standard input")
    detail = parser.add_mutually_exclusive_group()
    detail.add_argument("--positions", action="store_true", help="show the table after each move")
    detail.add_argument("--quiet", action="store_true", help="only check and count the records")
    parser.add_argument("--seat", type=int, help="show only what this seat could see")
    add_encoding_argument(parser)
    add_dialect_argument(parser)
    console.add_language_argument(parser)
    return parser


def _table(game: Game, seat: int | None, ink: Ink) -> str:
    picture = (game if seat is None else game.view(seat))._picture()
    return draw_text(picture, ink)


def _show_positions(game: Game, seat: int | None, ink: Ink) -> None:
    steps = groupby(game.events(seat), lambda event: event["ply"])
    last = len(game.history)
    for made, (_, events) in enumerate(steps):
        heading = "\n" + ink.say("replay.move", number=made) if made else ""
        print(heading, *narrate(events, ink), sep="\n")
        print(_table(game if made == last else game._before(made), seat, ink))


def _show_game(game: Game, args: argparse.Namespace, ink: Ink) -> None:
    if args.positions:
        _show_positions(game, args.seat, ink)
        return
    written = written_moves(game)
    if args.seat is not None:
        told = (event for event in game.events(args.seat) if event["type"] == "move")
        written = [
            e["move"] if e["action"] is None else w for e, w in zip(told, written, strict=True)
        ]
    moves = " ".join(written) or "-"
    print(
        fill(
            ink.say("replay.moves", line=moves), 80, subsequent_indent="  ", break_on_hyphens=False
        )
    )
    print(_table(game, args.seat, ink))


def _show(number: int, record: Game | Match, args: argparse.Namespace, ink: Ink) -> None:
    ink, title = seated(ink, record.names), phrase("replay.record", number=number)
    if args.seat is not None:
        with located(title):
            number_in(args.seat, "--seat", 0, record.rules.players - 1)
    print(ink.strong(f"{ink.write(title)}: {record.rules}"))
    if isinstance(record, Game):
        _show_game(record, args, ink)
    else:
        for deal, game in enumerate(record._each_game(), 1):
            print("\n" + ink.strong(ink.say("replay.game", number=deal)))
            _show_game(game, args, ink)
        print("\n" + draw_score_sheet(record, ink))
    print()


def run(args: argparse.Namespace) -> int:
    ink = console.ink_for(args.language)
    piped = args.file == "-"
    if piped and sys.stdin is None:
        raise KozyrError(phrase("replay.input_closed"))
    source = sys.stdin.buffer if piped else args.file
    count = 0
    with located(phrase("replay.standard_input") if piped else args.file):
        for record in iter_records(source, encoding=args.encoding, dialect=args.dialect):
            count += 1
            if not args.quiet:
                _show(count, record, args, ink)
        if not count:
            raise KozyrError(phrase("replay.empty"))
    print(ink.say("replay.checked", count=count))
    return 0
