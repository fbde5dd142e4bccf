"""Where the unseen cards may be, and with what probability."""

from collections import defaultdict
from itertools import chain, permutations, product
from math import factorial, prod

from kozyr import _native
from kozyr._base.arguments import number_in
from kozyr._base.cards import CARDS, Card
from kozyr._base.errors import KozyrError
from kozyr._model.game import Game
from kozyr._model.view import View

NAMED_PLACES = {"stock": _native.STOCK, "face_down": _native.FACE_DOWN, "discard": _native.DISCARD}
_SAMPLES = 100_000
_IN_ORDER = _native.STOCK, _native.FACE_DOWN  # There it can matter which card lies where.


def chances_in(view: View, belief: _native.BeliefCore) -> dict[int | str, dict[Card, float]]:
    odds, places = _native.Probabilities(belief), sorted(_native.unknown_places(view))
    if len(places) < 2:
        rows = {card: [1.0] for card in view.unseen}
    elif odds.are_exact():
        kinds = odds.likeness()
        one_of_each = {kind: card for card, kind in kinds.items()}
        shares = {kind: odds.shares(card, places) for kind, card in one_of_each.items()}
        rows = {CARDS[card]: shares[kind] for card, kind in kinds.items()}
    else:
        counts = odds.counted(_SAMPLES)
        rows = {card: [counts[card][place] for place in places] for card in view.unseen}
    names = {number: name for name, number in NAMED_PLACES.items()}
    return {
        names.get(place, place): {card: row[index] / sum(row) for card, row in rows.items()}
        for index, place in enumerate(places)
    }


def deals_in(belief: _native.BeliefCore, limit: int) -> list[tuple[Game, float]]:
    most, odds = number_in(limit, "limit", 1, 10**6), _native.Probabilities(belief)
    refusal = KozyrError(f"there are more than {most:,} deals: sample them, or raise the limit")
    if not (sharings := odds.sharings(most)):
        raise refusal
    orders = {place: factorial(len(cards)) for place, cards in sharings[0][1] if place in _IN_ORDER}
    if len(sharings) * orders.get(_native.STOCK, 1) > most or prod(orders.values()) > 100 * most:
        raise refusal
    games: dict[str, Game] = {}
    weights: defaultdict[str, float] = defaultdict(float)
    for weight, places in sharings:
        ways = (permutations(cards) if place in _IN_ORDER else [cards] for place, cards in places)
        for game in filter(None, (odds.game(bytes(chain(*way))) for way in product(*ways))):
            games[line := game.to_text()] = game
            weights[line] += weight
        if len(games) > most:
            raise refusal
    if not odds.are_exact():
        weights.clear()
        for game in map(belief.sample, range(_SAMPLES)):
            games[line := game.to_text()] = game
            weights[line] += 1
    total, lines = sum(weights.values()), sorted(weights, key=weights.__getitem__, reverse=True)
    return [(games[line], weights[line] / total) for line in lines]
