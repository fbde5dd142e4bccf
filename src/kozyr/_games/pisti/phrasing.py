"""Pişti's moves, as people type them."""

from __future__ import annotations

from typing import Any

from kozyr._engine.move_words import Wish
from kozyr._engine.phrasing import Phrasing
from kozyr._games.pisti.game import PistiView
from kozyr._games.pisti.moves import PistiMove
from kozyr._games.pisti.rules import PistiRules


class PistiPhrasing(Phrasing):
    def deal_questions(self, rules: PistiRules) -> dict[str, str]:
        return {"centre": "top"} | ({"bottom": "bottom"} if rules.show_bottom_card else {})

    def place_in_menu(self, move: PistiMove) -> tuple[Any, ...]:
        return (int(move),)

    def usual_kind(self, view: PistiView, wish: Wish) -> str:
        return "play"


PART = PistiPhrasing()
