"""Keeping what has been made of a seat's history, so that only new moves need telling.

It is kept on the game as a chain of links, each with the information hash that it was made for. So
undoing moves, or sharing the chain with a copy, can only shorten what is reused.
"""

from __future__ import annotations

from typing import NamedTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kozyr._model.game import Game

    Make = Callable[[Any, Game, list[Any], int], Any]


class Link(NamedTuple):
    before: Link | None
    moves: int
    hash: int
    value: Any


def catch_up(game: Game, seat: int | None, link: Link | None, make: Make) -> tuple[Link, Game]:
    """Bring a chain up to date, and return it with a copy of the game as it then stood.

    `make` gets the last value, or None at the start; a game; its history; and how many of those
    moves have been made.
    """
    found = None
    while link is not None and not (found := game._since_hash(seat, link.moves, link.hash)):
        link = link.before
    if link is None or found is None:
        found = game._since_hash(seat, 0, None)
    assert found is not None
    rest, hashes = found[0], memoryview(found[1]).cast("Q")
    history = rest.history
    link = link or Link(None, 0, hashes[0], make(None, rest, history, 0))
    for made in range(1, len(hashes)):
        link = Link(link, link.moves + 1, hashes[made], make(link.value, rest, history, made))
    return link, rest
