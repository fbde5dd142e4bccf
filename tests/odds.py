"""Exact distributions by enumeration, and a test of samples against one."""

from collections import Counter
from itertools import permutations
from math import sqrt

from kozyr import CardSet, Durak, KozyrError


def assert_drawn_from(weights, drawn):
    """Nothing impossible, and a chi-squared within five standard deviations."""
    drawn, total = Counter(drawn), sum(weights.values())
    assert set(drawn) <= set(weights)
    expected = {key: weight * drawn.total() / total for key, weight in weights.items()}
    chi_squared = sum((drawn[key] - mean) ** 2 / mean for key, mean in expected.items())
    variance = 2 * len(expected) + sum(1 / mean for mean in expected.values())
    assert chi_squared < len(expected) + 5 * sqrt(variance)


def replayed(game, history):
    for seat, move in history:
        game.push(move, seat)
    return game


def decks_like(game, seat):
    """The games of all the decks that would have shown the seat the same."""
    deck, start = game.deck, Durak(game.rules, deck=game.deck, dealer=game.dealer)
    kept = start.hand(seat) if seat is not None else CardSet()
    kept |= deck[-1:] if game.rules.trumps == "turned" else []
    events = game.events(seat)
    for order in permutations([card for card in deck if card not in kept]):
        cards = iter(order)
        other = [card if card in kept else next(cards) for card in deck]
        try:
            twin = replayed(Durak(game.rules, deck=other, dealer=game.dealer), game.history)
        except KozyrError:
            continue
        if twin.view(seat) == game.view(seat) and twin.events(seat) == events:
            yield twin
