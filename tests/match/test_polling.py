"""A poll does the work of what it returns, however long the game."""

import copy
import random
import tracemalloc

import pytest

import kozyr
from kozyr._model import events
from support import GAMES, random_game, random_step


@pytest.fixture
def retold(monkeypatch):
    """The length of the history at hand, for each move that is told."""
    lengths, tell = [], events._told

    def noting(game, history, moves_made):
        lengths.append(len(history))
        return tell(game, history, moves_made)

    monkeypatch.setattr(events, "_told", noting)
    return lengths


@pytest.mark.parametrize("name", GAMES)
def test_a_poll_retells_only_the_new_move(name, retold):
    rng = random.Random(name)
    game = random_game(name, rng)
    game.push(*reversed(random_step(game, rng)))
    seen = game.events(0)
    while not game.is_over():
        retold.clear()
        game.push(*reversed(random_step(game, rng)))
        game.events(0, len(seen))
        game.pop()
        game.push(*reversed(random_step(game, rng)))
        seen += game.events(0, len(seen))
        assert game.events(1, len(seen)) == copy.deepcopy(game).events(1, len(seen)) == []
        assert retold == [1, 1]
    assert seen == game.events(0)
    assert all(game.events(0, n) == seen[n:] for n in range(0, len(seen), 17))


def test_a_count_overtaken_by_a_pop_is_dropped(monkeypatch):
    game = kozyr.Durak.from_position(["6c 6d", "7c 8d"], "h")
    game.push("6c")
    game.push("beat:7c")
    game.push("pass")
    tell = events._told

    def meanwhile(*arguments):
        monkeypatch.setattr(events, "_told", tell)
        for _ in range(3):
            game.pop()
        for move in "6c+6d", "beat:7c", "take":
            game.push(move)
        return tell(*arguments)

    monkeypatch.setattr(events, "_told", meanwhile)
    game.events(0)
    whole = kozyr.loads(kozyr.dumps(game)).events(0)
    assert all(game.events(0, n) == whole[n:] for n in range(len(whole) + 1))


def test_a_match_is_polled_without_copying_its_moves():
    match = kozyr.Match(kozyr.DurakRules(players=3), seed=1)
    rng = random.Random(1)

    def peak():
        tracemalloc.start()
        match.to_dict(), match.winners(), str(match)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak()
    at_the_deal = peak()
    for _ in range(60):
        match.game.push(*reversed(random_step(match.game, rng)))
    assert peak() < at_the_deal + 3000
