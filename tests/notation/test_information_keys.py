"""Keys and hashes of what a seat has seen, however a game came to be where it is."""

import random

import pytest

import kozyr
from support import GAMES, pickled, play_at_random, positions, push_at_random, random_game


@pytest.mark.parametrize("name", GAMES)
def test_histories_share_a_hash_exactly_when_they_share_a_key(name):
    for number in range(6):
        rng = random.Random(f"{name} {number}")
        real, pairs = random_game(name, rng), set()
        seats = [None, *range(real.rules.players)]
        while not real.is_over() and real.ply < 80:
            push_at_random(real, rng)
            if real.ply % 5 == 0 or real.is_over():
                twins = [real.tracker(rng.choice(seats)).sample(n, history=True) for n in range(3)]
                pairs |= {
                    (game.information_key(seat), game.information_hash(seat))
                    for game in (real, *twins)
                    for seat in seats
                }
        assert len(pairs) == len({key for key, _ in pairs}) == len({code for _, code in pairs})


@pytest.mark.parametrize("name", GAMES)
def test_what_is_kept_never_outlives_an_undo_or_strays_into_a_copy(name):
    rng = random.Random(name)
    games = [random_game(name, rng) for _ in range(3)]
    for _ in range(500):
        game = rng.choice(games)
        for _ in range(rng.randrange(min(4, len(game.history) + 1))):
            game.pop()
        play_at_random(game, rng, rng.randrange(6))
        if rng.random() < 0.1:
            games.append(game.copy(history=rng.random() < 0.7))
        seat, fresh = rng.choice([None, *range(game.rules.players)]), pickled(game)
        assert game.information_hash(seat) == fresh.information_hash(seat)
        assert game.information_key(seat) == fresh.information_key(seat)
        assert game.tracker(seat).view == game.view(seat)


@pytest.mark.parametrize("name", GAMES)
def test_a_hash_from_a_position_shows_nothing_that_the_seat_has_not_seen(name):
    for step, game in enumerate(positions(name, 3)):
        view = game.view(step % game.rules.players)
        twins = kozyr.from_text(game.to_text()), view.sample(step)
        assert len({twin.information_hash(view.seat) for twin in twins}) == 1
