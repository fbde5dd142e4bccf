"""The bounds of Pişti, and the odds of its shuffle."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb

from kozyr._games.pisti.rules import PistiRules
from kozyr._model.odds import Odds
from kozyr._native import CardSet

_JACKS = frozenset(CardSet("Jc Jd Jh Js"))
_CENTRE = 4


def _acceptance(top: Sequence[int]) -> float:
    """The share of the decks that start with `top` that Pişti would not shuffle again."""
    left = 52 - len(top)
    if not left:
        return float(top[-1] not in _JACKS)
    jack_at_bottom = len(_JACKS.difference(top)) / left
    centre = top[:_CENTRE]
    if not _JACKS.issuperset(centre):
        return 1 - jack_at_bottom
    # Four jacks in the centre leave none for the bottom, so the two cases never overlap.
    return 1 - jack_at_bottom - 1 / comb(52 - len(centre), _CENTRE - len(centre))


class PistiOdds(Odds):
    def most_points(self, rules: PistiRules) -> int:
        # A pişti uses up two cards, and a bluff can double it.
        bonuses = 26 * (1 + rules.bluff) * max(rules.pisti_points, rules.jack_pisti_points)
        return super().most_points(rules) + rules.majority_points + bonuses

    def most_moves(self, rules: PistiRules) -> int:
        return 48 * (1 + rules.bluff)

    def card_weights(self, rules: PistiRules, top: Sequence[int], left: list[int]) -> list[float]:
        examples = {card in _JACKS: card for card in left}
        by_kind = {kind: _acceptance([*top, card]) for kind, card in examples.items()}
        return [by_kind[card in _JACKS] for card in left]


PART = PistiOdds()
