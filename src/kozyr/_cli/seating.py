"""Which seat is the player's. A wrong guess would show a rival's hand, so none is made."""

import argparse
import re
from collections.abc import Sequence

from kozyr._base.arguments import brief, lower_case, number_in, read_number
from kozyr._base.errors import KozyrError
from kozyr._cli.console import ask
from kozyr._cli.typed_commands import command_of, words_for
from kozyr._language.phrases import phrase
from kozyr._language.words import fold
from kozyr._match.match import Match
from kozyr._model.game import Game
from kozyr._render.ink import Ink

_YOU = " (you)"  # In a save of release 1.0, this is the only sign of the seat.


def default_names(players: int, you: int | None = None) -> list[str]:
    return [f"seat {seat}" + _YOU * (seat == you) for seat in range(players)]


def seated(ink: Ink, names: Sequence[str] | None, viewer: int | None = None) -> Ink:
    """Default names are saved in English, and shown in the player's language."""
    shown, nameless = [], ink.at_table(None)
    for seat, (name, default) in enumerate(
        zip(names or (), default_names(len(names or ())), strict=True)
    ):
        own = {default: "", default + _YOU: nameless.say("word.yours", seat=seat)}
        shown.append(own.get(name, name))
    return ink.at_table(shown, viewer)


def saved_seats(match: Game | Match) -> list[int]:
    if "seat" not in match.tags:
        return [seat for seat, name in enumerate(match.names or ()) if name.endswith(_YOU)]
    saved = read_number(match.tags["seat"].strip())
    return [seat for seat in range(match.rules.players) if seat == saved]


def _seats_called(match: Match, name: str) -> list[int]:
    wanted = lower_case(name).split()
    return [
        seat
        for seat in range(match.rules.players)
        if re.fullmatch(rf"({words_for('seat')})\s+{seat}", fold(name).strip())
        or (wanted and match.names and wanted == lower_case(match.names[seat]).split())
    ]


def _renamed_seats(match: Game | Match) -> list[int]:
    """If the mark has gone and only one name has changed, that name had the mark."""
    if "seat" in match.tags:
        return []
    names = zip(match.names or (), default_names(match.rules.players), strict=False)
    return [seat for seat, (name, label) in enumerate(names) if name not in (label, "")]


def _asked_seat(match: Match, ink: Ink) -> int | None:
    print(ink.say("play.unknown_seat"))
    for seat in range(match.rules.players):
        label, name = ink.name(seat), seated(ink, match.names).for_picture().name(seat)
        print(f"  {label}" if name == label else f"  {label}: {name}")
    while True:
        try:
            typed = ask(ink.say("play.ask_seat"))
        except KozyrError as error:
            raise KozyrError(phrase("play.no_seat", error=error._words)) from None
        if len(seats := _seats_called(match, typed)) == 1:
            return seats[0]
        if command_of(typed) == "quit":
            return None
        # Not even a bare number, which a script may have meant for the menu of moves.
        print(ink.say("play.not_one_seat", text=brief(typed)))


def seat_of(match: Match, given: int | None, name: str | None, ink: Ink) -> int | None:
    """From the match, the command line or the player. None if the player would rather leave."""
    saved = saved_seats(match)
    if given is not None:
        if saved and given not in saved:
            raise KozyrError(phrase("play.other_seat", number=saved[0], value=given))
        return number_in(given, "--seat", 0, match.rules.players - 1)
    seats = saved or _seats_called(match, name or "") or _renamed_seats(match)
    return seats[0] if len(seats) == 1 else _asked_seat(match, ink)


def add_seat_argument(parser: argparse.ArgumentParser, meaning: str) -> None:
    def seat(text: str) -> int | str:
        return "all" if lower_case(text) == "all" else int(text)

    parser.add_argument("--seat", type=seat, metavar="N|all", help=meaning)


def viewer_of(record: Game | Match, given: int | str | None) -> int | None:
    """The seat whose knowledge a command keeps to: the one given, or else that of a player's save.
    None is no limit."""
    if given is not None:
        return None if given == "all" else number_in(given, "--seat", 0, record.rules.players - 1)
    seats = saved_seats(record)
    if not seats and set(record.names or ()) & set(default_names(record.rules.players)):
        seats = _renamed_seats(record)[:1] if len(_renamed_seats(record)) == 1 else []
    if len(seats) > 1 or (not seats and "seat" in record.tags):
        raise KozyrError(phrase("play.unclear_seat"))
    return seats[0] if seats else None
