"""The bounds of Dost Kazığı."""

from __future__ import annotations

from kozyr._games.dost_kazigi.rules import DostKazigiRules
from kozyr._model.odds import Odds


class DostKazigiOdds(Odds):
    def most_moves(self, rules: DostKazigiRules) -> int:
        return 48


PART = DostKazigiOdds()
