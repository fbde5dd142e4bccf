"""The PettingZoo environment, under PettingZoo's own tests."""

import copy
import random
import warnings

import pytest

import kozyr
from kozyr.bots import GreedyBot
from support import pickled

pettingzoo = pytest.importorskip("pettingzoo")

import numpy as np  # noqa: E402

with warnings.catch_warnings():
    # PettingZoo's tests import one of its own games in a way that it has deprecated.
    warnings.filterwarnings("ignore", "The old environment creation API", DeprecationWarning)
    from pettingzoo.test import api_test, seed_test

from kozyr.adapters.pettingzoo import KozyrAECEnv  # noqa: E402
from twins import twin_bluffs  # noqa: E402

RULES = [
    "pisti",
    "pisti players=3 card_points=A:255,K:255",
    "durak",
    "durak players=4 transfer=true teams=true free_order=true",
    "dost-kazigi players=3",
    "pisti bluff=true pisti_points=255",
    "durak deck_size=20 trump_exchange=true show_lowest_trump=true",
    "durak trumps=none hand_size=13",
    "dost-kazigi-next-seat",
]


def started(rules, seed=1, **options):
    env = KozyrAECEnv(rules, **options)
    env.reset(seed=seed)
    return env


def finish(env):
    """Play greedily to the end. Returns all that the agents were told."""
    told = []
    for agent in env.agent_iter():
        seen, reward, terminated, _, _ = env.last()
        told.append((agent, seen["observation"].tobytes(), reward, terminated))
        env.step(None if terminated else GreedyBot()(env.view(agent)))
    return told


# PettingZoo excuses only its own games, by name, for the masked observation that it recommends.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array:UserWarning")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably:UserWarning")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros:UserWarning")
@pytest.mark.parametrize("rules", RULES)
def test_the_api(rules):
    env = KozyrAECEnv(rules)
    for number, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(number)
    api_test(env, num_cycles=300)


@pytest.mark.parametrize("rules", RULES)
def test_seeds(rules):
    seed_test(lambda: KozyrAECEnv(rules))
    env, twin = started(rules), started(rules)
    first = env.view("player_0")
    assert first != started(rules, 2).view("player_0")
    env.reset()
    twin.reset(options={"unknown": 1})
    assert first != env.view("player_0") == twin.view("player_0")


@pytest.mark.parametrize("rules", RULES)
def test_each_agent_observes_its_own_view_and_only_the_mover_has_actions(rules):
    env = started(rules)
    for _ in range(20):
        for seat, agent in enumerate(env.agents):
            seen, view = env.observe(agent), env.view(agent)
            assert view.seat == seat
            assert list(seen["observation"]) == list(view.encode())
            assert seen["action_mask"].dtype == np.int8
            legal = view.legal_moves() if agent == env.agent_selection else []
            assert list(np.flatnonzero(seen["action_mask"])) == legal
        env.step(GreedyBot()(env.view(env.agent_selection)))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, pickled])
@pytest.mark.parametrize("rules", RULES)
def test_a_copy_in_mid_game_goes_its_own_way(rules, duplicate):
    env = started(rules)
    for _ in range(9):
        env.step(GreedyBot()(env.view(env.agent_selection)))
    twin = duplicate(env)
    told = finish(env)
    assert len(told) > 10
    assert finish(twin) == told


def test_a_seat_that_is_out_stays_to_be_paid():
    env, early = started("durak players=4"), False
    while not (view := env.view(env.agent_selection)).is_over():
        early |= bool(view.out)
        assert env.agents == env.possible_agents
        assert not any(env.terminations.values())
        env.step(GreedyBot()(view))
    assert early
    assert [reward for _, _, reward, _ in finish(env)] == view.returns()
    assert min(view.returns()) == -1
    with pytest.raises(kozyr.KozyrError, match="over"):
        env.step(None)


def test_rendering_shows_no_hand(capsys):
    env = started("durak", render_mode="ansi")
    table = str(env.view("player_0").sample(0).view(None))
    assert env.render() == table
    started("durak", render_mode="human")
    assert capsys.readouterr().out == table + "\n"


def test_bad_input_is_refused_and_changes_nothing():
    with pytest.raises(kozyr.KozyrError, match="render_mode"):
        KozyrAECEnv("durak", render_mode="rgb_array")
    with pytest.raises(kozyr.KozyrError, match="reset"):
        KozyrAECEnv("durak").step(0)
    env = started("durak")
    with pytest.raises(kozyr.IllegalMoveError):
        env.step(247)
    with pytest.raises(TypeError, match="action"):
        env.step(None)
    with pytest.raises(kozyr.KozyrError, match="agent"):
        env.observe("player_2")
    assert finish(env) == finish(started("durak"))


@pytest.mark.parametrize("name", ["Pisti", "Durak", "DostKazigi"])
def test_the_registry_makes_each_game(name):
    env = pettingzoo.make("aec", f"kozyr/{name}-v0")
    assert isinstance(env, KozyrAECEnv)
    env.reset(seed=1)
    assert isinstance(env.view("player_0").sample(0), getattr(kozyr, name))


def test_max_cycles_truncates_every_episode():
    env = pettingzoo.make("aec", "kozyr/Durak-v0", rules="durak players=3", max_cycles=2)
    for _ in range(2):
        env.reset(seed=1)
        ends = []
        for agent in env.agent_iter():
            _, reward, terminated, truncated, _ = env.last()
            ends.append((reward, terminated, truncated))
            env.step(None if truncated else GreedyBot()(env.view(agent)))
        assert ends == [(0, False, False)] * 6 + [(0, False, True)] * 3


@pytest.mark.parametrize("rules", RULES)
def test_an_episode_starts_from_a_position(rules):
    game = kozyr.parse_rules(rules).deal(1)
    for _ in range(5):
        game.push(game.legal_moves()[0])
    env, line = KozyrAECEnv(rules), game.to_text()
    for position in game, line:
        env.reset(options={"position": position})
        with pytest.raises(kozyr.PositionError, match="rules"):
            env.reset(options={"position": "durak deck_size=52; hands 6c / 7c; trump h"})
        assert env.agent_selection == f"player_{game.turn}"
        assert env.view("player_1") == game.view(1)
        assert finish(env)[-1][-1]
    assert game.to_text() == line


def test_no_observation_tells_one_bluff_from_another():
    env, compared = KozyrAECEnv("pisti bluff=true", render_mode="ansi"), 0
    for game, seat, other in twin_bluffs("pisti bluff=true", 6, random.Random(1)):
        seen = []
        for position in game, other:
            env.reset(options={"position": position})
            parts = {} if seat is None else env.observe(env.possible_agents[seat])
            seen.append(([part.tolist() for part in parts.values()], env.infos, env.render()))
        assert seen[0] == seen[1]
        compared += 1
    assert compared > 10
