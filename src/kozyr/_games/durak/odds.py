"""The bounds of Durak, and the odds of its shuffle."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from kozyr._games.durak.rules import DurakRules
from kozyr._model.odds import Odds

_HAND, _TOO_MANY = 6, 5
_Suits = tuple[tuple[int, int], ...]  # Of each, the cards left and those in the hand being dealt.


def _dealing(suits: _Suits, suit: int, undealt: int) -> _Suits | None:
    """After one more card, or None if it spoils the hand. Sorted, since the suits are alike."""
    after = [(left - (n == suit), held + (n == suit)) for n, (left, held) in enumerate(suits)]
    if after[suit][1] == _TOO_MANY:
        return None
    return tuple(sorted((left, held * (undealt % _HAND != 1)) for left, held in after))


@lru_cache(maxsize=2**17)
def _acceptance(suits: _Suits | None, undealt: int) -> float:
    """The odds that the rest of the deal gives nobody five of a suit."""
    if suits is None or not undealt:
        return float(suits is not None)
    odds = (
        left * _acceptance(_dealing(suits, suit, undealt), undealt - 1)
        for suit, (left, _) in enumerate(suits)
        if left
    )
    return sum(odds) / sum(left for left, _ in suits)


class DurakOdds(Odds):
    def most_points(self, rules: DurakRules) -> int:
        return 1

    def most_moves(self, rules: DurakRules) -> int:
        # Only a discard, a draw or a seat going out restarts the count towards a stalemate.
        restarts = rules.deck_size // 2 + rules.deal(0).stock_size + rules.players
        # A bout has at most a move for each card, a show and a take, with passes between.
        bout = (rules.deck_size + 3) * rules.players
        return (restarts + 1) * rules.stalemate_bouts * bout + rules.trump_exchange

    def card_weights(self, rules: DurakRules, top: Sequence[int], left: list[int]) -> list[float]:
        undealt = rules.players * rules.hand_size - len(top)
        if not rules.redeal_five or undealt <= 0:
            return super().card_weights(rules, top, left)
        in_hand = top[len(top) - len(top) % _HAND :]
        suits = tuple(
            (sum(card % 4 == suit for card in left), sum(card % 4 == suit for card in in_hand))
            for suit in range(4)
        )
        return [_acceptance(_dealing(suits, card % 4, undealt), undealt - 1) for card in left]


PART = DurakOdds()
