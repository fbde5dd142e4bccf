"""What other libraries ask of a game in advance: its bounds, and the odds of its shuffle."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from kozyr._model.rules import Rules


@lru_cache(maxsize=64)
def cards_of(rules: Rules) -> tuple[int, ...]:
    """The cards that these rules play with, in ascending order."""
    return tuple(sorted(map(int, rules.deal(0).deck or ())))


class Odds:
    """The bounds always hold, but few deals come near."""

    module = "odds"

    def most_points(self, rules: Any) -> int:
        """No side's score is higher."""
        return sum(rules._points())

    def most_moves(self, rules: Any) -> int:
        """No game is longer."""
        raise NotImplementedError

    def card_weights(self, rules: Any, top: Sequence[int], left: list[int]) -> list[float]:
        """For each card that could follow `top`, the share of such decks that would be dealt."""
        return [1.0] * len(left)


def return_range(rules: Rules) -> tuple[float, float]:
    """The least and the most that a seat's return can be."""
    whole = float(rules._part(Odds).most_points(rules))
    share = whole / (len(rules.sides) - 1)
    return (-share, whole) if rules._high_score_wins else (-whole, share)


def next_cards(rules: Rules, top: Sequence[int]) -> list[tuple[int, float]]:
    """Each card that can follow `top`, and its probability if all sound decks are as likely."""
    used = set(top)
    left = [card for card in cards_of(rules) if card not in used]
    weights = rules._part(Odds).card_weights(rules, top, left)
    total = sum(weights)
    return [(card, weight / total) for card, weight in zip(left, weights, strict=True) if weight]
