"""The moves of Dost Kazığı, and their text."""

from __future__ import annotations

from kozyr._base.arguments import lower_case, read_number
from kozyr._base.cards import Card
from kozyr._base.errors import NotationError
from kozyr._base.illegal_moves import ImpossibleMoveError
from kozyr._base.value import public
from kozyr._games.dost_kazigi.declared import MOVE_KINDS, NUMBER
from kozyr._model.moves import Move

# What stands before the destination, where that is no seat.
_WORDS = {"stake": "table", "stack_stake": "stack", "add": "add"}
_KINDS = {word: kind for kind, word in _WORDS.items()}


@public
class DostKazigiMove(Move):
    """A Dost Kazığı move: `"lay"`, `"stake"`, `"hand_on"`, `"stack_stake"` or `"add"`."""

    __slots__ = ()
    _examples = "7d", "7d:table-1", "7c:1-2"

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        played, colon, route = text.partition(":")
        card = Card(played, dialect=dialect)
        kind, source, destination = "lay", None, None
        if colon:
            start, _, end = map(str.strip, lower_case(route).replace("–", "-").partition("-"))
            source, destination = read_number(start), read_number(end)
            if destination is None or (source is None and start not in _KINDS):
                raise NotationError(cls._unreadable(text))
            kind = _KINDS.get(start, "hand_on")
        action = cls._id_of(kind, [card], None, source, destination)
        if action is None:
            raise ImpossibleMoveError("same_seat" if source == destination else "no_such_seat")
        return action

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

    def __str__(self) -> str:
        _, card, _, source, destination = self._parts()
        if destination is None:
            return str(card)
        return f"{card}:{_WORDS.get(self.kind, source)}-{destination}"


DostKazigiMove._make_all(NUMBER, MOVE_KINDS)
