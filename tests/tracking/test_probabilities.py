"""Chances and deals agree with each other, and with what the samples do."""

import random
from collections import Counter
from math import sqrt

import pytest

import kozyr
from kozyr import KozyrError, Sampler
from support import GAMES, positions

DRAWS = 1500


def sources(name, games, every):
    rng = random.Random(name)
    for game in positions(name, games):
        if rng.random() * every < 1:
            tracker = game.tracker(rng.choice([None, *range(game.rules.players)]))
            weights = {0: {card: rng.choice([0.2, 1, 5]) for card in tracker.view.unseen}}
            yield game, rng.choice([tracker, Sampler(tracker, weights=weights)])


def held(game, place):
    return game.stock if place == "stock" else game.hand(place) if isinstance(place, int) else None


def assert_near(share, chance):
    assert abs(share - chance) <= 5.5 * sqrt(chance * (1 - chance) / DRAWS + 1e-12) + 2 / DRAWS


@pytest.mark.parametrize("name", GAMES)
def test_chances_are_the_shares_of_the_samples(name):
    for game, source in sources(name, 10, 25):
        chances, samples = source.chances(), [*map(source.sample, range(DRAWS))]
        for card in source.view.unseen:
            assert sum(row[card] for row in chances.values()) == pytest.approx(1)
        for place, row in chances.items():
            if held(game, place) is not None:
                counts = Counter(card for sample in samples for card in held(sample, place))
                for card, chance in row.items():
                    assert_near(counts[card] / DRAWS, chance)


@pytest.mark.parametrize("name", GAMES)
def test_deals_are_the_samples_with_their_shares(name):
    listed = 0
    for game, source in sources(name, 15, 6):
        try:
            deals = {deal.to_text(): chance for deal, chance in source.deals(40)}
        except KozyrError:
            continue
        counts = Counter(source.sample(seed).to_text() for seed in range(DRAWS))
        assert counts.keys() <= deals.keys()
        assert sum(deals.values()) == pytest.approx(1)
        for line, chance in deals.items():
            assert_near(counts[line] / DRAWS, chance)
        assert game.copy().key() in {deal.key() for deal, _ in source.deals(40)}
        listed += len(deals) > 1
    assert listed > 2


def test_the_lowest_trump_that_led_is_weighed_exactly():
    rules = kozyr.DurakRules(deck_size=8, hand_size=1)
    tracker = kozyr.Tracker(rules, 0, "Ac", bottom="As", leader=1)
    assert tracker.chances()[1][kozyr.Card("Ks")] > 1 / 6
    by_deals = sum(chance for deal, chance in tracker.deals() if "Ks" in deal.hand(1))
    assert tracker.chances()[1][kozyr.Card("Ks")] == pytest.approx(by_deals)


def test_beliefs_can_make_the_deals_few():
    game = kozyr.PistiRules(players=4).deal(1)
    while game.stock_size:
        game.push(game.legal_moves()[0])
    with pytest.raises(KozyrError, match="more than 10,000 deals"):
        game.tracker(0).deals()
    ((deal, chance),) = Sampler(game.tracker(0), holds={n: game.hand(n) for n in (1, 2, 3)}).deals()
    assert (deal.key(), chance) == (game.key(), 1)
