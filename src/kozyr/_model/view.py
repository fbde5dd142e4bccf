"""What one seat may know."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.cards import Card
from kozyr._base.value import public
from kozyr._model.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

    from kozyr._base.cards import CardLike
    from kozyr._model.moves import Move


@public
class View(State, _native.ViewCore):
    """An immutable, hashable picture of a game from one seat, made by `game.view(seat)`.

    It does not contain the cards that the seat has not seen, so it is safe to hand out.
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("a view is made by game.view(seat)")

    def moves_with(self, card: CardLike) -> list[Move]:
        """The legal moves that play or show a `card`, for a tap on it."""
        tapped = Card(card)
        return [move for move in self.legal_moves() if tapped in move.cards]

    def encode(self, out: Any = None) -> Any:
        """Write `feature_layout(rules)`'s features into a float32 or uint8 buffer, and return it.

        Without `out`, they are returned in a new `array.array`.
        """
        if out is None:
            from array import array

            out = array("f", bytes(4 * _native.encode_view(self, None)))
        _native.encode_view(self, out)
        return out

    def _picture(self) -> dict[str, Any]:
        picture: dict[str, Any] = {**self.to_dict()}
        hands = [picture["hand"] if s == self.seat else c for s, c in enumerate(picture["exposed"])]
        return picture | {"hands": hands, "drawing": self.rules._parts.drawing()}

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<{type(self).__name__} of {who} at ply {self.ply}: {self.rules}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        from kozyr._notation.position_text import view_from_dict

        return view_from_dict, ({"line": self.to_text(), **self._endings},)
