"""The rules class of Dost Kazığı."""

from __future__ import annotations

from kozyr._base.value import public
from kozyr._games.dost_kazigi.declared import DostKazigiOptions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._games.dost_kazigi.game import DostKazigi
    from kozyr._games.dost_kazigi.moves import DostKazigiMove
    from kozyr._model.moves import MoveLike


@public
class DostKazigiRules(DostKazigiOptions):
    """The options of Dost Kazığı."""

    __slots__ = ()
    _signed = ("", "players=3 came_from=giver")

    if TYPE_CHECKING:

        def move(self, move: MoveLike) -> DostKazigiMove: ...
        def deal(self, seed: int | None = None) -> DostKazigi: ...
