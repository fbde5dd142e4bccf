"""The moves of Durak, and their text."""

from kozyr._base.cards import Card
from kozyr._base.value import public
from kozyr._games.durak.declared import MOVE_KINDS, NUMBER
from kozyr._model.moves import Move


@public
class DurakMove(Move):
    """A Durak move: `"attack"` (a lead or a throw-in), `"beat"`, `"take"`, `"pass"`,
    `"transfer"`, `"show"` or `"exchange"`."""

    __slots__ = ()
    _examples = "6c", "6c+6d", "beat:7s", "transfer:6d", "take", "pass"

    @property
    def target(self) -> Card | None:
        """The card that a beat names in free order, else None."""
        return self._parts()[2]


DurakMove._make_all(NUMBER, MOVE_KINDS)
