"""Pişti's moves at a terminal."""

from __future__ import annotations

from kozyr._engine.phrasing import Phrasing


class PistiPhrasing(Phrasing):
    help = """\
  7h           play a card; 10d, Td and 'ten of diamonds' are all read"""


PART = PistiPhrasing()
