"""All that a seat has seen, as a string. The events and fields that it leaves out follow."""

from __future__ import annotations

from kozyr._model.events import Teller, events_of_move
from kozyr._model.recollection import catch_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, SupportsIndex

    from kozyr._model.game import Game


def _words(game: Game, history: list[Any], made: int, seat: int | None) -> Iterator[str]:
    teller = game.rules._part(Teller)
    if made:
        mover, move = history[made - 1]
        after = game._before(made)
        if not after.is_over() and teller.is_quiet(game._before(made - 1), move, after):
            yield f"{mover}>{move}"
            return
    events, view = events_of_move(game, history, made, seat)
    for event in events:
        if event["type"] == "start":
            yield f"seat={'-' if seat is None else seat} dealer={event['dealer']}"
        elif event["type"] == "position":
            yield f"[{view.sample(0).to_text()}]"
        elif event["type"] == "move":
            yield f"{event['seat']}>{event['move']}"
        elif word := teller.key_word(event):
            yield word


def information_key(game: Game, seat: SupportsIndex | None) -> str:
    """A link's value is the length of the key up to it."""
    viewer = game.view(seat).seat
    link, text = game._recollections.get(("key", viewer), (None, ""))
    parts: list[str] = []

    def lengthen(length: int | None, rest: Game, history: list[Any], made: int) -> int:
        if not parts:
            parts.append(text[: length or 0])
        parts.append(" " * bool(length) + " ".join(_words(rest, history, made, viewer)))
        return (length or 0) + len(parts[-1])

    link, rest = catch_up(game, viewer, link, lengthen)
    key: str = "".join(parts) or text[: link.value]
    game._recollections["key", viewer] = link, key
    return key + "".join(f" {way}={seat}" for way, seat in rest._endings.items())
