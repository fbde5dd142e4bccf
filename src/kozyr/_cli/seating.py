"""Which seat is the player's. A wrong guess would show a rival's hand, so none is made."""

from __future__ import annotations

from kozyr._base.arguments import brief, lower_case, number_in, read_number
from kozyr._base.captions import seat_name
from kozyr._base.errors import KozyrError
from kozyr._cli.console import ask
from kozyr._engine.match import Match

_YOU = " (you)"  # In a save of release 1.0, this is the only sign of the seat.


def default_names(players: int, you: int | None = None) -> list[str]:
    return [f"seat {seat}" + _YOU * (seat == you) for seat in range(players)]


def _saved_seats(match: Match) -> list[int]:
    if "seat" not in match.tags:
        return [seat for seat, name in enumerate(match.names or ()) if name.endswith(_YOU)]
    saved = read_number(match.tags["seat"].strip())
    return [seat for seat in range(match.rules.players) if seat == saved]


def _seats_called(match: Match, name: str) -> list[int]:
    wanted = lower_case(name).split()
    return [
        seat
        for seat, label in enumerate(default_names(match.rules.players))
        if wanted == label.split()
        or (wanted and match.names and wanted == lower_case(match.names[seat]).split())
    ]


def _renamed_seats(match: Match) -> list[int]:
    """If the mark has gone and only one name has changed, that name had the mark."""
    if "seat" in match.tags:
        return []
    names = zip(match.names or (), default_names(match.rules.players), strict=False)
    return [seat for seat, (name, label) in enumerate(names) if name not in (label, "")]


def _asked_seat(match: Match) -> int | None:
    print("This match does not say which seat is yours.")
    for seat, label in enumerate(default_names(match.rules.players)):
        name = seat_name(match.names, seat)
        print(f"  {label}" if name == label else f"  {label}: {name}")
    while True:
        try:
            typed = ask("your name or seat> ")
        except KozyrError as error:
            raise KozyrError(f"{error}, and your seat is not known: give --seat") from None
        if len(seats := _seats_called(match, typed)) == 1:
            return seats[0]
        if lower_case(typed) in ("quit", "exit"):
            return None
        # Not even a bare number, which a script may have meant for the menu of moves.
        print(f"{brief(typed)} names no one seat. Type one as in: seat 1. Or type quit.")


def seat_of(match: Match, given: int | None, name: str | None) -> int | None:
    """From the match, the command line or the player. None if the player would rather leave."""
    saved = _saved_seats(match)
    if given is not None:
        if saved and given not in saved:
            raise KozyrError(f"you play seat {saved[0]} in this match, not seat {given}")
        return number_in(given, "--seat", 0, match.rules.players - 1)
    seats = saved or _seats_called(match, name or "") or _renamed_seats(match)
    return seats[0] if len(seats) == 1 else _asked_seat(match)
