"""Asking the expert: its networks and its budget."""

from __future__ import annotations

from functools import cache

from kozyr import _native
from kozyr._model.cpu import hidden_layers
from kozyr._search.sampler import core_of
from kozyr._search.sampling import Budget, moves_of
from kozyr._tracking.tracker import Tracker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._search.sampler import Seen


@cache
def _network(name: str) -> _native.NetworkCore:
    from gzip import decompress
    from importlib.resources import files

    data = files("kozyr").joinpath("networks", f"{name}.gz").read_bytes()
    return _native.NetworkCore(decompress(data), hidden_layers)


def expert_budget(iterations: int | None, seconds: float | None) -> Budget:
    return Budget(iterations, seconds, _native.EXPERT_ITERATIONS)


def consult(seen: Seen, budget: Budget, seed: int) -> _native.Adviser:
    view, source = core_of(seen)
    moves_of(view)
    name = _native.network_for(view)
    network = _network(name) if name else None
    state = seen._state if isinstance(seen, Tracker) else None
    seconds = budget.seconds_left()
    return _native.with_stack(
        _native.Adviser, source, network, state, seed, budget.iterations, seconds
    )
