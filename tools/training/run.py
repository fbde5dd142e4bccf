"""One run of training, which can be broken off and resumed."""

import pickle
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from self_play import number_and_inputs

import kozyr

from .league import GAMES_A_ROUND, League, Round
from .model import Model
from .recipes import Recipe

STYLES = {"tuned": 0.06, "greedy": 0.04, "random": 0.01}
PAST_SELVES, PAST_SHARE = 4, 0.12
PUPIL_EXPLORING = 0.15  # A pupil must also learn the values of the moves that it passes over.
STAGES = 50  # After each, there is a checkpoint, and one more past self.


@dataclass
class Run:
    recipe: Recipe
    seed: int
    start: bytes | None
    prey: bytes | None  # If given, the only rival.
    model: Model = field(compare=False)
    teacher: bytes | None = None  # If given, its values are learned, and not the results.
    stages: int = field(default=0, compare=False)
    seconds: float = field(default=0, compare=False)
    past: list[bytes] = field(default_factory=list, compare=False)

    def league(self) -> League:
        if self.prey:
            return League([self.prey], [1])
        past = self.past[::-5][:PAST_SELVES]
        return League([*STYLES, *past], [*STYLES.values(), *[PAST_SHARE / PAST_SELVES] * len(past)])

    def train_a_stage(self, teacher: Model | None) -> str:
        start, league = time.process_time(), self.league()
        rng = np.random.default_rng([self.seed, self.stages])
        rounds = -(-self.recipe.games // (STAGES * GAMES_A_ROUND))
        rivals, returns = [], []
        for number in range(rounds):
            left = 1 - (self.stages + number / rounds) / STAGES
            # Random moves die away too, or the network would count on its rivals to make them.
            exploring = PUPIL_EXPLORING if teacher else self.recipe.exploring * left
            played = Round(self.model, self.recipe.rules, league, rng, exploring)
            rate = self.recipe.rate * (left + 0.01)
            if teacher:
                played.imitate(self.model, teacher, self.recipe, rate, rng)
            else:
                played.teach(self.model, self.recipe, rate, rng)
            rivals += [played.rivals]
            returns += [played.returns]
        self.past = [*self.past, self.model.file()][-5 * PAST_SELVES :]
        self.stages += 1
        self.seconds += time.process_time() - start
        met, got = np.concatenate(rivals), np.concatenate(returns)
        older = "the given network" if self.prey else "a past self"
        results = (
            f"{rival if isinstance(rival, str) else older} {got[met == number].mean():+.3f}"
            for number, rival in enumerate(league.rivals, 1)
            if number in met
        )
        return f"stage {self.stages} of {STAGES}, {self.seconds:.0f} s: {', '.join(results)}"


def finished(run: Run, checkpoint: Path) -> Model:
    if checkpoint.exists():
        run, wanted = pickle.loads(checkpoint.read_bytes()), run
        if run != wanted:
            raise SystemExit(f"{checkpoint} is of a run with other settings: remove it")
    teacher = None
    if run.teacher:
        teacher = first_model(replace(run.recipe, blocks=run.teacher[13]), 0, run.teacher)
    while run.stages < STAGES:
        print(checkpoint.stem, run.train_a_stage(teacher), flush=True)
        unfinished = checkpoint.with_suffix(".new")
        unfinished.write_bytes(pickle.dumps(run))
        unfinished.replace(checkpoint)
    return run.model


def first_model(recipe: Recipe, seed: int, start: bytes | None) -> Model:
    game = kozyr.parse_rules(next(iter(recipe.rules))).deal(seed=0)
    model = Model(*number_and_inputs(game), recipe.blocks, np.random.default_rng(seed))
    if start:
        model.inherit(start)
    return model


def mean_return(model: Model, line: str, rival: bytes | str) -> str:
    """Without search or random moves, and with the small endings solved."""
    league, rng = League([rival], [1]), np.random.default_rng(0)
    got = np.concatenate([Round(model, {line: 1}, league, rng, 0).returns for _ in range(40)])
    return f"{got.mean():+.3f} ± {1.96 * got.std() / len(got) ** 0.5:.3f}"
