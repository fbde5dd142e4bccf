"""The clock and the random games that the benchmarks share."""

import random
from collections.abc import Callable
from math import inf
from time import perf_counter, process_time

import kozyr

Work = Callable[[], object]


def timed(work: Work, clock: Callable[[], float] = perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def cpu_time(work: Work) -> float:
    return timed(work, process_time)


def ratio(work: Work, unit: Work, rounds: int) -> float:
    """The two take turns, and each counts with its best time."""
    works, units = zip(*[(timed(work), timed(unit)) for _ in range(rounds)], strict=True)
    return min(works) / min(units)


def played(rules: kozyr.Rules, seed: int, moves: float = inf) -> kozyr.Game:
    """A game after so many random moves, or at its end."""
    game, rng = rules.deal(seed), random.Random(seed)
    while game.ply < moves and not game.is_over():
        game.push(rng.choice(game.legal_moves()))
    return game
