"""The core against the slow reference, move by move, under random options."""

import random

import pytest

from lockstep import play_in_lockstep


@pytest.mark.parametrize(("name", "games"), [("Durak", 400), ("Pisti", 150), ("DostKazigi", 150)])
def test_random_games_agree(name, games):
    rng = random.Random(name)
    assert all(play_in_lockstep(name, rng).is_over() for _ in range(games))
