"""What games and views share above the core: being drawn, and the move for a timeout."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.cards import texts
from kozyr._base.errors import KozyrError
from kozyr._engine.names import checked_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._engine.moves import Move


class State(_native.State):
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
            **self._endings,
        }

    def _refuse_if_closed(self) -> None:
        for way, seat in self._endings.items():
            who = "the match was" if seat is True else f"seat {seat}"
            raise KozyrError(f"the game is over: {who} {way}")

    def _picture(self) -> dict[str, Any]:
        """`_facts`, with the `hands` to show face up, the `seat` in front, and any `names`."""
        raise NotImplementedError

    def _timeout_move(self, moves: list[Any]) -> Move | None:
        first: Move | None = moves[0] if moves else None
        return first

    def __str__(self) -> str:
        from kozyr._engine.text_picture import draw_text

        return draw_text(self._picture())

    def to_svg(self, *, names: list[str] | None = None, language: str = "en") -> str:
        """The table as an SVG image. `language` chooses the letters on the court cards."""
        from kozyr._engine.svg_picture import draw_svg

        picture = self._picture()
        if names is not None:
            picture["names"] = checked_names(names, self.rules.players)
        return draw_svg(picture, language)

    def _repr_svg_(self) -> str:
        return self.to_svg()
