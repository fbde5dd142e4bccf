"""Pişti's moves at a terminal."""

from __future__ import annotations

import re
from typing import Any

from kozyr._base.ink import Ink
from kozyr._engine.phrasing import Phrasing
from kozyr._games.pisti.game import PistiView
from kozyr._games.pisti.moves import PistiMove


class PistiPhrasing(Phrasing):
    help = """\
  7h           play a card; 10d, Td and 'ten of diamonds' are all read
  bluff 7h     where the rules allow it, play it face down and claim a pişti
  believe      or challenge: answer such a claim"""

    def label(self, move: PistiMove, ink: Ink) -> str:
        cards = super().label(move, ink)
        return cards if move.kind == "play" else f"{move.kind} {cards}".strip()

    def place_in_menu(self, move: PistiMove) -> tuple[Any, ...]:
        return (int(move),)

    def move_text(self, view: PistiView, typed: str) -> str:
        return re.sub(r"^bluff\s+(?!:)", "bluff:", typed)


PART = PistiPhrasing()
