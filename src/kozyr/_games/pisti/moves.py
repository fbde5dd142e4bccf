"""The moves of Pişti, and their text."""

from __future__ import annotations

from kozyr._base.cards import CARDS, Card
from kozyr._base.value import public
from kozyr._engine.moves import Move
from kozyr._games.pisti.declared import MOVE_KINDS, NUMBER


@public
class PistiMove(Move):
    """A Pişti move. Its kind is `"play"`, and its id is the card's value."""

    __slots__ = ()
    _examples = "'7h'"

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        return int(Card(text, dialect=dialect))

    @property
    def card(self) -> Card:
        """The card played."""
        return CARDS[self]

    def __str__(self) -> str:
        return str(self.card)


PistiMove._make_all(NUMBER, MOVE_KINDS)
