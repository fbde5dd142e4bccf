"""Search from a view: information-set MCTS and determinized search."""

from __future__ import annotations

from math import inf, nan
from time import monotonic
from typing import TYPE_CHECKING

from kozyr import _native
from kozyr._base.arguments import brief, expect, number_in, positive_real
from kozyr._base.errors import KozyrError
from kozyr._base.value import Value, public
from kozyr._language.phrases import phrase
from kozyr._model.moves import Move
from kozyr._model.view import View
from kozyr._search.sampler import Seen, core_of, expect_callback, standing_of, view_of
from kozyr._search.solver import FOREVER, table_bytes
from kozyr._search.threads import thread_count

if TYPE_CHECKING:
    from kozyr._model.callback import Callback

Tally = tuple[int, list[tuple[int, int]]]  # Iterations; each move's visits and total gain.

MAX_ITERATIONS = 2**32 - 2
ROLLOUTS = ("random", "greedy", "tuned")


@public
class MoveStats(Value):
    """How many sampled games tried a move (`visits`), and the seat's `mean_return` in them,
    which is NaN if there were none. From a match's tracker, that is the match's return: 1 for a
    sure win, and 0 for an even share of the chances."""

    visits: int
    mean_return: float


@public
class SearchResult(Value):
    """The `best_move`, the statistics of all legal `moves`, and the `iterations` done."""

    best_move: Move
    moves: dict[Move, MoveStats]
    iterations: int


class Budget:
    """Iterations, seconds from now, or whichever ends first."""

    def __init__(self, iterations: int | None, seconds: float | None, default: int) -> None:
        if iterations is None:
            iterations = default if seconds is None else MAX_ITERATIONS
        self.iterations = number_in(iterations, "iterations", 1, MAX_ITERATIONS)
        self.seconds = FOREVER if seconds is None else positive_real(seconds, "seconds")
        self._start = monotonic()

    def seconds_left(self) -> float:
        return self.seconds - (monotonic() - self._start)


def moves_of(view: View) -> list[Move]:
    expect(view, View, "view", "a view, from game.view(seat)")
    moves = view.legal_moves()
    if not moves:
        view._refuse_if_closed()
        if view.is_over():
            raise KozyrError(phrase("position.over"))
        if view.seat is None:
            raise KozyrError("a spectator has no move to make now")
        raise KozyrError(phrase("position.no_move", seat=view.seat))
    return moves


def checked_rollouts(rollouts: str | Callback) -> str | Callback:
    if not isinstance(rollouts, str):
        expect_callback(rollouts, "rollouts, unless it is a string,", "kozyr_policy")
    elif rollouts not in ROLLOUTS:
        raise KozyrError(f"rollouts must be one of {', '.join(ROLLOUTS)}, not {brief(rollouts)}")
    return rollouts


def summary(seen: Seen, tally: Tally, seed: int, *, by_visits: bool) -> SearchResult:
    view = view_of(seen)
    divisor = len(view.rules.sides) - 1

    def mean(gain: int, visits: int) -> float:
        if standing_of(seen) is None:
            return gain / divisor / visits
        return (min(max(gain / visits / _native.WON_MATCH, 0), 1) * (divisor + 1) - 1) / divisor

    stats = {
        move: MoveStats(visits, mean(gain, visits) if visits else nan)
        for move, (visits, gain) in zip(view.legal_moves(), tally[1], strict=True)
    }
    gains = {move: gain for move, (_, gain) in zip(stats, tally[1], strict=True)}
    greedy, allowed = _native.greedy(view), _native.guess(view, seed)

    def merit(move: Move) -> tuple[int, float, bool, int]:
        visits, chance = stats[move].visits, _native.derive_seed(seed, move)
        return visits * by_visits, gains[move] / visits if visits else -inf, move == greedy, chance

    return SearchResult(max((m for m in stats if m in allowed), key=merit), stats, tally[0])


@public
def ismcts(
    view: Seen,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int = 1,
    trees: int | None = None,
    rollouts: str | Callback = "random",
    exploration: float = 1.0,
    memory_mb: float = 64,
) -> SearchResult:
    """Information-set Monte Carlo tree search, for any number of players.

    Args:
        view: A view, a tracker or a sampler of a seat that has a move.
        iterations: How many samples to play, which is 10,000 without a budget.
        seconds: The most time to take.
        seed: With a budget of iterations, it gives the same result for the same number of trees.
        threads: How many threads to use.
        trees: How many independent trees share the budget, by default one for each thread.
        rollouts: Who finishes a game: `"random"`; `"greedy"`, with one move in 16 random;
            `"tuned"`, a quick player that in Dost Kazığı is random; or a `Callback`.
        exploration: The constant of UCB, in standard deviations of the return.
        memory_mb: The room for nodes. When it is full, the trees stop growing.
    """
    budget = Budget(iterations, seconds, 10_000)
    source = core_of(view)[1]
    moves_of(view_of(view))
    workers = thread_count(threads)
    forest = workers if trees is None else number_in(trees, "trees", 1, 1024)
    player, stream = checked_rollouts(rollouts), _native.checked_seed(seed)
    room = int(min(max(table_bytes(memory_mb, "memory_mb") / forest, 32768), 2**32 - 1))
    reach = positive_real(exploration, "exploration")
    tally = _native.with_stack(
        _native.search, source, player, seed=stream, iterations=budget.iterations, count=forest,
        seconds=budget.seconds_left(), threads=workers, tree_bytes=room, exploration=reach,
        standing=standing_of(view),
    )  # fmt: skip
    return summary(view, tally, stream, by_visits=True)


@public
def pimc(
    view: Seen,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int = 1,
    rollouts: str | Callback = "greedy",
    solve_cards: int | None = None,
    memory_mb: float = 64,
) -> SearchResult:
    """Determinized search, in which each iteration samples the hidden cards and tries every move.

    Args:
        view: A view, a tracker or a sampler of a seat that has a move.
        iterations: How many samples to take, which is 200 without a budget.
        seconds: The most time to take.
        seed: With a budget of iterations, it gives the same result for any number of threads.
        threads: How many threads to use.
        rollouts: Who plays on in a sample, as in `ismcts`.
        solve_cards: With two sides, the solver takes over once so few cards are unplayed. 0 gives
            flat Monte Carlo.
        memory_mb: The room for the solver's tables.
    """
    budget = Budget(iterations, seconds, 200)
    source = core_of(view)[1]
    moves_of(view_of(view))
    workers = thread_count(threads)
    player, stream = checked_rollouts(rollouts), _native.checked_seed(seed)
    room = table_bytes(memory_mb, "memory_mb") / workers
    horizon = None if solve_cards is None else number_in(solve_cards, "solve_cards", 0, 52)
    tally = _native.with_stack(
        _native.search, source, player, seed=stream, iterations=budget.iterations, count=workers,
        seconds=budget.seconds_left(), threads=workers, solve_cards=horizon, table_bytes=room,
        standing=standing_of(view),
    )  # fmt: skip
    return summary(view, tally, stream, by_visits=False)
