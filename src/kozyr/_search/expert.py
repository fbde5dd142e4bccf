"""Asking the expert."""

from kozyr import _native
from kozyr._search.networks import network_for
from kozyr._search.sampler import Seen, core_of, standing_of
from kozyr._search.sampling import Budget, moves_of
from kozyr._tracking.tracker import Tracker


def expert_budget(iterations: int | None, seconds: float | None) -> Budget:
    return Budget(iterations, seconds, _native.EXPERT_ITERATIONS)


def consult(seen: Seen, budget: Budget, seed: int, weights: bytes | None = None) -> _native.Adviser:
    view, source = core_of(seen)
    moves_of(view)
    network, state = (
        network_for(view.rules, weights),
        seen._state if isinstance(seen, Tracker) else None,
    )
    return _native.with_stack(
        _native.Adviser, source, network, state, seed, budget.iterations, budget.seconds_left(),
        standing_of(seen),
    )  # fmt: skip
