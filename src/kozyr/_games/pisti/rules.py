"""The rules class of Pişti."""

from __future__ import annotations

from kozyr._base.value import public
from kozyr._games.pisti.declared import PistiOptions
from kozyr._model.parts import Parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._games.pisti.drawing import PistiDrawing
    from kozyr._games.pisti.game import Pisti
    from kozyr._games.pisti.moves import PistiMove
    from kozyr._games.pisti.phrasing import PistiPhrasing
    from kozyr._model.moves import MoveLike


class PistiParts(Parts):
    def drawing(self) -> PistiDrawing:
        from kozyr._games.pisti.drawing import PistiDrawing

        return PistiDrawing()

    def phrasing(self) -> PistiPhrasing:
        from kozyr._games.pisti.phrasing import PistiPhrasing

        return PistiPhrasing()


@public
class PistiRules(PistiOptions):
    """The options of Pişti."""

    __slots__ = ()
    _parts = PistiParts()
    _signed = ("", "players=3 last_card_pisti=true show_bottom_card=false card_points=J:1,Td:200")
    _perft_in_bulk = False  # Any card may be played, so a count shows nothing of the play.

    def _most_points(self) -> int:
        # A pişti uses up two cards, and a bluff can double it.
        bonuses = 26 * (1 + self.bluff) * max(self.pisti_points, self.jack_pisti_points)
        return super()._most_points() + self.majority_points + bonuses

    def _most_moves(self) -> int:
        return 48 * (1 + self.bluff)

    if TYPE_CHECKING:

        def move(self, move: MoveLike) -> PistiMove: ...
        def deal(self, seed: int | None = None) -> Pisti: ...
