"""The clock and the random games that the benchmarks share."""

import random
from collections.abc import Callable
from math import inf
from time import perf_counter, process_time

import kozyr


def timed(work: Callable[[], object], clock: Callable[[], float] = perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def cpu_time(work: Callable[[], object]) -> float:
    return timed(work, process_time)


def played(rules: kozyr.Rules, seed: int, moves: float = inf) -> kozyr.Game:
    """A game after so many random moves, or at its end."""
    game, rng = rules.deal(seed), random.Random(seed)
    while game.ply < moves and not game.is_over():
        game.push(rng.choice(game.legal_moves()))
    return game
