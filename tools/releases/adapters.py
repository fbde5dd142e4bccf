"""The adapters' objects: the release pickles them in mid-game, and each build plays them on."""

from collections.abc import Callable
from importlib.util import find_spec
from operator import methodcaller
from typing import Any, NamedTuple

from .cases import Case, Observations
from .plain import sparse
from .stored import packed, unpacked

STEPS = 6


def openspiel_state(case: Case) -> Any:
    from kozyr.adapters.openspiel import load_game

    game = load_game(case.rules)
    state = game.new_initial_state()
    for card in case.rules.deal(case.seed).deck:
        state.apply_action(card)
    state.apply_action(state.legal_actions()[-1])
    return game, state


def openspiel_steps(stored: Any) -> Observations:
    game, state = stored
    yield "game", [game.num_players(), game.num_distinct_actions(), game.get_parameters()]
    for step in range(STEPS):
        if state.is_terminal():
            break
        seen = [state.information_state_string(0), state.observation_tensor(0)]
        yield f"step {step}", [str(state), state.history(), state.legal_actions(), *seen]
        state.apply_action(state.legal_actions()[-1])


def pettingzoo_env(case: Case) -> Any:
    from kozyr.adapters.pettingzoo import KozyrAECEnv

    env = KozyrAECEnv(case.rules)
    env.reset(seed=case.seed)
    env.step(env.last()[0]["action_mask"].argmax())
    return env


def pettingzoo_steps(env: Any) -> Observations:
    for step, agent in enumerate(env.agent_iter(STEPS)):
        seen, reward, over, _, _ = env.last()
        yield f"step {step}", [agent, reward, over, *map(sparse, seen.values())]
        env.step(None if over else seen["action_mask"].argmax())
    env.reset()
    yield "reset()", env.view("player_0").to_dict()


def gymnasium_env(case: Case) -> Any:
    from kozyr.adapters.gymnasium import KozyrEnv

    # Rivals that play by the rules' default: a bot's moves may change between releases.
    env = KozyrEnv(case.rules, seat=case.dealer, rivals=methodcaller("default_move"))
    env.reset(seed=case.seed)
    return env


def gymnasium_steps(env: Any) -> Observations:
    for step in range(STEPS):
        seen, reward, over, _, info = env.step(env.action_masks().argmax())
        yield f"step {step}", [sparse(seen), reward, over, sparse(info["action_mask"])]
        if over:
            break
    env.reset()
    yield "reset()", env.view().to_dict()


class Adapter(NamedTuple):
    make: Callable[[Case], Any]
    play_on: Callable[[Any], Observations]


ADAPTERS = {
    "pyspiel": Adapter(openspiel_state, openspiel_steps),
    "pettingzoo": Adapter(pettingzoo_env, pettingzoo_steps),
    "gymnasium": Adapter(gymnasium_env, gymnasium_steps),
}


def written(case: Case) -> dict[str, str]:
    return {name: packed(ADAPTERS[name].make(case)) for name in ADAPTERS if find_spec(name)}


def reading_adapters_pickles(case: Case) -> Observations:
    for name, adapter in ADAPTERS.items():
        if name in case.stored:
            for where, value in adapter.play_on(unpacked(case.stored[name])):
                yield f"{name}, {where}", value
