"""`kozyr replay`: check the records in files, and show them."""

import argparse
import sys
from collections.abc import Iterator
from itertools import count, groupby
from textwrap import fill

from kozyr._base.errors import KozyrError
from kozyr._cli import console
from kozyr._cli.seating import add_seat_argument, seated, viewer_of
from kozyr._cli.start_argument import add_dialect_argument, add_encoding_argument
from kozyr._language.phrases import phrase
from kozyr._match.match import Match
from kozyr._match.score_sheet import draw_score_sheet
from kozyr._model.game import Game
from kozyr._native import written_moves
from kozyr._records import iter_records
from kozyr._records.fields import located
from kozyr._render.ink import Ink
from kozyr._render.narration import narrate
from kozyr._render.text_picture import draw_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help="games and matches; - is standard input"
    )
    detail = parser.add_mutually_exclusive_group()
    detail.add_argument("--positions", action="store_true", help="show the table after each move")
    detail.add_argument("--quiet", action="store_true", help="only check and count the records")
    add_seat_argument(parser, "show only what this seat could see (default: a save's own seat)")
    add_encoding_argument(parser)
    add_dialect_argument(parser)
    console.add_language_argument(parser)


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


def _show_game(game: Game, seat: int | None, args: argparse.Namespace, ink: Ink) -> None:
    if args.positions:
        _show_positions(game, seat, ink)
        return
    written = written_moves(game)
    if seat is not None:
        told = (event for event in game.events(seat) if event["type"] == "move")
        written = [
            e["move"] if e["action"] is None else w for e, w in zip(told, written, strict=True)
        ]
    moves = " ".join(written) or "-"
    print(
        fill(
            ink.say("replay.moves", line=moves), 80, subsequent_indent="  ", break_on_hyphens=False
        )
    )
    print(_table(game, seat, ink))


def _show(number: int, record: Game | Match, args: argparse.Namespace, ink: Ink) -> None:
    ink, title = seated(ink, record.names), phrase("replay.record", number=number)
    with located(title):
        seat = viewer_of(record, args.seat)
    print(ink.strong(f"{ink.write(title)}: {record.rules}"))
    if isinstance(record, Game):
        _show_game(record, seat, args, ink)
    else:
        for deal, game in enumerate(record._each_game(), 1):
            print("\n" + ink.strong(ink.say("replay.game", number=deal)))
            _show_game(game, seat, args, ink)
        print("\n" + draw_score_sheet(record, ink))
    print()


def _faults_in(name: str, args: argparse.Namespace, ink: Ink) -> Iterator[object | None]:
    """Show each record of a file. For each, say what is wrong with it, or None."""
    if name == "-" and sys.stdin is None:
        yield phrase("replay.input_closed")
        return
    source = sys.stdin.buffer if name == "-" else name
    records = iter_records(source, encoding=args.encoding, dialect=args.dialect)
    for number in count(1):
        try:
            try:
                record = next(records)
            except OSError as error:  # Of the input. One of the output ends the command.
                raise KozyrError(console.cause_of(error)) from None
            if not args.quiet:
                _show(number, record, args, ink)
            yield None
        except StopIteration:
            yield from [phrase("replay.empty")] * (number == 1)
            return
        except KozyrError as error:
            yield error._words


def run(args: argparse.Namespace) -> int:
    ink, good, bad = console.ink_for(args.language), 0, 0
    for name in args.files:
        place = phrase("replay.standard_input") if name == "-" else name
        for fault in _faults_in(name, args, ink):
            good, bad = good + (fault is None), bad + (fault is not None)
            if fault is not None:
                console.flush()
                console.complain(ink.plain().say("record.located", place=place, error=fault))
    if good:
        failed = [ink.say("replay.failed", count=bad)] * bool(bad)
        print(ink.say("replay.checked", count=good), *failed, sep="; ")
    return int(bad > 0)
