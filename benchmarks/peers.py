"""What kozyr is measured against, and the positions that all are measured on."""

import csv
import os
import random
import subprocess
from pathlib import Path

import numpy as np
import pettingzoo
import pyspiel
import rlcard

import kozyr
from harness import played

HERE = Path(__file__).parent
GAMES = ("pisti", "durak", "dost-kazigi")
HEARTS = pyspiel.load_game("hearts")


def compiled(source, program, native):
    compiler, flags = os.environ.get("CC", "cc").split(), ["-O3", *["-march=native"] * native]
    subprocess.run([*compiler, *flags, HERE / source, "-o", program], check=True)
    return program


class Yardstick:
    """yardstick.c, compiled for this CPU or for any."""

    def __init__(self, folder, native):
        program = Path(folder) / f"yardstick-{'native' if native else 'portable'}"
        self.program = compiled("yardstick.c", program, native)

    def run(self):
        """Games a CPU second and moves a game, by game."""
        lines = subprocess.check_output([self.program], text=True).splitlines()
        return {name: (float(games), float(moves)) for name, games, moves in map(str.split, lines)}


def dealt_hearts(rng):
    state = HEARTS.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def hearts_line(seed):
    """A dealt state, and random actions from it to the end."""
    rng = random.Random(seed)
    start = dealt_hearts(rng)
    state, actions = start.clone(), []
    while not state.is_terminal():
        actions.append(rng.choice(state.legal_actions()))
        state.apply_action(actions[-1])
    return start, actions


def kozyr_line(name, seed):
    rules = kozyr.parse_rules(name)
    return rules.deal(seed), [move for _, move in played(rules, seed).history]


def positions_along(line, copy, push):
    """Every unfinished position of a line."""
    start, moves = line
    state, found = copy(start), []
    for move in moves:
        found.append(copy(state))
        push(state, move)
    return found


def hearts_ismcts(iterations):
    """OpenSpiel's C++ ISMCTS with one random playout an iteration."""
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(1, evaluator, 4.0, iterations, -1, policy, False, False)


def rlcard_steps(games):
    """Play random games of RLCard's UNO, which makes an observation at each step."""
    env, rng, steps = rlcard.make("uno", config={"seed": 1}), random.Random(1), 0
    for _ in range(games):
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            steps += 1
    return steps


def pettingzoo_steps(games):
    env, rng, steps = pettingzoo.make("aec", "classic/texas_holdem-v4"), random.Random(1), 0
    env.reset(seed=1)
    for _ in range(games):
        env.reset()
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            env.step(None if over else rng.choice(np.flatnonzero(seen["action_mask"])))
            steps += not over
    return steps


LEARNING_GAMES = {"RLCard's UNO": rlcard_steps, "PettingZoo's Texas hold'em": pettingzoo_steps}


def endgames(cards):
    """The known Durak endgames with that many cards in each hand."""
    with open(HERE.parent / "tests" / "data" / "durak-endgames.tsv", encoding="utf-8") as file:
        hands = [[row["attacker"], row["defender"]] for row in csv.DictReader(file, delimiter="\t")]
    return [kozyr.Durak.from_position(pair, "s") for pair in hands if len(pair[0].split()) == cards]
