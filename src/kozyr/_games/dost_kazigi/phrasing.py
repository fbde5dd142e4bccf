"""Dost Kazığı's moves, as people type them."""

from __future__ import annotations

from kozyr._games.dost_kazigi.moves import DostKazigiMove
from kozyr._notation.move_words import Wish
from kozyr._notation.phrasing import Phrasing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._games.dost_kazigi.game import DostKazigiView
    from kozyr._games.dost_kazigi.rules import DostKazigiRules


class DostKazigiPhrasing(Phrasing["DostKazigiRules", "DostKazigiView", DostKazigiMove]):
    names_seats = True

    def deal_questions(self, rules: DostKazigiRules) -> dict[str, str]:
        return {"centre": "centre"}

    def usual_kind(self, view: DostKazigiView, wish: Wish) -> str:
        if wish.source is not None or wish.moves_pile:
            return "hand_on"
        return "lay" if wish.destination is None else "stake"

    def fitting(self, view: DostKazigiView, wish: Wish) -> list[DostKazigiMove]:
        """`7d to 1` is the label of a stake, whatever else the card could send there."""
        moves, usual = super().fitting(view, wish), self.usual_kind(view, wish)
        if wish.moves_pile:
            moves = [move for move in moves if move.kind not in ("lay", "stake")]
        return [move for move in moves if wish.whole_cards and move.kind == usual] or moves
