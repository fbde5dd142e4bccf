"""Rounds of games, of a learner against itself and its rivals, and the lessons in them."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from self_play import NetworkCore, SelfPlay

import kozyr
from kozyr._model.cpu import forward_pass

from .model import Floats, Model
from .recipes import Recipe

GAMES_A_BATCH, BATCHES, MINIBATCH = 128, 8, 2048
GAMES_A_ROUND = GAMES_A_BATCH * BATCHES
SOLVING = 13 / 16  # The other games teach the endings that are too large to solve.


@dataclass
class League:
    rivals: list[bytes | str]  # Networks' files, and the names of quick players.
    shares: list[float]  # Of the games. The rest are self-play.


@cache
def _batch(line: str, place: int) -> kozyr.Batch:
    return kozyr.Batch(kozyr.parse_rules(line), GAMES_A_BATCH)


def _care(recipe: Recipe) -> Floats:
    return np.array([1, recipe.first_care], np.float32)


def _minibatches(games: NDArray[np.intc], rng: np.random.Generator) -> list[NDArray[np.intp]]:
    """Of the decisions that have something to teach, in a random order."""
    lessons = rng.permutation(np.flatnonzero(games >= 0))
    return np.array_split(lessons, len(lessons) // MINIBATCH + 1)


class Round:
    def __init__(
        self,
        model: Model,
        lines: dict[str, int],
        league: League,
        rng: np.random.Generator,
        exploring: float,
    ) -> None:
        often = np.array(list(lines.values()))
        drawn = rng.choice(list(lines), BATCHES, p=often / often.sum())
        batches = [_batch(str(line), place) for place, line in enumerate(drawn)]
        shares = [1 - sum(league.shares), *league.shares]
        self.rivals = rng.choice(len(shares), GAMES_A_ROUND, p=shares)
        sides = [
            batch.rules.sides[index]
            for batch in batches
            for index in rng.integers(len(batch.rules.sides), size=GAMES_A_BATCH)
        ]
        self.seats = np.array([side[0] for side in sides])
        learners = np.where(self.rivals, [sum(1 << seat for seat in side) for side in sides], 255)
        players = [
            player if isinstance(player, str) else NetworkCore(player, forward_pass)
            for player in (model.file(), *league.rivals)
        ]
        self.games = SelfPlay(players, self.rivals, learners, exploring, SOLVING)
        seats = max(batch.rules.players for batch in batches)
        returns = np.full((BATCHES, GAMES_A_BATCH, seats), -np.inf, np.float32)
        for batch, kept in zip(batches, returns, strict=True):
            found = np.empty((GAMES_A_BATCH, batch.rules.players), np.float32)
            batch.reset(seed=int(rng.integers(2**63)))
            batch.finish(kozyr.Callback(*self.games.callback))
            batch.observe(returns=found)
            kept[:, : batch.rules.players] = found
        self.games.settle(returns := returns.reshape(GAMES_A_ROUND, seats))
        self.outcomes = np.dstack([returns, returns == returns.max(1, keepdims=True)])

    @property
    def returns(self) -> Floats:
        """The learner's, in each game."""
        return self.outcomes[np.arange(GAMES_A_ROUND), self.seats, 0]

    def teach(self, model: Model, recipe: Recipe, rate: float, rng: np.random.Generator) -> None:
        games, targets = self.games.lessons(self.outcomes, recipe.trace)
        rivals = np.where(games < 0, -1, self.rivals[games])
        # A weak rival should teach which moves beat it, but not that every position is good.
        for rival in set(self.rivals) - {0} if 0 in self.rivals else ():
            if len(chosen := np.flatnonzero(rivals == rival)):
                some = chosen[:MINIBATCH]
                errors = targets[some] - model.forward(self.games.inputs(some))[2]
                targets[chosen] -= errors.mean(0)
        for chosen in _minibatches(games, rng):
            model.learn(self.games.inputs(chosen), targets[chosen].clip(-1, 1), _care(recipe), rate)

    def imitate(
        self, model: Model, teacher: Model, recipe: Recipe, rate: float, rng: np.random.Generator
    ) -> None:
        """Learn another network's values, which have none of the noise of the games' results."""
        for chosen in _minibatches(self.games.lessons(self.outcomes, 0)[0], rng):
            inputs = self.games.inputs(chosen)
            model.learn(inputs, teacher.forward(inputs)[2], _care(recipe), rate)
