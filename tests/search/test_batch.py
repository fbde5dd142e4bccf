"""Batches, against single games."""

import random
from array import array

import numpy as np
import pytest

import kozyr
from kozyr import Batch
from kozyr.bots import GreedyBot
from support import GAMES, RULES, random_rules


def arrays(batch):
    rules, size = batch.rules, len(batch)
    return {
        "masks": np.ones((size, rules.num_actions), bool),
        "observations": np.ones((size, kozyr.feature_layout(rules).size), np.float32),
        "turns": np.ones(size, np.int32),
        "returns": np.ones((size, rules.players)),
        "done": np.ones(size, np.uint8),
    }


def random_actions(masks, rng):
    return (masks * rng.uniform(0.5, 1, masks.shape)).argmax(axis=1)


def games_of(batch):
    return [batch.game(slot) for slot in range(len(batch))]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("auto_reset", [False, True])
def test_a_batch_plays_as_its_games_would(name, auto_reset):
    rng, choices = random.Random(name), np.random.default_rng(1)
    for _ in range(8):
        batch = Batch(random_rules(name, rng), 4, seed=1, auto_reset=auto_reset)
        games, out, finished = games_of(batch), arrays(batch), 0
        batch.observe(**out)
        while finished < 6 and not all(game.is_over() for game in games):
            actions = random_actions(out["masks"], choices)
            batch.step(actions, **out)
            for slot, game in enumerate(games):
                if not game.is_over():
                    game.push(actions[slot])
                assert (out["done"][slot], list(out["returns"][slot])) == (
                    game.is_over(),
                    game.returns(),
                )
                if auto_reset and game.is_over():
                    game = games[slot] = batch.game(slot)
                    finished += 1
                    assert game.ply == 0
                assert batch.game(slot) == game
                assert out["turns"][slot] == (-1 if game.is_over() else game.turn)
                assert list(np.flatnonzero(out["masks"][slot])) == game.legal_moves()
                assert array("f", out["observations"][slot]) == game.view(game.turn).encode()


def test_one_seat_plays_against_rivals_in_the_core():
    batch = Batch(kozyr.DurakRules(players=3), 6, seed=1, seat=1, rivals="greedy")
    games, out = games_of(batch), arrays(batch)
    while not all(game.is_over() for game in games):
        batch.observe(**out)
        actions = random_actions(out["masks"], np.random.default_rng(1))
        batch.step(actions, **out)
        for game, action, features in zip(games, actions, out["observations"], strict=True):
            if not game.is_over():
                game.push(action, 1)
            while game.turn not in (1, None):
                game.push(GreedyBot()(game.view(game.turn)))
            assert array("f", features) == game.view(1).encode()
        assert games_of(batch) == games


def test_slots_and_seeds_share_no_deals():
    rules, deals = kozyr.PistiRules(), []
    for seed in range(5):
        batch = Batch(rules, 20, seed=seed)
        for _ in range(5):
            deals += [game.key() for game in games_of(batch)]
            batch.reset()
    assert len(set(deals)) == 500
    batch.reset(seed=0)
    assert games_of(batch)[:3] == games_of(Batch(rules, 3, seed=0))
    before = games_of(batch)
    batch.reset(np.arange(20) == 4)
    assert [a != b for a, b in zip(before, games_of(batch), strict=True)] == [
        n == 4 for n in range(20)
    ]


def test_threads_change_nothing():
    options = {"seed": 1, "auto_reset": True, "seat": 0}
    one, three = (Batch(kozyr.DurakRules(), 50, threads=n, **options) for n in (1, 3))
    out, other, rng = arrays(one), arrays(three), np.random.default_rng(1)
    one.observe(**out)
    for _ in range(100):
        actions = random_actions(out["masks"], rng)
        one.step(actions, **out)
        three.step(actions, **other)
        assert all((out[name] == other[name]).all() for name in out)


@pytest.mark.parametrize(
    ("action", "reason"), [(248, "must_lead"), (-1, "unknown_move"), (2**32 + 20, "unknown_move")]
)
def test_one_illegal_action_changes_no_game(action, reason):
    batch = Batch(kozyr.DurakRules(), 5, seed=1)
    before = games_of(batch)
    actions = [game.legal_moves()[0] for game in before]
    with pytest.raises(kozyr.IllegalMoveError, match=r"^slot 3: ") as refusal:
        batch.step(array("q", [*actions[:3], action, actions[4]]))
    assert (refusal.value.slot, refusal.value.reason, games_of(batch)) == (3, reason, before)


@pytest.mark.parametrize("code", "bBhHiIlLqQ")
def test_numpy_is_not_needed(code):
    batch, masks = Batch(kozyr.PistiRules(), 2, seed=1), bytearray(2 * 52)
    batch.step(array(code, [game.legal_moves()[0] for game in games_of(batch)]), masks=masks)
    assert sum(masks) == 8


@pytest.mark.parametrize(
    ("arguments", "error", "fault"),
    [
        ({"actions": [0, 0]}, TypeError, "must be an array"),
        ({"actions": None}, TypeError, "actions"),
        ({"actions": np.zeros(2)}, TypeError, "must hold integers"),
        ({"actions": np.zeros(2, np.dtype(int).newbyteorder())}, TypeError, "byte order"),
        ({"actions": np.zeros(3, int)}, kozyr.KozyrError, r"shape \(2,\), not \(3,\)"),
        ({"actions": np.zeros(4, int)[::2]}, kozyr.KozyrError, "contiguous"),
        ({"masks": np.zeros((52, 2), bool)}, kozyr.KozyrError, "shape"),
        ({"masks": np.zeros((52, 2), bool).T}, kozyr.KozyrError, "contiguous"),
        ({"masks": bytes(104)}, kozyr.KozyrError, "read-only"),
        ({"observations": np.zeros((2, 388))}, TypeError, "float32"),
        ({"turns": np.zeros(2, np.uint8)}, TypeError, "signed"),
        ({"returns": memoryview(bytearray(33))[1:].cast("f")}, kozyr.KozyrError, "aligned"),
    ],
)
def test_a_bad_buffer_is_refused_before_anything_changes(arguments, error, fault):
    batch = Batch(kozyr.PistiRules(), 2, seed=1)
    before = games_of(batch)
    actions = array("i", [game.legal_moves()[0] for game in before])
    with pytest.raises(error, match=fault):
        batch.step(**{"actions": actions} | arguments)
    assert games_of(batch) == before


@pytest.mark.parametrize("name", GAMES)
def test_a_game_takes_at_most_320_bytes(name):
    assert 200 * 1000 < Batch(RULES[name](), 1000).nbytes <= 320 * 1000
