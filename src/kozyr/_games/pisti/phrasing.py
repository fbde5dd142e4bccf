"""Pişti's moves at a terminal."""

from __future__ import annotations

import re
from typing import Any, ClassVar

from kozyr._base.ink import Ink
from kozyr._engine.phrasing import Phrasing
from kozyr._games.pisti.game import PistiView
from kozyr._games.pisti.moves import PistiMove
from kozyr._games.pisti.rules import PistiRules


class PistiPhrasing(Phrasing):
    help = """\
  7h           play a card; 10d, Td and 'ten of diamonds' are all read
  bluff 7h     where the rules allow it, play it face down and claim a pişti
  believe      or challenge: answer such a claim"""
    sights: ClassVar[dict[str, str]] = Phrasing.sights | {
        "bluff_shown": "what the challenge turns over",
        "capture": "what lay face down in the captured pile",
        "sweep": "what lay face down in the last pile",
        "reveal": "what lay face down in the centre at the start",
        "bluffs_revealed": "what the side of seat {seat} bluffed with, and was believed",
    }

    def deal_questions(self, rules: PistiRules) -> dict[str, str]:
        centre = {"centre": "the centre's face-up card, after any jacks turned up before it"}
        return centre | ({"bottom": "the bottom card"} if rules.show_bottom_card else {})

    def label(self, move: PistiMove, ink: Ink) -> str:
        cards = super().label(move, ink)
        return cards if move.kind == "play" else f"{move.kind} {cards}".strip()

    def place_in_menu(self, move: PistiMove) -> tuple[Any, ...]:
        return (int(move),)

    def move_text(self, view: PistiView, typed: str) -> str:
        return re.sub(r"^bluff\s+(?!:)", "bluff:", typed)


PART = PistiPhrasing()
