"""The rules class of Durak."""

from __future__ import annotations

from kozyr._base.value import public
from kozyr._games.durak.declared import DurakOptions
from kozyr._language.phrases import phrase
from kozyr._model.parts import Parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._games.durak.drawing import DurakDrawing
    from kozyr._games.durak.game import Durak
    from kozyr._games.durak.moves import DurakMove
    from kozyr._games.durak.phrasing import DurakPhrasing
    from kozyr._model.moves import MoveLike


class DurakParts(Parts):
    def drawing(self) -> DurakDrawing:
        from kozyr._games.durak.drawing import DurakDrawing

        return DurakDrawing()

    def phrasing(self) -> DurakPhrasing:
        from kozyr._games.durak.phrasing import DurakPhrasing

        return DurakPhrasing()


@public
class DurakRules(DurakOptions):
    """The options of Durak. The defaults are Podkidnoy for two."""

    __slots__ = ()
    _parts = DurakParts()
    _signed = (
        "",
        "players=6 teams=true transfer=true show_transfer=true throwers=neighbours",
        "players=3 deck_size=52 transfer=true free_order=true attack_limit=none draws=false",
    )

    def _conflict_details(self) -> dict[str, Any]:
        own = {"tables": phrase("teams.four_or_six"), "dealt": self.hand_size * self.players}
        return super()._conflict_details() | own

    def _most_points(self) -> int:
        return 1

    def _most_moves(self) -> int:
        # Only a discard, a draw or a seat going out restarts the count towards a stalemate.
        restarts = self.deck_size // 2 + self.deal(0).stock_size + self.players
        # A bout has at most a move for each card, a show and a take, with passes between.
        bout = (self.deck_size + 3) * self.players
        return (restarts + 1) * self.stalemate_bouts * bout + self.trump_exchange

    if TYPE_CHECKING:

        def move(self, move: MoveLike) -> DurakMove: ...
        def deal(self, seed: int | None = None) -> Durak: ...
