"""PUCT with the caller's own evaluator."""

from __future__ import annotations

from math import nan
from threading import Lock

from kozyr import _native
from kozyr._base.arguments import brief, expect, initialise_once, number_in, positive_real
from kozyr._base.errors import KozyrError
from kozyr._base.value import public
from kozyr._engine.cpu import kernels
from kozyr._engine.features import feature_layout
from kozyr._engine.game import Game
from kozyr._search.batch import MAX_BATCH, Batch
from kozyr._search.sampler import core_of, expect_callback
from kozyr._search.sampling import Budget, MoveStats, SearchResult
from kozyr._search.solver import table_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, NoReturn, TypeAlias

    from kozyr._engine.callback import Callback
    from kozyr._search.sampler import Seen

    Array: TypeAlias = Any
    Root = Game | Seen
    Evaluator = Callable[[Array, Array], tuple[Array, Array]]


MAX_LEAVES = 2**16


@public
class TreeSearch:
    """A tree for each root, kept in the core, whose leaves are judged by the caller in batches.

    A root is a view, a tracker or a sampler, which is searched on fresh samples; or a game, with
    its cards open. `roots` is one, a list, or a `Batch`, whose games are searched from each mover's
    view unless `open_cards`. Each gets `simulations`. A share `noise` of a root's priors comes from
    a Dirichlet distribution. `exploration` is on a scale where the values seen span 1.
    """

    def __init__(
        self,
        roots: Root | Sequence[Root] | Batch,
        simulations: int = 800,
        *,
        leaves: int = 256,
        seed: int | None = None,
        exploration: float = 1.25,
        noise: float = 0.0,
        noise_alpha: float = 0.3,
        open_cards: bool = False,
        memory_mb: float = 64,
    ) -> None:
        expect(open_cards, bool, "open_cards", "True or False")
        if noise != 0 and positive_real(noise, "noise") > 1:
            raise KozyrError(f"noise must be from 0 to 1, not {brief(noise)}")
        settings = (
            open_cards,
            number_in(simulations, "simulations", 1, 2**24),
            leaves := number_in(leaves, "leaves", 1, MAX_LEAVES),
            _native.checked_seed(seed),
            positive_real(exploration, "exploration"),
            noise,
            min(max(positive_real(noise_alpha, "noise_alpha"), 1e-2), 1e6),
            table_bytes(memory_mb, "memory_mb"),
        )
        if isinstance(roots, Batch):
            rules, count = roots.rules, len(roots)
            trees = roots._alone(kernels.Trees, rules, roots._games, *settings)
        else:
            states, cores = _read_roots(roots)
            rules, count = states[0].rules, len(states)
            trees = kernels.Trees(rules, cores, *settings)
        initialise_once(self)
        self._rules, self._count, self._leaves, self._trees = rules, count, leaves, trees
        self._lock = Lock()

    def __len__(self) -> int:
        return self._count

    def _alone(self, action: Callable[..., Any], *arguments: object) -> Any:
        if not self._lock.acquire(blocking=False):
            raise KozyrError("this search is already at work: give each thread its own")
        try:
            return action(*arguments)
        finally:
            self._lock.release()

    def select(
        self,
        *,
        observations: Array = None,
        masks: Array = None,
        turns: Array = None,
        hands: Array = None,
    ) -> int:
        """Fill the first rows of the arrays with leaves, and count them. 0 means that all is done.

        Each array has `leaves` rows, as in a `Batch`, and shows what the leaf's mover sees. `hands`
        (uint64; `rules.players` wide) has every hand's mask, the mover's first. Leaves that were
        selected earlier and never backed up are given up.
        """
        count: int = self._alone(self._trees.select, observations, masks, turns, hands)
        return count

    def back_up(self, priors: Array, values: Array) -> None:
        """Judge the selected leaves, a row for each. If it raises, nothing has changed.

        `priors` (floats; `rules.num_actions` wide) is read at the legal moves alone, and need not
        sum to 1. `values` (floats; `rules.players` wide) has the returns, the mover's first.
        """
        self._alone(self._trees.back_up, priors, values)

    def run(self, evaluator: Evaluator | Callback, *, seconds: float | None = None) -> None:
        """Search until the simulations or the seconds are spent. It can be run again.

        `evaluator(observations, masks)` gets memoryviews, which `numpy.asarray` wraps without a
        copy, and returns the priors and the values. Or it is a `kozyr_evaluator` in a `Callback`.
        """
        budget = Budget(None, seconds, 1)
        if not callable(evaluator):
            expect_callback(evaluator, "evaluator, unless it is callable,")
            self._alone(self._trees.run, evaluator, budget.seconds_left())
            return
        features, actions = feature_layout(self._rules).size, self._rules.num_actions
        observations = memoryview(bytearray(4 * self._leaves * features)).cast(
            "f", (self._leaves, features)
        )
        masks = memoryview(bytearray(self._leaves * actions)).cast("?", (self._leaves, actions))
        while budget.seconds_left() > 0 and (
            count := self.select(observations=observations, masks=masks)
        ):
            judged = evaluator(observations[:count], masks[:count])
            if not isinstance(judged, (tuple, list)) or len(judged) != 2:
                raise TypeError("an evaluator returns two arrays: the priors and the values")
            self.back_up(*judged)

    def report(self, *, visits: Array = None, values: Array = None) -> None:
        """Fill a row for each root: `visits` (floats; `rules.num_actions` wide) with the visits of
        its moves, and `values` (floats) with its seat's mean return, or NaN if it has none."""
        self._alone(self._trees.report, visits, values)

    def result(self, root: int = 0) -> SearchResult:
        """What has been found for one root. The best move is the most visited."""
        found = self._alone(self._trees.moves_of, number_in(root, "root", 0, self._count - 1))
        if not found:
            raise KozyrError(f"root {root} has no move, or has not been searched yet")
        moves = {
            self._rules.move(move): MoveStats(visits, total / visits if visits else nan)
            for move, visits, total, _ in found
        }
        best = max(found, key=lambda move: move[1:])[0]
        return SearchResult(self._rules.move(best), moves, sum(move[1] for move in found))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a TreeSearch cannot be copied or pickled")


def _read_roots(roots: Any) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    listed = roots if isinstance(roots, (list, tuple)) else [roots]
    if not 0 < len(listed) <= MAX_BATCH:
        raise KozyrError(f"there must be from 1 to {MAX_BATCH} roots")
    pairs = [
        (root._snapshot(),) * 2 if isinstance(root, Game) else core_of(root) for root in listed
    ]
    for state, _ in pairs:
        state._refuse_if_resigned()
    states, cores = zip(*pairs, strict=True)
    return states, cores
