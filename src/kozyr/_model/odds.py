"""What other libraries ask of a game in advance: its bounds, and the odds of its shuffle."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kozyr._model.rules import Rules


class _Alike(NamedTuple):
    """Cards that the redeal rules treat alike."""

    left: int
    # For each part of the deck that counts them: its first slot, its end, and its room for more.
    limits: tuple[tuple[int, int, int], ...]

    def after(self, slot: int, dealt: bool) -> _Alike:
        """Once that slot has been dealt one of these, or another card."""
        limits = (
            (first, end, room - (dealt and first <= slot))
            for first, end, room in self.limits
            if end > slot + 1
        )
        return _Alike(self.left - dealt, tuple(limits))

    def fits(self, slot: int) -> bool:
        return self.left > 0 and all(room or slot < first for first, _, room in self.limits)


def _odds_after(groups: Sequence[_Alike], slot: int, number: int) -> float:
    if not groups[number].fits(slot):
        return 0.0
    # Sorted, so that groups which differ only in name share a cache entry.
    after = sorted(group.after(slot, n == number) for n, group in enumerate(groups))
    return _odds(tuple(after), slot + 1)


@lru_cache(maxsize=2**17)
def _odds(groups: tuple[_Alike, ...], slot: int) -> float:
    """That the deck from this slot on breaks no rule."""
    if not any(group.limits for group in groups):
        return 1.0
    odds = (group.left * _odds_after(groups, slot, n) for n, group in enumerate(groups))
    return sum(odds) / sum(group.left for group in groups)


@lru_cache(maxsize=64)
def cards_of(rules: Rules) -> tuple[int, ...]:
    """The cards that these rules play with, in ascending order."""
    return tuple(sorted(map(int, rules.deal(0).deck or ())))


def return_range(rules: Rules) -> tuple[float, float]:
    """The least and the most that a seat's return can be."""
    whole = float(rules._most_points())
    share = whole / (len(rules.sides) - 1)
    return (-share, whole) if rules._high_score_wins else (-whole, share)


def next_cards(rules: Rules, top: Sequence[int]) -> list[tuple[int, float]]:
    """Each card that can follow `top`, and its probability if all sound decks are as likely."""
    left, slot = sorted(set(cards_of(rules)).difference(top)), len(top)
    limits: dict[int, list[tuple[int, int, int]]] = {}
    for part, mask, most in rules._redeal_rules():
        if part.stop > slot:
            room = most - sum(mask >> card & 1 for card in top[part.start :])
            limits.setdefault(mask, []).append((part.start, part.stop, room))
    limits[~sum(limits)] = []
    members = [[card for card in left if mask >> card & 1] for mask in limits]
    groups = [*map(_Alike, map(len, members), map(tuple, limits.values()))]
    odds = [_odds_after(groups, slot, number) for number in range(len(groups))]
    total = sum(each * len(cards) for each, cards in zip(odds, members, strict=True))
    return sorted(
        (card, each / total)
        for each, cards in zip(odds, members, strict=True)
        for card in cards
        if each
    )
