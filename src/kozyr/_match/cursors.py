"""A match as one run of steps, and the cursors that mark a place in it.

A step is a deal, a move or an ending. A cursor holds its step's number, counted from 1 through
the match, and a check on what everyone had seen of that deal. So it needs no storing, and one
whose moves have been undone is found out.
"""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from kozyr._base.arguments import brief, whole_number
from kozyr._base.errors import KozyrError
from kozyr._model.events import ending_events, events_of_move
from kozyr._model.recollection import Link, catch_up

if TYPE_CHECKING:
    from kozyr._match.standing import Played
    from kozyr._model.game import Game
    from kozyr._model.moves import Move

_CHECKS = 2**20
_FACTOR = 251  # Of every cursor, so that a stray number is seldom taken for one.


def checked_cursor(cursor: object) -> int | None:
    if cursor is None:
        return None
    number = whole_number(cursor, "cursor")
    if number % _FACTOR or number < 0:
        raise KozyrError(f"{brief(number)} is not a cursor: give the one from the last update")
    return number


def _step_of(cursor: int) -> int:
    return cursor // (_FACTOR * _CHECKS)


class _Told(NamedTuple):
    """The arguments of `events_of_move`, and the number of the next move's first event."""

    game: Game
    history: list[Any]
    made: int
    next_index: int


def _told(before: _Told | None, game: Game, history: list[Any], made: int) -> _Told:
    count = len(events_of_move(game, history, made, None)[0])
    return _Told(game, history, made, count + (before.next_index if before else 0))


class Trail:
    """A deal at one moment. Given an `earlier` one of it, only the new moves take time."""

    def __init__(self, game: Game, first_step: int, earlier: Trail | None = None) -> None:
        self._link: Link
        self._link, self.game = catch_up(game, None, earlier._link if earlier else None, _told)
        self._endings = ending_events(self.game)
        self._first_step, self._last_move = first_step, first_step + self._link.moves
        self.last_step = self._last_move + len(self._endings)

    def _links(self, step: int) -> list[Link]:
        """From that step's on, or from the deal's if it is before that."""
        links = [self._link]
        while self._first_step + links[-1].moves > step and links[-1].before:
            links.append(links[-1].before)
        return links[::-1]

    def cursor(self, step: int) -> int:
        endings = [*self.game._endings.items()][: max(step - self._last_move, 0)]
        check = crc32(f"{self._links(step)[0].hash} {endings}".encode()) % _CHECKS
        return (step * _CHECKS + check) * _FACTOR

    def holds(self, cursor: int) -> bool:
        step = _step_of(cursor)
        return self._first_step <= step <= self.last_step and self.cursor(step) == cursor

    def events_after(self, step: int, seat: int | None) -> list[Any]:
        links, ended = self._links(step), max(step - self._last_move, 0)
        index = links.pop(0).value.next_index if step >= self._first_step else 0
        index += sum(map(len, self._endings[:ended]))
        moves = (link.value for link in links)
        told = (events_of_move(game, history, made, seat)[0] for game, history, made, _ in moves)
        events = chain(*told, *self._endings[ended:])
        return [{"index": number, **event} for number, event in enumerate(events, index)]

    def position_at(self, cursor: int) -> Game:
        """For a cursor that it holds."""
        if (step := _step_of(cursor)) >= self._last_move:
            return self.game
        told: _Told = self._links(step)[0].value
        return told.game._before(told.made)

    def is_late(self, move: Move, seat: int, cursor: int) -> bool:
        """Whether the move is no longer the one that was chosen. One that was illegal then and
        still is has its own refusal."""
        if (step := _step_of(cursor)) == self.last_step:
            return False
        since = [link.value.game._before(link.value.made) for link in self._links(step)]
        if not self.game.is_legal(move, seat):
            return bool(since[0].is_legal(move, seat))
        meanings = {position._meaning(move) for position in since}
        return len(meanings) > 1 or not since[0].is_legal(move, seat)


def events_since(
    cursor: int | None, played: list[Played], present: Trail, seat: int | None
) -> list[Any]:
    step, events = _step_of(cursor or 0), []
    earlier = (Trail(deal.replay(), deal.steps[0]) for deal in played if step < deal.steps.stop)
    for number, trail in enumerate(chain(earlier, [present])):
        if cursor and not number and not trail.holds(cursor):
            raise KozyrError(
                "that cursor marks no moment of this match: its moves were undone, or it is "
                "another match's. Start again without one"
            )
        events += trail.events_after(step, seat)
    return events
