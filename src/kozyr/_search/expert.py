"""Asking the expert: its networks, and the clues that a tracker has for it."""

from __future__ import annotations

from functools import cache

from kozyr import _native
from kozyr._model.cpu import hidden_layers
from kozyr._search.sampler import core_of
from kozyr._search.sampling import Budget, moves_of
from kozyr._tracking.tracker import Tracker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._model.view import View
    from kozyr._search.sampler import Seen


@cache
def _network(name: str) -> _native.NetworkCore:
    from gzip import decompress
    from importlib.resources import files

    data = files("kozyr").joinpath("networks", f"{name}.gz").read_bytes()
    return _native.NetworkCore(decompress(data), hidden_layers)


def _clues(tracker: Tracker) -> list[tuple[View, int, int]]:
    """The other seats' latest moves, back to the last that was secret."""
    moment = tracker._moment
    clues: list[tuple[View, int, int]] = []
    while moment.before and len(clues) < _native.MOST_CLUES:
        event, moment = moment.events[0], moment.before
        if event["action"] is None:
            break
        if event["seat"] != moment.view.seat:
            clues.append((moment.view, event["seat"], event["action"]))
    return clues


def expert_budget(iterations: int | None, seconds: float | None) -> Budget:
    return Budget(iterations, seconds, 10_000)


def consult(seen: Seen, budget: Budget, seed: int) -> _native.Consultation:
    view, source = core_of(seen)
    moves_of(view)
    name = _native.network_for(view)
    network = _network(name) if name else None
    clues = _clues(seen) if network and isinstance(seen, Tracker) else []
    seconds = budget.seconds_left()
    return _native.with_stack(
        _native.Consultation, source, network, clues, seed, budget.iterations, seconds
    )
