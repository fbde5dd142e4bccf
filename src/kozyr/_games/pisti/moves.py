"""The moves of Pişti, and their text."""

from kozyr._base.cards import Card
from kozyr._base.value import public
from kozyr._games.pisti.declared import MOVE_KINDS, NUMBER
from kozyr._model.moves import Move


@public
class PistiMove(Move):
    """A Pişti move: `"play"`, whose id is the card's value, `"bluff"`, `"believe"` or
    `"challenge"`."""

    __slots__ = ()
    _examples = "7h", "bluff:7h", "believe", "challenge"

    @property
    def card(self) -> Card | None:
        """The card played. None in the answer to a bluff."""
        return min(self.cards, default=None)


PistiMove._make_all(NUMBER, MOVE_KINDS)
