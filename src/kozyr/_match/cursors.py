"""A match as one run of steps, and the cursors that mark a place in it.

A step is a deal, a move or an ending. A cursor holds its step's number, counted from 1 through
the match, and a check on what everyone had seen of that deal. So it needs no storing, and one
whose moves have been undone is found out.
"""

import sys
from itertools import chain
from typing import Any

from kozyr import _native
from kozyr._base.arguments import brief, whole_number
from kozyr._base.errors import KozyrError
from kozyr._match.standing import Played
from kozyr._model.game import Game
from kozyr._model.moves import Move
from kozyr._tracking.told_events import ENDINGS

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


class Trail:
    """A deal at one moment, from a cursor's step on. Only the moves since then take time."""

    def __init__(self, game: Game, first_step: int, cursor: int | None) -> None:
        self._first_step, self._cursor, self._step = first_step, cursor, _step_of(cursor or 0)
        self.game, moves, self._index, self._then, self._now = _native.history_since(
            game, min(self._step - first_step, sys.maxsize)
        )
        self._last_move = first_step + moves
        self._ended = max(self._step - self._last_move, 0)  # How many endings it has passed.
        self._last_step = self._last_move + len(self.game._endings)

    def _cursor_at(self, step: int, digest: int) -> int:
        check = _native.check_for_cursor(self.game, digest, max(step - self._last_move, 0))
        return (step * _CHECKS + check) * _FACTOR

    def last_cursor(self) -> int:
        return self._cursor_at(self._last_step, self._now)

    def holds(self) -> bool:
        """Whether the cursor marks a moment of this deal."""
        in_deal = self._first_step <= self._step <= self._last_step
        return in_deal and self._cursor_at(self._step, self._then) == self._cursor

    def events(self, seat: int | None) -> list[Any]:
        first = self._index if self._step >= self._first_step else 0
        events = _native.events_from(self.game, seat, first)
        starts = [n for n, event in enumerate(events) if event["type"] in ENDINGS] + [len(events)]
        return events[starts[self._ended] :] if self._ended else events

    def position(self) -> Game:
        """At the cursor, which it holds."""
        return self.game if self._step >= self._last_move else self.game._before(0)

    def is_late(self, move: Move, seat: int) -> bool:
        return self._step != self._last_step and _native.is_late(self.game, move, seat)


def events_since(
    cursor: int | None, played: list[Played], present: Trail, seat: int | None
) -> list[Any]:
    step, events = _step_of(cursor or 0), []
    deals = (deal for deal in played if step < deal.steps.stop)
    earlier = (Trail(deal.replay(), deal.steps[0], cursor) for deal in deals)
    for number, trail in enumerate(chain(earlier, [present])):
        if cursor and not number and not trail.holds():
            raise KozyrError(
                "that cursor marks no moment of this match: its moves were undone, or it is "
                "another match's. Start again without one"
            )
        events += trail.events(seat)
    return events
