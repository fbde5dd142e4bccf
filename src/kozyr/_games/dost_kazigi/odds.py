"""The bounds of Dost Kazığı."""

from __future__ import annotations

from kozyr._engine.odds import Odds
from kozyr._games.dost_kazigi.rules import DostKazigiRules


class DostKazigiOdds(Odds):
    def most_moves(self, rules: DostKazigiRules) -> int:
        return 48


PART = DostKazigiOdds()
