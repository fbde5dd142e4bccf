"""The rules class of Dost Kazığı."""

from __future__ import annotations

from kozyr._base.value import public
from kozyr._games.dost_kazigi.declared import DostKazigiOptions
from kozyr._model.parts import Parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._games.dost_kazigi.drawing import DostKazigiDrawing
    from kozyr._games.dost_kazigi.game import DostKazigi
    from kozyr._games.dost_kazigi.moves import DostKazigiMove
    from kozyr._games.dost_kazigi.phrasing import DostKazigiPhrasing
    from kozyr._model.moves import MoveLike


class DostKazigiParts(Parts):
    def drawing(self) -> DostKazigiDrawing:
        from kozyr._games.dost_kazigi.drawing import DostKazigiDrawing

        return DostKazigiDrawing()

    def phrasing(self) -> DostKazigiPhrasing:
        from kozyr._games.dost_kazigi.phrasing import DostKazigiPhrasing

        return DostKazigiPhrasing()


@public
class DostKazigiRules(DostKazigiOptions):
    """The options of Dost Kazığı."""

    __slots__ = ()
    _parts = DostKazigiParts()
    _signed = ("", "players=3 came_from=giver")

    def _most_moves(self) -> int:
        return 48

    if TYPE_CHECKING:

        def move(self, move: MoveLike) -> DostKazigiMove: ...
        def deal(self, seed: int | None = None) -> DostKazigi: ...
