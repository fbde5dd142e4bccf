"""What games and views share above the core: being drawn, and the move for a timeout."""

from __future__ import annotations

from kozyr import _deferred, _native
from kozyr._arguments import expect
from kozyr._errors import KozyrError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from kozyr._cards import Card
    from kozyr._moves import Move

MAX_NAME = 200


def texts(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def text_or_none(card: Card | None) -> str | None:
    return None if card is None else str(card)


def checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...] | None:
    if names is None:
        return None
    expect(names, (list, tuple), "names", "a list with a name for each seat")
    found = tuple(names)
    if len(found) != players:
        raise KozyrError(f"names must have {players} entries, one for each seat, not {len(found)}")
    for name in found:
        expect(name, str, "a name", "a string")
        if len(name) > MAX_NAME:
            raise KozyrError(f"a name may have at most {MAX_NAME} characters, not {len(name)}")
    return found


class Table(_native.State):
    __slots__ = ()

    def _own_facts(self) -> dict[str, Any]:
        """The part of `_facts` that only this game has."""
        raise NotImplementedError

    def _facts(self) -> dict[str, Any]:
        """The allow-list. A view's dict, text and picture are all made from this alone."""
        return {
            "game": self.rules.name,
            "rules": str(self.rules),
            "sides": self.rules.sides,
            "ply": self.ply,
            "dealer": self.dealer,
            "turn": self.turn,
            "awaited": self.awaited,
            "over": self.is_over(),
            "hand_sizes": self.hand_sizes,
            "exposed": [texts(self.exposed(seat)) for seat in range(self.rules.players)],
            "stock_size": self.stock_size,
            "scores": self.scores(),
            "returns": self.returns(),
            **self._own_facts(),
        }

    def _picture(self) -> dict[str, Any]:
        """`_facts`, with the `hands` to show face up, the `seat` in front, and any `names`."""
        raise NotImplementedError

    def _timeout_move(self, moves: list[Any]) -> Move | None:
        first: Move | None = moves[0] if moves else None
        return first

    def __str__(self) -> str:
        return _deferred.draw_text(self._picture())

    def to_svg(self, *, names: list[str] | None = None, language: str = "en") -> str:
        """The table as an SVG image. `language` chooses the letters on the court cards."""
        picture = self._picture()
        if names is not None:
            picture["names"] = checked_names(names, self.rules.players)
        return _deferred.draw_svg(picture, language)

    def _repr_svg_(self) -> str:
        return self.to_svg()
