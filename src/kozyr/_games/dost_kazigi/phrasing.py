"""Dost Kazığı's moves at a terminal."""

from __future__ import annotations

import re

from kozyr._base.ink import Ink
from kozyr._engine.phrasing import Phrasing
from kozyr._games.dost_kazigi.game import DostKazigiView
from kozyr._games.dost_kazigi.moves import DostKazigiMove

_ROUTE = re.compile(r"\s+(?:to\s+(\d)|from\s+(\d)\s+to\s+(\d))$")


class DostKazigiPhrasing(Phrasing):
    help = """\
  7d              lay it on the table
  7d to 1         stake seat 1 with it and the table's sevens
  7c from 1 to 2  hand seat 1's pile on to seat 2"""

    def label(self, move: DostKazigiMove, ink: Ink) -> str:
        source = "" if move.source is None else f" from {move.source}"
        route = "" if move.destination is None else f"{source} to {move.destination}"
        return super().label(move, ink) + route

    def move_text(self, view: DostKazigiView, typed: str) -> str:
        return _ROUTE.sub(lambda found: f":{found[2] or 'table'}-{found[1] or found[3]}", typed)


PART = DostKazigiPhrasing()
