"""A shuffle as a series of chance events, one for each card from the top down."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

from kozyr import CardSet, PistiRules, Rules

_JACKS = frozenset(CardSet("Jc Jd Jh Js"))
_CENTRE = 4


@lru_cache(maxsize=64)
def cards_of(rules: Rules) -> tuple[int, ...]:
    """The cards that these rules play with, in ascending order."""
    return tuple(sorted(map(int, rules.deal(0).deck or ())))


def _pisti_acceptance(top: Sequence[int]) -> float:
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


def next_cards(rules: Rules, top: Sequence[int]) -> list[tuple[int, float]]:
    """Each card that can follow `top`, and its probability if all sound decks are as likely."""
    used = set(top)
    left = [card for card in cards_of(rules) if card not in used]
    if not isinstance(rules, PistiRules):
        return [(card, 1 / len(left)) for card in left]
    examples = {card in _JACKS: card for card in left}
    by_kind = {kind: _pisti_acceptance([*top, card]) for kind, card in examples.items()}
    weights = [by_kind[card in _JACKS] for card in left]
    total = sum(weights)
    return [(card, weight / total) for card, weight in zip(left, weights, strict=True) if weight]
