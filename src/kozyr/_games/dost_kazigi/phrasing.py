"""Dost Kazığı's moves at a terminal."""

from __future__ import annotations

import re

from kozyr._base.ink import Ink
from kozyr._engine.phrasing import Phrasing
from kozyr._games.dost_kazigi.game import DostKazigiView
from kozyr._games.dost_kazigi.moves import DostKazigiMove
from kozyr._games.dost_kazigi.rules import DostKazigiRules

_ROUTE = re.compile(r"\s+(?:from\s+(\d|stack)\s+)?(on)?to\s+(\d)$")
_WORDS = {"stake": " to", "stack_stake": " from stack to", "add": " onto"}


class DostKazigiPhrasing(Phrasing):
    help = """\
  7d              lay it on the table
  7d to 1         stake seat 1 with it and the table's sevens
  7c from 1 to 2  hand seat 1's pile on to seat 2
  7c onto 2       where the rules allow it, add it to seat 2's pile (also: 7c from stack to 1)"""

    def deal_questions(self, rules: DostKazigiRules) -> dict[str, str]:
        return {"centre": "the cards in the centre"}

    def label(self, move: DostKazigiMove, ink: Ink) -> str:
        words = _WORDS.get(move.kind, f" from {move.source} to")
        return super().label(move, ink) + f"{words} {move.destination}" * (move.kind != "lay")

    def move_text(self, view: DostKazigiView, typed: str) -> str:
        return _ROUTE.sub(
            lambda found: f":{found[1] or ('add' if found[2] else 'table')}-{found[3]}", typed
        )


PART = DostKazigiPhrasing()
