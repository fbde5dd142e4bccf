"""The moves of Dost Kazığı, and their text."""

from kozyr._base.cards import Card
from kozyr._base.value import public
from kozyr._games.dost_kazigi.declared import MOVE_KINDS, NUMBER
from kozyr._model.moves import Move


@public
class DostKazigiMove(Move):
    """A Dost Kazığı move: `"lay"`, `"stake"`, `"hand_on"`, `"stack_stake"` or `"add"`."""

    __slots__ = ()
    _examples = "7d", "7d:table-1", "7c:1-2"

    @property
    def card(self) -> Card:
        """The card played."""
        return min(self.cards)

    @property
    def source(self) -> int | None:
        """The seat whose pile is handed on, else None."""
        return self._parts()[3]

    @property
    def destination(self) -> int | None:
        """The seat that gets the cards. None when the card is laid."""
        return self._parts()[4]


DostKazigiMove._make_all(NUMBER, MOVE_KINDS)
