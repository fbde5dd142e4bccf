"""Durak's moves, as people type them."""

from __future__ import annotations

from kozyr._base.cards import Card
from kozyr._base.errors import NotationError
from kozyr._games.durak.moves import DurakMove
from kozyr._notation.move_words import Sketch, Wish
from kozyr._notation.phrasing import Phrasing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._games.durak.game import DurakView
    from kozyr._games.durak.rules import DurakRules


def _defends(view: DurakView) -> bool:
    return bool(view.table) and view.seat == view.defender


class DurakPhrasing(Phrasing["DurakRules", "DurakView", DurakMove]):
    def deal_questions(self, rules: DurakRules) -> dict[str, str]:
        questions = {"bottom": "trump"} if rules.trumps == "turned" else {}
        questions["leader"] = "leader_no_trumps" if rules.trumps == "none" else "leader"
        return questions | ({"lowest_trump": "lowest_trump"} if rules.show_lowest_trump else {})

    def place_in_menu(self, move: DurakMove) -> tuple[object, ...]:
        """Moves of a kind together, with those that name no card last."""
        return not move.cards, move.kind, len(move.cards)

    def usual_kind(self, view: DurakView, wish: Wish) -> str:
        return "beat" if wish.target or (_defends(view) and len(wish.cards) == 1) else "attack"

    def means_what_it_says(self, view: DurakView, move: DurakMove) -> bool:
        return move.kind != "attack" or not _defends(view)

    def target_of(self, view: DurakView, move: DurakMove) -> Card | None:
        return (move.target or view._target) if move.kind == "beat" else None

    def senses(self, view: DurakView, wish: Wish) -> list[Wish]:
        """People name the cards that they exchange or take, which are no part of the move."""
        named = False
        if wish.kinds == frozenset(["exchange"]):
            card = view._exchange
            named = not card or wish.fits_cards([card])
        elif wish.kinds == frozenset(["take"]) and not wish.is_played:
            table = [card for pair in view.table for card in pair if card]
            named = all(any(map(sketch.fits, table)) for sketch in wish.cards)
        if named:
            return [wish._replace(cards=())]
        return wish.aimed() if "beat" in (wish.kinds or ()) else [wish]

    def terminal_text(self, view: DurakView, typed: str) -> str:
        """A defender's bare card beats even if it could transfer, and `beat:7s` needs no target."""
        try:
            move = DurakMove(typed)
        except NotationError:
            return typed
        beats = move.kind in ("attack", "beat") and len(move.cards) == 1 and not move.target
        return f"beat {min(move.cards).symbol()}" if beats and _defends(view) else typed

    def action_for(self, view: DurakView, kind: str, cards: list[Card], wish: Wish) -> int | None:
        if kind == "beat" and (oldest := view._target):
            implied = Sketch(oldest.rank, oldest.suit)
            if wish.target in (None, implied):
                wish = wish._replace(target=implied if view.rules.free_order else None)
        return super().action_for(view, kind, cards, wish)
