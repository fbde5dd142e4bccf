"""OpenSpiel's optional interfaces: positions, every kind of observer, and playthroughs."""

import random
from itertools import product

import pytest

import kozyr
from kozyr._model.options import Choice, Number
from support import pickled

pyspiel = pytest.importorskip("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation  # noqa: E402
from open_spiel.python.algorithms import generate_playthrough  # noqa: E402
from test_openspiel import HOUSE_RULES, RULES, SMALL, load, played, replayed, resampled  # noqa: E402

from kozyr.adapters._parameters import _none_as  # noqa: E402
from twins import twin_bluffs  # noqa: E402

PRIVATE = pyspiel.PrivateInfoType


def observed(state, player, *, public=False, private=PRIVATE.SINGLE_PLAYER, recall=False):
    kind = pyspiel.IIGObservationType(
        public_info=public, perfect_recall=recall, private_info=private
    )
    observer = observation.make_observation(state.get_game(), kind)
    observer.set_from(state, player)
    parts = {name: np.flatnonzero(part).tolist() for name, part in observer.dict.items()}
    return observer.string_from(state, player), parts


def from_position(text, seed, before, after):
    """A state that starts `before` moves into a deal, and has had `after` more."""
    state = load(text).new_initial_state(played(text, seed, before)[0].to_text())
    rng = random.Random(seed)
    while state.move_number() < after and not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def public_moves(state):
    """Without the cards that were bluffed."""
    moves = (state.get_game().action_to_string(0, action) for action in state.history())
    return ["bluff" if move.startswith("bluff") else move for move in moves]


@pytest.mark.parametrize("text", SMALL)
def test_a_playthrough_is_generated_and_replayed(text):
    written = generate_playthrough.playthrough(str(load(text)), None, seed=1)
    assert 'PrivateObservationString(1) = "seat=1 hand=' in written
    assert "IsTerminal() = True" in written
    lines = written.splitlines()
    actions = [line.split('"')[1] for line in lines if line.startswith("# Apply action")]
    assert generate_playthrough.playthrough(str(load(text)), actions) == written


def test_the_bounds_count_chance_and_moves_apart():
    assert load("durak").max_chance_nodes_in_history() == 36
    assert load("durak").max_history_length() == 351_036
    assert (load("pisti").max_game_length(), load("pisti").max_move_number()) == (48, 100)


@pytest.mark.parametrize("text", SMALL)
def test_the_game_names_actions_as_a_state_does(text):
    game, state = played(text, 1, 1)
    assert load(text).action_to_string(pyspiel.PlayerId.CHANCE, 51) == "deck As"
    for move in game.legal_moves():
        assert load(text).action_to_string(0, move) == state.action_to_string(move) == str(move)


def test_a_private_observer_has_the_seats_own_cards_and_nothing_public():
    line = "pisti players=2; hands 2c 5h / 3d 4d; pile Kd 5c; face-down Kd; turn 0"
    state = load("pisti players=2").new_initial_state(line)
    state.apply_action(kozyr.Card("5h"))
    assert observed(state, 0) == (
        "seat=0 hand=2c seen=Kd",
        {"private_hand": [kozyr.Card("2c")], "private_seen": [kozyr.Card("Kd")]},
    )
    assert observed(state, 0, recall=True) == ("seat=0 hand=2c5h seen= 3:capture=Kd", {})
    both = "seat=0 hand=2c seen=Kd\nseat=1 hand=3d4d seen="
    assert observed(state, 0, private=PRIVATE.ALL_PLAYERS)[0] == both
    text, parts = observed(state, 1, public=True, private=PRIVATE.ALL_PLAYERS)
    assert text == observed(state, 1, public=True, private=PRIVATE.NONE)[0] + "\n" + both
    assert parts["private_hand"] == [0, 52 + kozyr.Card("3d"), 52 + kozyr.Card("4d")]
    assert observed(state, 0, private=PRIVATE.NONE) == ("", {})


@pytest.mark.parametrize("text", RULES + HOUSE_RULES)
def test_no_observer_tells_apart_what_its_seat_cannot(text):
    for state in replayed(load(text), [51]), played(text, 1, 9)[1], from_position(text, 1, 3, 6):
        others = (resampled(state, 1, seed) for seed in range(1, 20))
        other = next(o for o in others if (str(o), o.history()) != (str(state), state.history()))
        both = True, False
        for public, recall, private in product(both, both, (PRIVATE.NONE, PRIVATE.SINGLE_PLAYER)):
            kind = {"public": public, "recall": recall, "private": private}
            assert observed(state, 1, **kind) == observed(other, 1, **kind)


@pytest.mark.parametrize("text", ["pisti bluff=true", "pisti players=2 bluff=true"])
def test_no_observer_tells_one_bluff_from_another(text):
    both, compared = (True, False), 0
    for game, seat, other in twin_bluffs(text, 4, random.Random(1)):
        states = [replayed(load(text), g.deck + [m for _, m in g.history]) for g in (game, other)]
        private = PRIVATE.NONE if seat is None else PRIVATE.SINGLE_PLAYER
        for public, recall in product(both, both):
            kind = {"public": public, "recall": recall, "private": private}
            assert observed(states[0], seat or 0, **kind) == observed(states[1], seat or 0, **kind)
        compared += 1
    assert compared > 10


@pytest.mark.parametrize("text", RULES + HOUSE_RULES)
@pytest.mark.parametrize("plies", [0, 7, 1000])
def test_a_state_starts_from_a_position(text, plies):
    game, _ = played(text, 1, plies)
    for position in game, game.to_text():
        state = load(text).new_initial_state(position)
        for same in state, state.clone(), pickled(state):
            assert (str(same), same.history()) == (game.to_text(), [])
            assert same.legal_actions() == state.legal_actions()
            assert same.is_terminal() == game.is_over()
            assert same.observation_tensor(0) == list(game.view(0).encode())
            assert observed(same, 0, recall=True) == observed(state, 0, recall=True)


@pytest.mark.parametrize("cards", [[], [51, 20]])
def test_a_state_in_the_shuffle_is_read_back(cards):
    assert load("durak").new_initial_state(str(replayed(load("durak"), cards))).history() == cards


@pytest.mark.parametrize("text", RULES + HOUSE_RULES)
def test_a_resample_from_a_position_holds_nothing_hidden(text):
    for seed, (before, after) in enumerate([(0, 0), (0, 30), (2, 9), (13, 20), (20, 300)]):
        state, player = from_position(text, seed, before, after), seed % 2
        other = resampled(state, player, 1)
        assert public_moves(other) == public_moves(state)
        assert other.information_state_string(player) == state.information_state_string(player)
        assert str(resampled(other, player, 2)) == str(resampled(state, player, 2))


def test_a_position_must_have_the_games_rules():
    with pytest.raises(kozyr.PositionError, match="'durak transfer=true', but these are 'durak'"):
        load("durak").new_initial_state("durak transfer=true; hands 6c / 7c; trump h")
    with pytest.raises(kozyr.NotationError, match="not a position"):
        load("durak").new_initial_state("")
    with pytest.raises(TypeError, match="position"):
        load("durak").new_initial_state({"hands": []})


def test_none_has_its_options_type_and_is_no_other_value():
    assert _none_as(Number(None, 1, or_none=True)) == 0
    assert _none_as(Number(None, 0, or_none=True)) == -1
    assert _none_as(Choice(("s", "h"))) == "none"
