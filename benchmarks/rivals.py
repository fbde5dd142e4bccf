"""What a step against each rival costs, in steps against the greedy one."""

import argparse

import numpy as np

import kozyr
from harness import Work, ratio
from kozyr.adapters.gymnasium import KozyrVectorEnv
from kozyr.bots import ExpertBot

RIVALS = {"network": "network", "level 2": ExpertBot(level=2), "level 3": ExpertBot(level=3)}
SIZE = 512


def in_a_batch(rules: kozyr.Rules, rivals: str | ExpertBot, steps: int) -> Work:
    batch = kozyr.Batch(rules, SIZE, seed=1, seat=0, rivals=rivals, auto_reset=True)
    arrays = {
        "masks": np.empty((SIZE, rules.num_actions), bool),
        "observations": np.empty((SIZE, kozyr.feature_layout(rules).size), np.float32),
    }
    batch.observe(**arrays)

    def work() -> None:
        for _ in range(steps):
            batch.step(arrays["masks"].argmax(1), **arrays)

    return work


def in_an_environment(rules: kozyr.Rules, rivals: str | ExpertBot, steps: int) -> Work:
    envs = KozyrVectorEnv(rules, SIZE, rivals=rivals)
    envs.reset(seed=1)

    def work() -> None:
        for _ in range(steps):
            envs.step(envs.action_masks().argmax(1))

    return work


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=60)
    steps = parser.parse_args().steps
    for line in "pisti players=2", "pisti", "durak", "durak players=4", "dost-kazigi":
        for stepper in in_a_batch, in_an_environment:
            greedy = stepper(rules := kozyr.parse_rules(line), "greedy", steps)
            costs = (
                f"{n} {ratio(stepper(rules, r, steps), greedy, 3):.1f}" for n, r in RIVALS.items()
            )
            print(f"{line:16} {stepper.__name__:18}", *costs, sep="   ")


if __name__ == "__main__":
    main()
