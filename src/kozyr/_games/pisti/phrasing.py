"""Pişti's moves, as people type them."""

from __future__ import annotations

from kozyr._base.cards import Card
from kozyr._base.errors import NotationError
from kozyr._games.pisti.moves import PistiMove
from kozyr._language.phrases import phrase
from kozyr._notation.move_words import Wish
from kozyr._notation.phrasing import Phrasing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._games.pisti.game import PistiView
    from kozyr._games.pisti.rules import PistiRules

_CAPTURING = frozenset(["capture", "pisti"])


class PistiPhrasing(Phrasing["PistiRules", "PistiView", PistiMove]):
    own_verbs = tuple(sorted(_CAPTURING))

    def deal_questions(self, rules: PistiRules) -> dict[str, str]:
        return {"centre": "top"} | ({"bottom": "bottom"} if rules.show_bottom_card else {})

    def place_in_menu(self, move: PistiMove) -> tuple[object, ...]:
        return (int(move),)

    def usual_kind(self, view: PistiView, wish: Wish) -> str:
        return "play"

    def target_of(self, view: PistiView, move: PistiMove) -> Card | None:
        return view.top_card

    def senses(self, view: PistiView, wish: Wish) -> list[Wish]:
        return wish.aimed() if _CAPTURING & (wish.kinds or frozenset()) else [wish]

    def fitting(self, view: PistiView, wish: Wish) -> list[PistiMove]:
        """A verb of capturing fits only a card that captures, and "pişti" one that matches."""
        moves, kinds = super().fitting(view, wish), wish.kinds or frozenset()
        if not _CAPTURING & kinds:
            return moves
        plays = super().fitting(view, wish._replace(kinds=frozenset(["play"])))
        captures = [move for move in plays if move.cards & view._capturing]
        top = view.top_card
        matches = [move for move in captures if top and min(move.cards).rank == top.rank]
        return moves + (("pisti" in kinds and matches) or captures)

    def action_for(self, view: PistiView, kind: str, cards: list[Card], wish: Wish) -> int | None:
        return super().action_for(view, "play" if kind in _CAPTURING else kind, cards, wish)

    def check_meaning(self, view: PistiView, wish: Wish) -> None:
        if _CAPTURING & (wish.kinds or frozenset()) and not wish.target:
            named = [card for card in view.hand if wish.fits_cards([card])]
            if named and view.legal_moves() and view.bluffer is None:
                raise NotationError(phrase("typed.no_capture", cards=named))
