"""Evaluators, rollout policies and samplers as function pointers, from ctypes, C and numba."""

import ctypes
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import time
from array import array
from ctypes import CFUNCTYPE, POINTER, c_float, c_int, c_uint8, c_uint16, c_uint64, c_void_p

import pytest

import kozyr
from kozyr import Callback, KozyrError, TreeSearch
from support import GAMES, positions

BYTES, FLOATS = POINTER(c_uint8), POINTER(c_float)
SAMPLER = CFUNCTYPE(c_int, c_void_p, c_void_p, c_uint64, BYTES, BYTES, c_int)
POLICY = CFUNCTYPE(c_int, c_void_p, c_void_p, c_uint64, POINTER(c_uint16), c_int)
EVALUATOR = CFUNCTYPE(c_int, c_void_p, c_int, FLOATS, BYTES, POINTER(c_uint64), FLOATS, FLOATS)
STOCK = 6
RULES = kozyr.DurakRules()
GAME = RULES.deal(1)
VIEW = GAME.view(GAME.turn)
FEATURES, ACTIONS = kozyr.feature_layout(RULES).size, RULES.num_actions


def evaluate(state, count, observations, masks, hands, priors, values):
    for leaf in range(count):
        for move in range(ACTIONS):
            priors[leaf * ACTIONS + move] = masks[leaf * ACTIONS + move] * (1 + move % 3)
        for card in range(52):
            if observations[leaf * FEATURES + card]:
                values[2 * leaf] = card
        values[2 * leaf + 1] = hands[2 * leaf + 1] % 7
    return 0


def last_move(state, game, random, moves, count):
    return moves[count - 1]


def sort_cards(state, view, random, cards, places, count):
    for done in range(count):
        for at in range(done, 0, -1):
            if cards[at] < cards[at - 1]:
                cards[at], cards[at - 1] = cards[at - 1], cards[at]
    return 0


IN_C = """
#include "kozyr.h"

static int evaluate(void *state, int count, const float *observations, const uint8_t *masks,
                    const uint64_t *hands, float *priors, float *values) {
    for (int at = 0; at < count * ACTIONS; at++) priors[at] = masks[at] * (1 + at % ACTIONS % 3);
    for (int leaf = 0; leaf < count; leaf++) {
        for (int card = 0; card < 52; card++)
            if (observations[leaf * FEATURES + card]) values[2 * leaf] = card;
        values[2 * leaf + 1] = hands[2 * leaf + 1] % 7;
    }
    return 0;
}

static int last_move(void *state, const kozyr_position *game, uint64_t random,
                     const uint16_t *moves, int count) {
    return moves[count - 1];
}

static int sort_cards(void *state, const kozyr_position *view, uint64_t random, uint8_t *cards,
                      const uint8_t *places, int count) {
    uint64_t all = 0;
    for (int at = 0; at < count; at++) all |= 1ull << cards[at];
    for (int card = 0; card < 52; card++)
        if (all >> card & 1) *cards++ = card;
    return 0;
}

kozyr_evaluator evaluator = evaluate;
kozyr_policy policy = last_move;
kozyr_sampler sampler = sort_cards;
"""


def from_ctypes(folder):
    return EVALUATOR(evaluate), POLICY(last_move), SAMPLER(sort_cards)


def from_c(folder):
    if not shutil.which("cc") or sys.platform != "linux":
        pytest.skip("needs a C compiler, on Linux")
    (folder / "own.c").write_text(IN_C)
    flags = [f"-I{kozyr.get_include()}", f"-DACTIONS={ACTIONS}", f"-DFEATURES={FEATURES}"]
    command = ["cc", *flags, "-Werror", "-shared", "-fPIC", "own.c", "-o", "own.so"]
    subprocess.run(command, cwd=folder, check=True, env={"PATH": os.environ["PATH"]})
    library = ctypes.CDLL(str(folder / "own.so"))
    kinds = {"evaluator": EVALUATOR, "policy": POLICY, "sampler": SAMPLER}
    return [kind.in_dll(library, name) for name, kind in kinds.items()]


def from_numba(folder):
    numba = pytest.importorskip("numba")
    to, intc, voidp = numba.types.CPointer, numba.types.intc, numba.types.voidptr
    floats, small, word = to(numba.float32), to(numba.uint8), numba.uint64
    return (
        numba.cfunc(intc(voidp, intc, floats, small, to(word), floats, floats))(evaluate),
        numba.cfunc(intc(voidp, voidp, word, to(numba.uint16), intc))(last_move),
        numba.cfunc(intc(voidp, voidp, word, small, small, intc))(sort_cards),
    )


@pytest.fixture(scope="module", params=[from_ctypes, from_c, from_numba])
def own(request, tmp_path_factory):
    functions = map(Callback, request.param(tmp_path_factory.mktemp("own")))
    return dict(zip(("evaluator", "policy", "sampler"), functions, strict=True))


def played_out(game):
    game = game.copy()
    while not game.is_over():
        game.push(game.legal_moves()[-1])
    return game


def test_an_evaluator_searches_as_the_same_one_does_by_hand(own):
    native, by_hand = (TreeSearch([VIEW, VIEW], 100, leaves=8, seed=1) for _ in range(2))
    native.run(own["evaluator"])
    seen, masks = array("f", [0] * 8 * FEATURES), bytearray(8 * ACTIONS)
    hands = array("Q", [0] * 16)
    while count := by_hand.select(observations=seen, masks=masks, hands=hands):
        priors, values = array("f", [0] * count * ACTIONS), array("f", [0] * count * 2)
        evaluate(None, count, seen, masks, hands, priors, values)
        by_hand.back_up(priors, values)
    assert native.result(1).iterations == 100
    assert repr(native.result(1)) == repr(by_hand.result(1))


@pytest.mark.parametrize("name", GAMES)
def test_a_policy_finishes_a_batch(own, name):
    for game in (game for game in positions(name, 6) if game.ply == 5):
        batch = kozyr.Batch(game.rules, 3, threads=2)
        batch.fill(game)
        batch.finish(own["policy"])
        assert {batch.game(slot).key() for slot in range(3)} == {played_out(game).key()}


@pytest.mark.parametrize("threads", [1, 2])
def test_a_sampler_and_a_policy_decide_what_the_searches_find(own, threads):
    rules = kozyr.PistiRules(players=2)
    view = rules.deal(1).view(0)
    sampler = kozyr.Sampler(view, function=own["sampler"])
    expected = {}
    for move in view.legal_moves():
        game = sampler.sample()
        game.push(move)
        expected[move] = played_out(game).returns()[0]
    assert len(set(expected.values())) > 1
    settings = {"rollouts": own["policy"], "threads": threads}
    for found in (
        kozyr.pimc(sampler, iterations=3, **settings),
        kozyr.ismcts(sampler, iterations=threads * len(expected), **settings),
    ):
        assert {move: stats.mean_return for move, stats in found.moves.items()} == expected


def test_a_sampler_deals_for_a_tree_and_a_batch(own):
    sampler = kozyr.Sampler(VIEW, function=own["sampler"])
    sample, hands, batch = sampler.sample(), array("Q", [0] * 10), kozyr.Batch(RULES, 5)
    assert TreeSearch([sampler] * 5, leaves=5).select(hands=hands) == 5
    assert set(hands[1::2]) == {sample.hand(1 - VIEW.seat).mask}
    batch.fill(sampler)
    assert {batch.game(slot).key() for slot in range(5)} == {sample.key()}


def test_a_sampler_is_shown_each_cards_place_and_nothing_of_the_real_deal():
    given = []

    def look(state, view, random, cards, places, count):
        given.extend([ctypes.string_at(view, 272), cards[:count], places[:count]])
        return 0

    twin = VIEW.sample(2).view(VIEW.seat)
    for seen in twin, VIEW:
        game = kozyr.Sampler(seen, function=Callback(SAMPLER(look))).sample(1)
    view, cards, places = given[3:]
    lying = list(zip(cards, places, strict=True))
    assert given[:3] == [view, cards, places]
    assert {c for c, place in lying if place == 1 - VIEW.seat} == set(game.hand(1 - VIEW.seat))
    assert [c for c, place in lying if place == STOCK] == list(game.stock)[-2::-1]


def test_a_policy_draws_on_the_seed():
    policy = Callback(POLICY(lambda state, game, random, moves, count: moves[random % count]))
    first, again, other = (
        kozyr.ismcts(VIEW, iterations=30, seed=seed, rollouts=policy) for seed in (1, 1, 2)
    )
    assert first == again != other


def twice(state, view, random, cards, places, count):
    cards[0] = cards[1]
    return 0


def no_card(state, view, random, cards, places, count):
    cards[0] = 200
    return 0


@pytest.mark.parametrize("function", [lambda *_: -1, twice, no_card])
def test_a_sampler_that_fails_is_an_error_everywhere(function):
    sampler = kozyr.Sampler(VIEW, function=Callback(SAMPLER(function)))
    for use in (
        kozyr.Sampler.sample,
        kozyr.ismcts,
        kozyr.pimc,
        kozyr.Batch(RULES, 2).fill,
        lambda root: TreeSearch(root).select(),
        lambda root: TreeSearch(root).run(Callback(EVALUATOR(evaluate))),
    ):
        with pytest.raises(KozyrError, match="the sampler's function failed"):
            use(sampler)


@pytest.mark.parametrize("move", [-1, 0, 2**16 + VIEW.legal_moves()[0]])
def test_a_policy_with_no_legal_move_is_an_error_everywhere(move):
    policy, batch = Callback(POLICY(lambda *_: move)), kozyr.Batch(RULES, 1)
    batch[0] = GAME
    for use in (
        lambda: kozyr.ismcts(VIEW, rollouts=policy, threads=2),
        lambda: kozyr.pimc(VIEW, rollouts=policy),
        lambda: batch.finish(policy),
    ):
        with pytest.raises(KozyrError, match="no legal move"):
            use()
    assert batch.game(0).key() == GAME.key()


def nan_prior(state, count, observations, masks, hands, priors, values):
    evaluate(state, count, observations, masks, hands, priors, values)
    for move in range(ACTIONS):
        priors[move] = float("nan")
    return 0


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    ("spoilt", "says"),
    [
        (lambda *_: -7, "the evaluator returned -7"),
        (lambda *_: 0, "value of leaf 0 is NaN, unwritten"),
        (nan_prior, "prior of leaf 0 is NaN"),
        (lambda *_: 1 // 0, "the evaluator returned|unwritten"),  # ctypes returns anything.
    ],
)
def test_an_evaluator_that_fails_leaves_the_search_usable(spoilt, says):
    search, turns = TreeSearch(VIEW, 50, leaves=8), iter([evaluate, evaluate, spoilt])
    evaluator = Callback(EVALUATOR(lambda *given: next(turns, evaluate)(*given)))
    with pytest.raises(KozyrError, match=says):
        search.run(evaluator)
    assert search.result().iterations == 8
    search.run(evaluator)
    assert search.result().iterations == 50


def test_a_native_evaluator_keeps_to_its_seconds(own):
    search = TreeSearch([VIEW] * 8, 2**24, leaves=8)
    search.run(own["evaluator"], seconds=0.3)
    assert 0 < search.result().iterations < 2**24


def test_a_function_of_another_kind_is_refused(own):
    with pytest.raises(TypeError, match=r"kozyr_evaluator takes 7 arguments, but this .* takes 5"):
        TreeSearch(VIEW).run(own["policy"])
    with pytest.raises(TypeError, match="kozyr_policy takes 5"):
        kozyr.ismcts(VIEW, rollouts=own["sampler"])
    with pytest.raises(TypeError, match="kozyr_sampler takes 6"):
        kozyr.Sampler(VIEW, function=own["evaluator"])


@pytest.mark.parametrize(
    "form",
    [lambda n: n, ctypes.addressof, ctypes.pointer, lambda n: c_void_p(ctypes.addressof(n))],
)
def test_the_state_reaches_the_function(form):
    def count_calls(state, *_):
        c_int.from_address(state).value += 1
        return 0

    calls = c_int(10)
    kozyr.Sampler(VIEW, function=Callback(SAMPLER(count_calls), form(calls))).sample()
    assert calls.value == 11


def test_a_buffer_is_held_in_place():
    state = bytearray(8)
    held = Callback(POLICY(last_move), state)
    with pytest.raises(BufferError):
        state.extend(bytes(1000))
    with pytest.raises(TypeError, match="cannot be copied"):
        pickle.dumps(held)


@pytest.mark.parametrize(
    ("arguments", "error", "says"),
    [
        ((last_move,), TypeError, "not function"),
        ((1234,), TypeError, "not int"),
        ((POLICY(),), KozyrError, "null pointer"),
        ((POLICY(last_move), b"fixed"), TypeError, "state must be"),
        ((POLICY(last_move), {}), TypeError, "state must be"),
        ((POLICY(last_move), -1), KozyrError, "state must be"),
    ],
)
def test_what_is_no_function_or_state_is_refused(arguments, error, says):
    with pytest.raises(error, match=says):
        Callback(*arguments)


def test_a_callback_that_calls_its_own_batch_is_refused_on_every_thread():
    batch, refusals = kozyr.Batch(RULES, 64, seed=1, threads=2), {}

    def policy(state, game, random, moves, count):
        try:
            batch.game(0)
        except KozyrError as error:
            refusals[threading.get_ident()] = str(error)
        time.sleep(0.001 * (len(refusals) < 2))
        return moves[0]

    batch.finish(Callback(POLICY(policy)))
    assert [*refusals.values()] == ["this batch is in the middle of another call"] * 2


@pytest.mark.parametrize("raised", [KeyboardInterrupt, SystemExit, ZeroDivisionError])
def test_an_exception_in_a_python_callback_is_not_lost(raised):
    def fail(*arguments):
        raise raised

    policy, batch = Callback(POLICY(fail)), kozyr.Batch(RULES, 4, seed=1)
    sampler = kozyr.Sampler(VIEW, function=Callback(SAMPLER(fail)))
    for call in (
        lambda: kozyr.ismcts(VIEW, rollouts=policy),
        lambda: kozyr.pimc(sampler),
        lambda: kozyr.playouts(sampler, 5),
        lambda: kozyr.analyse(sampler),
        lambda: batch.finish(policy),
        lambda: batch.fill(sampler),
        lambda: TreeSearch(VIEW).run(Callback(EVALUATOR(fail))),
        sampler.sample,
    ):
        with pytest.raises(KozyrError if raised is ZeroDivisionError else raised) as caught:
            call()
        assert isinstance(caught.value.__cause__ or caught.value, raised)
    assert batch.game(0) == kozyr.Batch(RULES, 4, seed=1).game(0)


def test_ctrl_c_in_a_python_callback_ends_an_arena():
    def policy(state, game, random, moves, count):
        signal.raise_signal(signal.SIGINT)
        return moves[0]

    bot = kozyr.bots.IsmctsBot(rollouts=Callback(POLICY(policy)))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            kozyr.arena(RULES, [bot, bot], 5)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert (caught.value.result.deals, caught.value.failures) == (0, [])


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_in_a_callback_stops_a_batch_at_once(threads):
    calls = []

    def policy(*arguments):
        calls.append(None)
        raise KeyboardInterrupt if len(calls) == 1 else ZeroDivisionError

    with pytest.raises(KeyboardInterrupt):
        kozyr.Batch(RULES, 5000, threads=threads).finish(Callback(POLICY(policy)))
    assert len(calls) <= threads
