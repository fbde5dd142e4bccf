"""The rules class of Pişti."""

from __future__ import annotations

from kozyr._base.value import public
from kozyr._games.pisti.declared import PistiOptions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._games.pisti.game import Pisti
    from kozyr._games.pisti.moves import PistiMove
    from kozyr._model.moves import MoveLike


@public
class PistiRules(PistiOptions):
    """The options of Pişti. `teams` is on when four play, unless it is given."""

    __slots__ = ()
    _signed = ("", "players=3 last_card_pisti=true show_bottom_card=false card_points=J:1,Td:200")
    _perft_in_bulk = False  # Any card may be played, so a count shows nothing of the play.

    if TYPE_CHECKING:

        def move(self, move: MoveLike) -> PistiMove: ...
        def deal(self, seed: int | None = None) -> Pisti: ...
