"""The OpenSpiel games, under OpenSpiel's own tests and algorithms."""

import math
import random
from collections import Counter
from itertools import product

import pytest

import kozyr
from support import pickled

pyspiel = pytest.importorskip("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation  # noqa: E402
from open_spiel.python.algorithms import ismcts, mcts, outcome_sampling_mccfr  # noqa: E402

from kozyr.adapters.openspiel import load_game  # noqa: E402
from twins import twin_bluffs  # noqa: E402

RULES = [
    "pisti",
    "pisti players=2 show_bottom_card=false card_points=A:5,Td:9",
    "pisti players=3 last_card_pisti=true",
    "durak",
    "durak players=3 deck_size=24 transfer=true show_transfer=true attack_limit=none",
    "durak players=4 deck_size=24 teams=true free_order=true first_discard_limit=5",
    "dost-kazigi players=3 came_from=giver",
    "dost-kazigi teams=true penalties=K:7",
]
HOUSE_RULES = [
    "pisti players=2 bluff=true",
    "japanese deck_size=24 hand_size=4",
    "durak trumps=none deck_size=16",
    "durak deck_size=20 trump_exchange=true show_lowest_trump=true redeal_five=true",
    "dost-kazigi-next-seat",
]
SMALL = ["pisti players=2", "durak deck_size=24", "dost-kazigi players=2"]


def load(text):
    return load_game(kozyr.parse_rules(text))


def replayed(game, actions):
    state = game.new_initial_state()
    for action in actions:
        state.apply_action_with_legality_check(action)
    return state


def played(text, seed, plies):
    """A kozyr game after some random moves, and the OpenSpiel state with its history."""
    rules, rng = kozyr.parse_rules(text), random.Random(seed)
    game = rules.deal(seed)
    while game.ply < plies and not game.is_over():
        game.push(rng.choice(game.legal_moves()))
    return game, replayed(load_game(rules), game.deck + [move for _, move in game.history])


def resampled(state, player, seed):
    return state.resample_from_infostate(player, random.Random(seed).random)


@pytest.mark.parametrize("text", RULES + HOUSE_RULES)
def test_random_simulation(text):
    pyspiel.random_sim_test(load(text), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("text", RULES + HOUSE_RULES)
def test_a_state_is_the_kozyr_game(text):
    game, state = played(text, 1, 15)
    assert state.legal_actions() == game.legal_moves()
    assert state.returns() == [0] * game.rules.players
    for seat in range(game.rules.players):
        assert state.observation_tensor(seat) == list(game.view(seat).encode())
        assert state.information_state_string(seat) == game.information_key(seat)
    game, state = played(text, 1, math.inf)
    spiel = state.get_game()
    assert state.returns() == game.returns()
    assert spiel.min_utility() <= min(game.returns()) <= max(game.returns()) <= spiel.max_utility()
    assert game.ply <= spiel.max_game_length()
    assert len(state.history()) <= spiel.max_history_length()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("kozyr_pisti", "pisti"),
        ("kozyr_pisti(players=3)", "pisti players=3"),
        ("kozyr_pisti(teams=False,card_points=J:2;Td:3)", "pisti teams=false card_points=J:2,Td:3"),
        ("kozyr_durak(attack_limit=0,throwers=nobody)", "durak attack_limit=none throwers=nobody"),
        ("kozyr_dost_kazigi(penalties=2:0)", "dost-kazigi penalties=2:0"),
        ("kozyr_pisti(bluff=True)", "pisti bluff=true"),
        ("kozyr_durak(trumps=d,protected_suit=s)", "japanese"),
        ("kozyr_durak(trumps=none,protected_suit=none)", "durak trumps=none"),
        ("kozyr_durak(deck_size=32,hand_size=5)", "durak deck_size=32 hand_size=5"),
        ("kozyr_dost_kazigi(carry=run,must_match=hand)", "dost-kazigi carry=run must_match=hand"),
    ],
)
def test_parameters_are_the_rule_options(name, text):
    game, rules = pyspiel.load_game(name), kozyr.parse_rules(text)
    for same in (game, pyspiel.load_game(str(game)), pickled(game)):
        assert str(replayed(same, rules.deal(1).deck)) == rules.deal(1).to_text()


def test_a_state_can_be_pickled():
    _, state = played("durak", 1, 9)
    twin = pickled(state)
    assert twin.history() == state.history()
    assert twin.information_state_string(0) == state.information_state_string(0)
    assert resampled(twin, 0, 1).history() == resampled(state, 0, 1).history()


def test_bad_input_is_refused_and_changes_nothing():
    with pytest.raises(kozyr.RulesError, match="teams need"):
        pyspiel.load_game("kozyr_durak(teams=True)")
    game, state = played("durak", 1, 0)
    with pytest.raises(kozyr.IllegalMoveError):
        state.apply_action(game.rules.move("take"))
    assert state.history() == game.deck
    with pytest.raises(kozyr.PositionError, match="player"):
        resampled(state, 2, 0)
    state = replayed(state.get_game(), [51])
    for card in (51, 0, 52):
        with pytest.raises(kozyr.PositionError, match="cannot come next"):
            state.apply_action(card)
    assert state.history() == [51]


def test_every_sound_pisti_deck_is_equally_likely_and_no_other_is_dealt():
    game, jacks = load("pisti"), list(kozyr.CardSet("Jc Jd Jh Js"))
    plain = [card for card in map(kozyr.Card, range(52)) if card not in jacks]
    sound = 48 * math.factorial(51) - math.factorial(4) * math.factorial(48)
    for deck in (
        kozyr.Pisti(seed=1).deck,
        jacks[:3] + plain[:47] + jacks[3:] + plain[47:],
        plain[:47] + jacks + plain[47:],
    ):
        state, chance = game.new_initial_state(), 1.0
        for card in deck:
            chance *= dict(state.chance_outcomes())[card]
            state.apply_action(card)
        assert chance * sound == pytest.approx(1)
    assert jacks[3] not in replayed(game, jacks[:3]).legal_actions()
    assert replayed(game, plain[:47]).legal_actions() == jacks


@pytest.mark.parametrize(("players", "size"), [(2, 20), (3, 20), (2, 36), (3, 24), (4, 24)])
def test_every_deck_that_needs_no_redeal_is_equally_likely(players, size):
    def sound_orders(left, hands):
        """By going through the suits that each hand may have."""
        if not hands:
            return math.factorial(sum(left))
        return sum(
            math.factorial(6)
            * math.prod(map(math.comb, left, shape))
            * sound_orders([a - b for a, b in zip(left, shape, strict=True)], hands - 1)
            for shape in product(*(range(min(cards, 4) + 1) for cards in left))
            if sum(shape) == 6
        )

    rules = kozyr.DurakRules(players=players, deck_size=size, redeal_five=True)
    game, sound = load_game(rules), sound_orders([size // 4] * 4, players)
    for seed in range(10):
        state, chance = game.new_initial_state(), 1.0
        for card in rules.deal(seed).deck:
            chance *= dict(state.chance_outcomes())[card]
            state.apply_action(card)
        assert chance * sound == pytest.approx(1, rel=1e-9)
    assert kozyr.Card("Ac") not in replayed(game, kozyr.parse_cards("Tc Jc Qc Kc")).legal_actions()


def test_the_bounds_hold_when_every_card_is_bluffed():
    rules = kozyr.parse_rules("pisti players=2 bluff=true")
    game = kozyr.Pisti(rules, deck=[*range(1, 4), 4, 0, *range(5, 52)])
    while not game.is_over():
        moves = game.legal_moves()
        game.push(next((move for move in moves if move.kind == "bluff"), moves[0]))
    spiel = load_game(rules)
    assert 60 < game.ply <= spiel.max_game_length()
    assert 100 < max(game.returns()) <= spiel.max_utility()


@pytest.mark.parametrize(
    "text", [*RULES, *HOUSE_RULES, "durak players=6", "durak players=5 deck_size=52"]
)
def test_a_resample_is_a_real_history_that_holds_nothing_hidden(text):
    for seed, plies in enumerate([0, 3, 11, 26, 45, 90]):
        game, state = played(text, seed, plies)
        player = seed % game.rules.players
        other = resampled(state, player, 1)
        assert other.history() != state.history()
        assert other.information_state_string(player) == state.information_state_string(player)
        assert other.observation_string(player) == state.observation_string(player)
        assert other.observation_tensor(player) == state.observation_tensor(player)
        assert str(replayed(state.get_game(), other.history())) == str(other)
        assert resampled(other, player, 2).history() == resampled(state, player, 2).history()


@pytest.mark.parametrize("text", ["pisti bluff=true", "pisti players=2 bluff=true"])
def test_a_resample_does_not_give_a_bluff_away(text):
    compared = 0
    for game, seat, other in twin_bluffs(text, 5, random.Random(1)):
        if seat is not None:
            states = [
                replayed(load(text), g.deck + [m for _, m in g.history]) for g in (game, other)
            ]
            first, second = (resampled(state, seat, 1) for state in states)
            assert first.history() == second.history()
            assert first.information_state_string(seat) == game.information_key(seat)
            compared += 1
    assert compared > 10


def test_a_resample_during_the_shuffle_forgets_it():
    first, second = (replayed(load("pisti"), cards) for cards in ([0, 1, 2], [7, 8, 9]))
    assert first.information_state_string(0) == second.information_state_string(0)
    assert resampled(first, 0, 1).history() == resampled(second, 0, 1).history()
    assert len(resampled(first, 0, 1).history()) == 3


def test_a_resample_keeps_turned_jacks_and_a_hidden_bottom_sound():
    top = kozyr.parse_cards("Jc Jd 5h 2c")
    deck = top + [card for card in range(52) if card not in top]
    state = replayed(load("pisti show_bottom_card=false"), deck)
    decks = [resampled(state, 0, seed).history() for seed in range(40)]
    assert {tuple(deck[:3]) for deck in decks} == {tuple(top[:3]), (top[1], top[0], top[2])}


def test_a_played_card_is_equally_likely_to_have_been_in_each_place():
    game, state = played("dost-kazigi players=2", 1, 1)
    card = game.history[0][1].card
    places = Counter(resampled(state, 1, seed).history().index(card) for seed in range(200))
    assert sorted(places) == [4, 5, 6, 7]
    assert min(places.values()) > 30


def test_a_freak_lead_is_resampled_in_time():
    # Seat 1 leads on the ace, so it knows that the other twelve spades are all in the stock.
    spades = list(range(3, 52, 4))
    plain = [card for card in range(52) if card not in spades]
    game = load("durak players=6 deck_size=52")
    state = replayed(game, plain[:6] + spades[-1:] + plain[6:] + spades[:-1])
    other = resampled(state, 1, 1)
    assert other.current_player() == 1
    assert other.information_state_string(1) == state.information_state_string(1)
    assert set(other.history()[:6]) != set(plain[:6])


def test_a_public_observer_sees_no_hand():
    game, state = played("durak", 1, 4)
    kind = pyspiel.IIGObservationType(
        perfect_recall=False, public_info=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    observer = observation.make_observation(state.get_game(), kind)
    observer.set_from(state, 0)
    assert list(observer.tensor) == list(game.view(None).encode())
    assert '"hand":[]' in observer.string_from(state, 0)


@pytest.mark.parametrize("text", SMALL)
def test_the_python_searches_run(text):
    _, state = played(text, 2, 0)
    game, rng = state.get_game(), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    hidden = ismcts.ISMCTSBot(game, evaluator, 2.0, 8, random_state=rng)
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    hidden.set_resampler(lambda state, player: state.resample_from_infostate(player, sampler))
    bots = [mcts.MCTSBot(game, 2.0, 8, evaluator, random_state=rng), hidden]
    while not state.is_terminal():
        state.apply_action_with_legality_check(bots[state.current_player()].step(state))
    assert sum(state.returns()) == 0


@pytest.mark.parametrize("text", SMALL)
def test_outcome_sampling_mccfr_runs(text):
    np.random.seed(1)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(load(text))
    for _ in range(2):
        solver.iteration()
    assert any(regrets.max() != regrets.min() for regrets, _ in solver._infostates.values())
