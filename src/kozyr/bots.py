"""Computer players. A bot is any callable from a view to a move."""

from __future__ import annotations

from kozyr import _native
from kozyr._moves import Move
from kozyr._view import View

__all__ = ["RandomBot"]


class RandomBot:
    """Plays a uniformly random legal move."""

    def __init__(self, *, seed: int | None = None) -> None:
        self._seed = _native.checked_seed(seed)

    def __call__(self, view: View) -> Move:
        moves = view.legal_moves()
        return moves[_native.derive_seed(self._seed, view.sample(0).key()) % len(moves)]
