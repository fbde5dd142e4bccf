"""The moves of Pişti, and their text."""

from __future__ import annotations

from kozyr._base.arguments import lower_case
from kozyr._base.cards import Card
from kozyr._base.errors import NotationError
from kozyr._base.value import public
from kozyr._games.pisti.declared import MOVE_KINDS, NUMBER
from kozyr._model.moves import Move


@public
class PistiMove(Move):
    """A Pişti move: `"play"`, whose id is the card's value, `"bluff"`, `"believe"` or
    `"challenge"`."""

    __slots__ = ()
    _secret_kinds = ("bluff",)
    _examples = "7h", "bluff:7h", "believe", "challenge"

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        word, colon, played = text.partition(":")
        kind = lower_case(word.strip())
        if kind in ("believe", "challenge") and not colon:
            return cls._id_of(kind, []) or 0
        if kind == "bluff":
            if not played:
                raise NotationError(cls._unreadable(text))
            return cls._id_of(kind, [Card(played, dialect=dialect)]) or 0
        return int(Card(text, dialect=dialect))

    @property
    def card(self) -> Card | None:
        """The card played. None in the answer to a bluff."""
        return min(self.cards, default=None)

    def __str__(self) -> str:
        if self.kind == "play":
            return str(self.card)
        return f"{self.kind}:{self.card}" if self.card else self.kind


PistiMove._make_all(NUMBER, MOVE_KINDS)
