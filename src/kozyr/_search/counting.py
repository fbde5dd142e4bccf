"""Perft and random playouts."""

from __future__ import annotations

import os

from kozyr import _native
from kozyr._base.arguments import expect, number_in
from kozyr._base.value import Value, public
from kozyr._model.game import Game
from kozyr._model.rules import Rules
from kozyr._model.view import View
from kozyr._search.threads import thread_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._model.moves import Move
    from kozyr._search.sampler import Seen

MAX_PERFT_DEPTH = 1000
MAX_PLAYOUTS = 10**14
_TASKS_PER_THREAD = 32  # Enough that no thread is left waiting long at the end.


@public
class PlayoutResult(Value):
    """The `games` played, their `moves` in all, and each seat's `mean_returns`."""

    games: int
    moves: int
    mean_returns: list[float]


@public
class PerftBreakdown(Value):
    """The count of `leaves`, that count `by_move` at the root, and the leaves' `checksum`."""

    leaves: int
    by_move: dict[Move, int]
    checksum: int


@public
def playouts(
    start: Rules | Game | Seen, n: int, *, seed: int | None = None, threads: int = 1
) -> PlayoutResult:
    """Play `n` games in which every move is drawn uniformly from the legal ones.

    `start` is rules, for a fresh deal each time; a game; or a view, a tracker or a sampler, for a
    fresh sample each time. A `seed` gives the same result for any number of `threads`.
    """
    source: Any = start
    if not isinstance(start, (Rules, Game, View)):
        from kozyr._search.sampler import Seen, core_of

        expect(start, Seen, "start", "rules, a game, a view, a tracker or a sampler")  # type: ignore[arg-type]
        start, source = core_of(start)
    games = number_in(n, "n", 0, MAX_PLAYOUTS)
    workers = thread_count(threads)
    stream = _native.checked_seed(seed)
    if not isinstance(start, Rules):
        start._refuse_if_closed()
    origin = start.copy() if isinstance(start, Game) else source
    parts = 1 if workers == 1 else max(1, min(workers * _TASKS_PER_THREAD, games // 256))

    def play(part: int, cancel: _native.Cancel) -> tuple[int, list[int], int]:
        first, end = games * part // parts, games * (part + 1) // parts
        return _native.playouts(origin, stream, first, end - first, cancel)

    moves, gains, divisors = zip(*_native.share(play, range(parts), workers), strict=True)
    means = [sum(seat) / (divisors[0] * max(games, 1)) for seat in zip(*gains, strict=True)]
    return PlayoutResult(games, sum(moves), means)


def _children(game: Game) -> dict[Move, Game]:
    children = {move: game.copy() for move in game.legal_moves()}
    for move, child in children.items():
        child.push(move)
    return children


def _breakdown(game: Game, depth: int, threads: int, bulk: bool, checksum: bool) -> PerftBreakdown:
    expect(game, Game, "game", "a game")
    depth = number_in(depth, "depth", 0, MAX_PERFT_DEPTH)
    # Each takes memory of its own, and those beyond the cores would gain nothing.
    workers = min(thread_count(threads), max(os.cpu_count() or 1, 8))
    if depth == 0:
        leaves, digest = _native.perft(game, 0, bulk, checksum, _native.Cancel())
        return PerftBreakdown(leaves, {}, digest)
    children = _children(game._snapshot())
    frontier = list(children.items())
    left = depth - 1
    while workers > 1 and left > 4 and 0 < len(frontier) < workers * _TASKS_PER_THREAD:
        frontier = [(root, g) for root, parent in frontier for g in _children(parent).values()]
        left -= 1
    counts = _native.share(
        lambda task, stop: _native.perft(task[1], left, bulk, checksum, stop), frontier, workers
    )
    by_move = dict.fromkeys(children, 0)
    for (root, _), (leaves, _) in zip(frontier, counts, strict=True):
        by_move[root] += leaves
    return PerftBreakdown(sum(by_move.values()), by_move, sum(c[1] for c in counts) % 2**64)


@public
def perft(game: Game, depth: int, *, threads: int = 1, bulk: bool = True) -> int:
    """Count the sequences of exactly `depth` moves from a `game`, on so many `threads`.

    The last ply is counted in `bulk`, or else played like the rest. The count is the same.
    """
    expect(bulk, bool, "bulk", "True or False")
    return _breakdown(game, depth, threads, bulk, checksum=False).leaves


@public
def perft_breakdown(game: Game, depth: int, *, threads: int = 1) -> PerftBreakdown:
    """Perft for each first move, with a checksum of the leaves' keys and scores.

    `game`, `depth` and `threads` are as in `perft`. It plays the last ply, so it is several times
    slower.
    """
    return _breakdown(game, depth, threads, bulk=False, checksum=True)
