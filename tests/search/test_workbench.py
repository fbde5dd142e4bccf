"""Loading, sampling, copying, expanding, finishing and pickling a batch's slots."""

import copy
import ctypes
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from test_batch import arrays, games_of, random_actions
from test_callbacks import POLICY, SAMPLER

import kozyr
from kozyr import Batch, Callback, KozyrError, Sampler
from kozyr.bots import GreedyBot
from support import GAMES, holding, pickled, positions, random_rules
from twins import twin_bluffs, viewers

DURAK = kozyr.DurakRules()
ENDING = "durak; hands 9s Jc / 9d Qd; trump h"
SETTINGS = [{}, {"auto_reset": True}, {"seat": 1}, {"seat": 0, "auto_reset": True, "threads": 2}]


def some_positions(name, games=8, every=7):
    """Under random options. The end of each game is among them."""
    for number, game in enumerate(positions(name, games)):
        if number % every == 0 or game.is_over():
            yield game.copy(history=True)


def observed(batch, **observers):
    out = arrays(batch)
    batch.observe(**out, **observers)
    return {name: values.tolist() for name, values in out.items()}


def step(batch, times=1):
    out, rng = arrays(batch), np.random.default_rng(1)
    batch.observe(masks=out["masks"])
    for _ in range(times):
        batch.step(random_actions(out["masks"], rng), masks=out["masks"])


def greedily(game, until=None):
    game = game.copy()
    while game.turn not in (until, None):
        game.push(GreedyBot()(game.view(game.turn)))
    return game


def lines(batch):
    return [game.to_text() for game in games_of(batch)]


# Loading and observing


@pytest.mark.parametrize("name", GAMES)
def test_a_loaded_game_is_seen_from_any_seat_as_its_view_shows(name):
    for game in some_positions(name):
        seats = viewers(game)
        batch = holding(*[game] * len(seats))
        assert set(lines(batch)) == {game.to_text()}
        out = observed(batch, seats=np.arange(-1, game.rules.players))
        for slot, seat in enumerate(seats):
            assert out["observations"][slot] == list(game.view(seat).encode())
            legal = game.legal_moves() if seat == game.turn else []
            assert np.flatnonzero(out["masks"][slot]).tolist() == legal
            assert (out["done"][slot], out["returns"][slot]) == (game.is_over(), game.returns())
        assert observed(batch, seats=1)["observations"] == [out["observations"][2]] * len(seats)


@pytest.mark.parametrize("text", ["pisti bluff=true", "pisti players=2 bluff=true"])
def test_no_array_tells_one_bluff_from_another(text):
    compared = 0
    for game, seat, other in twin_bluffs(text, 4, random.Random(1)):
        out = observed(holding(game, other), seats=-1 if seat is None else seat)
        assert all(first == second for first, second in out.values())
        compared += 1
    assert compared > 10


@pytest.mark.parametrize("name", GAMES)
def test_bytes_are_the_features_undivided_and_at_most_255(name):
    for game in some_positions(name, 20, 11):
        layout = kozyr.feature_layout(game.rules)
        units = np.ones(layout.size)
        for segment, columns in layout.segments.items():
            if segment.endswith(("size", "sizes")) or segment in ("room", "bottom_suspects"):
                units[columns] = 8
            elif segment in ("scores", "penalties"):
                units[columns] = 64
            elif segment == "idle_bouts":
                units[columns] = game.rules.stalemate_bouts
        wanted = np.minimum(np.rint(np.array(game.view(1).encode()) * units), 255).tolist()
        from_batch, from_view = np.full((2, layout.size), 7, np.uint8), bytearray(layout.size)
        holding(game, game).observe(observations=from_batch, seats=1)
        game.view(1).encode(from_view)
        assert from_batch.tolist() == [wanted, wanted]
        assert list(from_view) == wanted


def test_a_wide_item_is_no_byte_and_no_float():
    class Odd(ctypes.Union):
        _fields_ = (("raw", ctypes.c_char * 4),)

    with pytest.raises(TypeError, match="observations must hold"):
        Batch(DURAK, 1).observe(observations=(Odd * 497)())


def test_the_options_of_a_match_need_not_agree():
    game = kozyr.parse_rules("pisti target=51").deal(1)
    batch = Batch(kozyr.PistiRules(), 2)
    batch[np.int64(1)] = game
    assert batch.game(1).key() == game.key()


def test_rivals_answer_whatever_is_put_in_a_slot():
    game = kozyr.Pisti(seed=1)
    batch = holding(game, game, game, seat=2, rivals="greedy")
    batch.fill(game, np.array([False, True, False]))
    batch.copy_slots([0], [2], origin=holding(game))
    assert games_of(batch) == [greedily(game, until=2)] * 3


def test_random_rivals_answer_the_same_position_afresh():
    game, answers = kozyr.Pisti(seed=1), set()
    batch = holding(game, seat=3)
    for _ in range(20):
        batch[0] = game
        answers.add(batch.game(0).key())
    assert len(answers) > 10


def test_a_finished_game_is_dealt_again_by_the_next_step_under_auto_reset():
    over = greedily(kozyr.Pisti(seed=1))
    batch = holding(over, auto_reset=True)
    assert games_of(batch) == [over]
    step(batch)
    assert (batch.game(0).ply, observed(batch)["returns"]) == (0, [over.returns()])
    batch[0] = kozyr.Pisti(seed=2)
    assert (observed(batch)["done"], observed(batch)["returns"]) == ([0], [[0, 0, 0, 0]])


# Samples


@pytest.mark.parametrize("name", GAMES)
def test_samples_have_the_view_and_nothing_more(name):
    for game in some_positions(name, 5, 13):
        batch, view = Batch(game.rules, 3), game.view(1)
        for source in view, game.tracker(1), Sampler(view):
            batch.fill(source, seed=1)
            assert [sample.view(1) for sample in games_of(batch)] == [view] * 3
        samples = lines(batch)
        batch.fill(Sampler(view.sample(2).view(1)), seed=1)
        assert lines(batch) == samples
        batch.fill(game)
        assert lines(batch) == [game.to_text()] * 3


def test_samples_are_uniform():
    game = kozyr.Durak.from_position(["9s Jc", "9d Qd"], "h", stock="7c 8c 6h")
    batch = Batch(DURAK, 2400)
    batch.fill(game.view(0), seed=1)
    counts = Counter(sample.key() for sample in games_of(batch))
    assert len(counts) == 12
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


def test_samples_follow_a_tracker_and_a_sampler():
    batch = Batch(DURAK, 100)
    game = next(game for game in map(DURAK.deal, range(99)) if game.turn == 1)

    def lowest_trump(sample, seat):
        return min((card for card in sample.hand(seat) if card.suit == game.trump), default=99)

    def wrong_leaders(source):
        batch.fill(source, seed=1)
        return sum(lowest_trump(one, 0) < lowest_trump(one, 1) for one in games_of(batch))

    assert wrong_leaders(game.view(None)) > wrong_leaders(game.tracker(None)) == 0
    card = next(iter(game.stock))
    batch.fill(Sampler(game.view(0), holds={1: [card]}))
    assert all(card in sample.hand(1) for sample in games_of(batch))


def test_only_the_flagged_slots_are_filled_or_finished():
    batch, where = Batch(DURAK, 3, seed=1), np.array([False, True, False])
    before = games_of(batch)
    batch.fill(kozyr.from_text(ENDING), where)
    assert games_of(batch) == [before[0], kozyr.from_text(ENDING), before[2]]
    batch.finish("random", ~where)
    assert observed(batch)["done"] == [1, 0, 1]


def test_without_a_seed_a_batch_draws_on_its_own_streams():
    def rollouts(batch):
        batch.fill(kozyr.Pisti(seed=1).view(0), seed=5)
        batch.finish()
        return lines(batch)

    batch, twin, other = (Batch(kozyr.PistiRules(), 8, seed=seed) for seed in (1, 1, 2))
    first = rollouts(batch)
    assert first == rollouts(twin) != rollouts(other)
    assert len({*first, *rollouts(batch)}) == 16


@pytest.mark.parametrize("settings", SETTINGS[::2])
@pytest.mark.parametrize("seed", [None, 3])
def test_threads_change_no_sample_and_no_rollout(settings, seed):
    one, three = (Batch(DURAK, 20, seed=1, threads=n, **settings) for n in (1, 3))
    for work in (
        lambda batch: batch.fill(DURAK.deal(1).tracker(0), seed=seed),
        lambda batch: batch.finish(seed=seed),
    ):
        work(one)
        work(three)
        assert lines(one) == lines(three)
        assert len(set(lines(one))) > 10


# Copies and children


def test_all_sources_are_read_before_any_target_is_written():
    batch = Batch(DURAK, 4, seed=1)
    a, b, c, _ = games_of(batch)
    batch.copy_slots([0, 1, 2, 2], np.array([1, 0, 3, 2], np.uint8))
    assert games_of(batch) == [b, a, c, c]
    batch.copy_slots([], [])
    other = Batch(DURAK, 2)
    other.copy_slots(range(1, 3), (0, 1), origin=batch)
    assert games_of(other) == [a, c]


@pytest.mark.parametrize("name", GAMES)
def test_every_child_comes_with_its_parent_and_its_move(name):
    for game in some_positions(name, 5, 13):
        games, wanted = [game, game.rules.deal(1), game.rules.deal(2)], []
        for slot in 0, 2:
            for move in games[slot].legal_moves():
                child = games[slot].copy()
                child.push(move)
                wanted.append((slot, move, child, child.returns()))
        into = Batch(game.rules, len(wanted) + 1)
        spare, (parents, moves) = into.game(len(wanted)), np.full((2, len(into)), -1)
        count = holding(*games).expand(into, bytes([1, 0, 1]), parents=parents, actions=moves)
        found = list(zip(parents, moves, games_of(into), observed(into)["returns"], strict=True))
        assert (found[:count], found[count][:3]) == (wanted, (-1, -1, spare))


def test_two_batches_may_copy_from_each_other_at_once():
    first, second = Batch(DURAK, 4, seed=1), Batch(DURAK, 4, seed=2)
    games = games_of(first) + games_of(second)

    def trade(pair):
        for _ in range(300):
            pair[0].copy_slots([0, 1], [2, 3], origin=pair[1])

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(trade, [(first, second), (second, first)], timeout=60))
    assert games_of(first)[2:] + games_of(second)[2:] == games[4:6] + games[:2]


def test_a_load_waits_for_another_threads_call():
    batch, game = Batch(DURAK, 3000, seed=1), DURAK.deal(1)
    greedy_end = greedily(game)
    with ThreadPoolExecutor(1) as pool:
        for _ in range(5):
            batch.fill(game)
            finishing = pool.submit(batch.finish, "greedy")
            while not finishing.done():
                batch[2999] = game
                assert batch.game(2999) in (game, greedy_end)
            assert batch.game(0) == greedy_end


# Rollouts


@pytest.mark.parametrize("name", GAMES)
def test_rollouts_end_every_game(name):
    for game in some_positions(name, 5, 29):
        batch = holding(game, game, game)
        for slot, rollouts in enumerate(["greedy", "random", "tuned"]):
            batch.finish(rollouts, np.arange(3) == slot)
        ends, out = games_of(batch), observed(batch)
        assert ends[0] == greedily(game)
        assert [kozyr.from_text(end.to_text()) for end in ends] == ends
        assert (out["done"], out["returns"]) == ([1] * 3, [end.returns() for end in ends])


def test_random_rollouts_choose_uniformly():
    def value(game):
        if game.is_over():
            return game.returns()[0]
        values = []
        for move in game.legal_moves():
            game.push(move)
            values.append(value(game))
            game.pop()
        return np.mean(values)

    game = kozyr.from_text("durak; hands 9s Jd / Ts Qd; trump h")
    batch, returns = Batch(DURAK, 20_000), np.empty((20_000, 2))
    batch.fill(game)
    batch.finish(seed=1)
    batch.observe(returns=returns)
    assert returns[:, 0].mean() == pytest.approx(value(game), abs=0.02)


def test_a_policy_of_ones_own_finishes_games():
    batch, game = holding(kozyr.Pisti(seed=1)), kozyr.Pisti(seed=1)
    batch.finish(Callback(POLICY(lambda _state, _game, _random, moves, count: moves[count - 1])))
    while not game.is_over():
        game.push(game.legal_moves()[-1])
    assert games_of(batch) == [game]


@pytest.mark.parametrize("threads", [1, 2])
def test_a_function_that_fails_midway_changes_no_slot(threads):
    batch, view = Batch(kozyr.PistiRules(), 6, seed=1, threads=threads), kozyr.Pisti(seed=1).view(0)
    before, good_moves, good_samples = pickle.dumps(batch), iter(range(150)), iter(range(4))
    policy = POLICY(lambda *given: -1 if next(good_moves, None) is None else given[3][0])
    with pytest.raises(KozyrError, match="no legal move"):
        batch.finish(Callback(policy))
    sampler = SAMPLER(lambda *_: next(good_samples, -1))
    with pytest.raises(KozyrError, match="sampler's function failed"):
        batch.fill(Sampler(view, function=Callback(sampler)))
    assert pickle.dumps(batch) == before


# Bad input


def resigned():
    match = kozyr.Match(DURAK, seed=1)
    game = match.game
    match.resign(0)
    return game


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("batch[3] = game", KozyrError, "slot must be from 0 to 2"),
        ("batch[-1] = game", KozyrError, "slot must be from 0 to 2"),
        ("batch[2**70] = game", KozyrError, "slot must be from 0 to 2"),
        ("batch[True] = game", TypeError, "slot"),
        ("batch[:] = game", TypeError, "slot"),
        ("batch[0] = game.view(0)", TypeError, "fill samples a view"),
        ("batch[0] = kozyr.Pisti()", kozyr.RulesError, "plays 'durak', not 'pisti'"),
        ("batch[0] = kozyr.Durak.__new__(kozyr.Durak)", KozyrError, "never initialised"),
        ("batch[0] = resigned()", KozyrError, "resigned"),
        ("batch.fill(resigned().view(1))", KozyrError, "resigned"),
        ("batch.fill(other.game(0).view(0))", kozyr.RulesError, "transfer"),
        ("batch.fill('durak')", TypeError, "source must be a game, a view"),
        ("batch.fill(game, np.ones(2, bool))", KozyrError, "where must have the shape"),
        ("batch.fill(game, seed=1.5)", TypeError, "seed"),
        ("batch.finish('best')", KozyrError, "rollouts must be one of"),
        ("batch.finish(print)", TypeError, "Callback"),
        ("batch.observe(seats=2)", KozyrError, "seats must be from -1 to 1"),
        ("batch.observe(seats=np.array([0, 1, -2]))", KozyrError, r"seats\[2\]"),
        ("batch.observe(seats=(n := np.zeros(3, int)), turns=n)", KozyrError, "share memory"),
        ("batch.copy_slots([0, 1], [1, 3])", KozyrError, "in targets must be from 0 to 2"),
        ("batch.copy_slots([0, 1], np.array([1, 3]))", KozyrError, r"targets\[1\]"),
        ("batch.copy_slots(np.array([0, -1]), [1, 2])", KozyrError, r"sources\[1\]"),
        ("batch.copy_slots([0, 1], [2])", KozyrError, "2 sources for 1 targets"),
        ("batch.copy_slots(0, 1)", TypeError, "sources must be a list or an array"),
        ("batch.copy_slots(range(10**30), [0])", KozyrError, "at most 16777216"),
        ("batch.copy_slots([0], [1], origin=other)", kozyr.RulesError, "transfer"),
        ("batch.copy_slots([0], [1], origin=game)", TypeError, "origin must be a Batch"),
        ("batch.expand(batch)", KozyrError, "into itself"),
        ("batch.expand(None)", TypeError, "into must be a Batch"),
        ("other.expand(batch)", kozyr.RulesError, "transfer"),
        ("holding(game).expand(batch)", KozyrError, "children do not fit a batch of 3"),
        ("holding(game).expand(batch, actions=bytearray(3))", TypeError, "32 or 64 bits"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, error, cause):
    batch, other = Batch(DURAK, 3, seed=1), Batch(kozyr.DurakRules(transfer=True), 1)
    before = pickle.dumps(batch)
    with pytest.raises(error, match=cause):
        exec(call, globals() | {"batch": batch, "other": other, "game": DURAK.deal(1)})
    assert pickle.dumps(batch) == before


# Checkpoints


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_a_pickled_batch_goes_on_as_the_original(name, settings):
    rng = random.Random(f"{name} {settings}")
    for _ in range(3):
        rules = random_rules(name, rng)
        batch = Batch(rules, 3, seed=rng.getrandbits(64), **settings)
        for work in (
            lambda one: step(one, 9),
            lambda one: one.finish("random", bytes([1, 0, 0])),
            step,
            lambda one: one.fill(one.rules.deal(1).view(0), bytes([0, 1, 1])),
            lambda one: step(one, 60),
            Batch.reset,
        ):
            twin = pickled(batch)
            assert observed(twin) == observed(batch)
            work(batch)
            work(twin)
            assert (lines(twin), observed(twin)) == (lines(batch), observed(batch))


class Named(Batch):
    def __init__(self, name):
        super().__init__(DURAK, 2)
        self.name = name


@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy])
def test_a_copy_stands_alone_and_keeps_a_subclasss_attributes(copier):
    batch = Named("first")
    twin, before = copier(batch), games_of(batch)
    assert (type(twin), twin.name, games_of(twin)) == (Named, "first", before)
    twin.finish()
    assert games_of(batch) == before


@pytest.mark.parametrize(
    ("slot", "settings", "error", "cause"),
    [
        (None, {}, TypeError, "slot 1 of a pickled Batch is malformed"),
        ((ENDING, 1, 0), {}, TypeError, "malformed"),
        (("durak; hands 9s / 9s; trump h", 1, 0, None), {}, kozyr.PositionError, "9♠"),
        ((kozyr.Pisti(seed=1).to_text(), 1, 0, None), {}, kozyr.RulesError, "not 'pisti'"),
        ((ENDING, -1, 0, None), {}, KozyrError, "count of deals"),
        ((ENDING, 1, 2**32, None), {}, KozyrError, "count of loads"),
        ((ENDING, 1, 0, [1, -1]), {}, kozyr.PositionError, "impossible result"),
        ((ENDING, 1, 0, [1, 1]), {"auto_reset": True}, kozyr.PositionError, "impossible result"),
        ((ENDING, 1, 0, [0] * 9), {"auto_reset": True}, kozyr.PositionError, "impossible result"),
        ((ENDING, 1, 0, [2**40, -(2**40)]), {"auto_reset": True}, KozyrError, "a result"),
        ((ENDING, 1, 0, None), {"seat": 1}, kozyr.PositionError, "does not wait for seat 1"),
    ],
)
def test_a_corrupt_checkpoint_is_refused(slot, settings, error, cause):
    make, arguments, state = Batch(DURAK, 2, **settings).__reduce__()
    lines = [
        (Batch(DURAK, 1, **settings).game(0).to_text(), 1, 0, None),
        slot,
    ]  # As in release 1.1.
    with pytest.raises(error, match=cause):
        make(*arguments).__setstate__((*state[:3], lines, state[4]))


def test_a_pickle_whose_slots_or_settings_were_changed_is_refused():
    make, arguments, (rules, settings, seed, slots, own) = Batch(DURAK, 2).__reduce__()
    flips = [slots[:at] + bytes([slots[at] ^ 128]) + slots[at + 1 :] for at in range(len(slots))]
    changes = [(rules, settings, damaged) for damaged in (b"", slots[1:], slots * 2, *flips)]
    changes += [(rules.replace(players=3), settings, slots), (rules, settings | {"seat": 1}, slots)]
    for other_rules, other_settings, data in changes:
        with pytest.raises(kozyr.PositionError, match="is damaged"):
            make(*arguments).__setstate__((other_rules, other_settings, seed, data, own))


def test_a_checkpoint_cannot_overwrite_a_live_batch():
    batch = Batch(DURAK, 2)
    before, state = games_of(batch), Batch(DURAK, 3).__reduce__()[2]
    with pytest.raises(KozyrError, match="initialised once"):
        batch.__setstate__(state)
    with pytest.raises(TypeError, match="a pickled Batch must be"):
        batch.__setstate__(state[1:])
    assert games_of(batch) == before
