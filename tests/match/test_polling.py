"""A poll does the work of what it returns, however long the game."""

import copy
import random
import tracemalloc

import pytest

import kozyr
from support import GAMES, push_at_random, random_game


def peak(action):
    tracemalloc.start()
    action()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


@pytest.mark.parametrize("name", GAMES)
def test_polls_add_up_to_the_events_whatever_is_undone(name):
    rng = random.Random(name)
    game = random_game(name, rng)
    seen = game.events(0)
    while not game.is_over():
        push_at_random(game, rng)
        game.events(0, len(seen))
        game.pop()
        push_at_random(game, rng)
        seen += game.events(0, len(seen))
        assert game.events(1, len(seen)) == copy.deepcopy(game).events(1, len(seen)) == []
    assert seen == game.events(0)
    assert all(game.events(0, n) == seen[n:] for n in range(0, len(seen), 17))


def test_a_match_is_polled_without_copying_its_moves():
    match, rng = kozyr.Match(kozyr.DurakRules(players=3), seed=1), random.Random(1)

    def cost():
        cursor, told = match.update(0)["cursor"], len(match.game.events(0))
        return peak(lambda: (match.update(0, cursor), match.game.events(0, told), str(match)))

    cost()
    at_the_deal = cost()
    for _ in range(60):
        push_at_random(match.game, rng)
    assert cost() < at_the_deal + 3000
