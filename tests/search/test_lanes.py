"""Lanes of every width that this CPU runs give the scalar code's exact results."""

import copy
import random
from functools import partial

import pytest

import kozyr
from kozyr import _native
from kozyr._model.cpu import lanes_in_use, lanes_module, runnable_lanes
from support import GAMES, RULES, play_at_random, push_at_random, random_options, run_python

pytestmark = pytest.mark.skipif(
    not kozyr.build_info()["lanes"], reason="this machine or build has no lanes"
)

WIDTHS = {name: found for name in runnable_lanes(_native.cpuid) if (found := lanes_module(name))}
WORD = 2**64
GOLDEN, MOVE_MULTIPLIER = 0x9E3779B97F4A7C15, 0xD1342543DE82EF95
# With any of these, the games go to the scalar code.
UNKNOWN = {
    "Pisti": {"bluff": True},
    "Durak": {"show_transfer": True, "free_order": True, "trump_exchange": True},
    "DostKazigi": {"carry": "run", "stack_lays": True},
}


def assert_alike(call):
    try:
        _native.use_lanes(None)
        expected = call()
        for name, module in WIDTHS.items():
            _native.use_lanes(module.PLAY_IN_LANES)
            assert call() == expected, (name, call)
    finally:
        _native.use_lanes(WIDTHS[lanes_in_use].PLAY_IN_LANES)


def assert_same(start, seed, games, first=0):
    assert_alike(partial(_native.playouts, start, seed, first, games, _native.Cancel()))


def known_rules(name, rng):
    options = random_options(name, rng)
    left_out = *UNKNOWN[name], "attacker_first"
    return RULES[name](**{option: options[option] for option in options if option not in left_out})


@pytest.mark.parametrize("name", GAMES)
def test_fresh_deals(name):
    """Enough of them that some shuffles start again."""
    rng = random.Random(name)
    assert_same(RULES[name](), 1, 200_000)
    for games in range(20, 420):
        assert_same(known_rules(name, rng), rng.getrandbits(64), games, rng.getrandbits(40))


@pytest.mark.parametrize("name", GAMES)
def test_from_every_position_and_view(name):
    rng = random.Random(name)
    for _ in range(25):
        rules = known_rules(name, rng)
        game = GAMES[name](rules, seed=rng.getrandbits(64), dealer=rng.randrange(rules.players))
        while not game.is_over():
            push_at_random(game, rng)
            assert_same(game, game.ply, 37)
            assert_same(game.view(rng.choice([None, 0, 1])), game.ply, 37)


@pytest.mark.parametrize("preset", ["durak", "perevodnoy", "perevodnoy first_bout_transfer=false"])
@pytest.mark.parametrize(
    "options",
    ["trumps=none", "trumps=c", "deck_size=12", "deck_size=20 redeal_five=true", "deck_size=52"],
)
def test_durak_house_rules(preset, options):
    assert_same(kozyr.parse_rules(f"{preset} {options}"), 1, 10_000)


@pytest.mark.parametrize("name", GAMES)
def test_the_lanes_step_aside_for_other_options(name):
    for option, value in UNKNOWN[name].items():
        rules = RULES[name](**{option: value} | ({"transfer": True} if name == "Durak" else {}))
        for start in rules, rules.deal(1), rules.deal(1).view(0):
            assert_same(start, 1, 200)


def games_under_way(rules, rng, number):
    """Most have the same dealer. Some are over."""
    for _ in range(number):
        game = type(rules.deal(0))(rules, seed=rng.getrandbits(64), dealer=int(rng.random() < 0.1))
        play_at_random(game, rng, int(rng.expovariate(1 / 30)))
        yield game


@pytest.mark.parametrize("name", GAMES)
def test_a_batch_is_finished_to_the_same_positions(name):
    def finished(batch, where):
        batch = copy.copy(batch)
        batch.finish(where=where)
        games = map(batch.game, range(len(batch)))
        return [(game.to_text(), game.key(), game.returns(), game.view(0)) for game in games]

    rng = random.Random(name)
    for _ in range(60):
        batch = kozyr.Batch(rules := known_rules(name, rng), 70, seed=rng.getrandbits(64))
        for slot, game in enumerate(games_under_way(rules, rng, 70)):
            batch[slot] = game
        assert_alike(partial(finished, batch, bytes(rng.random() < 0.9 for _ in range(70))))


@pytest.mark.parametrize("name", GAMES)
def test_from_trackers_and_samplers_and_in_pimc(name):
    rng = random.Random(name)
    for _ in range(60):
        (game,) = games_under_way(known_rules(name, rng), rng, 1)
        if not game.is_over():
            tracker = game.tracker(game.turn)
            weights = {"stock": dict.fromkeys(list(tracker.view.unseen)[:3], 2)}
            for seen in tracker, kozyr.Sampler(tracker, weights=weights):
                assert_alike(partial(kozyr.playouts, seen, 50, seed=1))
                flat = {"rollouts": "random", "solve_cards": 0, "seed": 1}
                assert_alike(partial(kozyr.pimc, seen, iterations=rng.choice([33, 300]), **flat))


@pytest.mark.parametrize("transfer", [False, True])
@pytest.mark.parametrize("bouts", [3, 53, 54])
def test_a_durak_stalemate_that_could_come(bouts, transfer):
    rules = kozyr.DurakRules(deck_size=52, stalemate_bouts=bouts, transfer=transfer)
    deck = rules.deal(1).deck
    line = kozyr.Durak.from_position([deck[:40], deck[40:]], "s", rules=rules).to_text()
    for idle in 0, 1, bouts - 1:
        assert_same(kozyr.from_text(f"{line}; idle-bouts {idle}"), 1, 2000)


def unscramble(word):
    for shift, factor in (31, 0x94D049BB133111EB), (27, 0xBF58476D1CE4E5B9), (30, 1):
        word = (word ^ word >> shift ^ word >> 2 * shift) * pow(factor, -1, WORD) % WORD
    return word


def seed_that_rolls_zero(number, low_bits):
    """A seed whose game of that number starts with a roll of 0, which most bounds reject."""
    state = (low_bits - 1) * pow(MOVE_MULTIPLIER, -1, WORD) % WORD
    return unscramble(((unscramble(state) ^ number) - GOLDEN) % WORD) ^ GOLDEN


@pytest.mark.parametrize("name", GAMES)
def test_a_rejected_roll(name):
    game = GAMES[name](seed=1)
    while len(game.legal_moves()) not in (3, 5, 6, 7) or (name == "Durak" and game.table):
        game.push(game.legal_moves()[0])
    for number in range(70):
        assert_same(game, seed_that_rolls_zero(number, 1000 + number), 70)


@pytest.mark.parametrize("wanted", ["", "avx2"])
def test_the_widest_lanes_are_used_unless_avx2_is_named(wanted):
    if wanted and wanted not in WIDTHS:
        pytest.skip("this machine has no AVX2")
    script = "import kozyr, sys; print(*(name for name in sys.modules if '._lanes_' in name))"
    loaded = run_python("-W", "error", "-c", script, KOZYR_CPU=wanted).split()
    assert loaded == [f"kozyr._lanes_{wanted or next(iter(WIDTHS))}"]
