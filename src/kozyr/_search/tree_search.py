"""PUCT with the caller's own evaluator."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from itertools import chain
from math import inf, nan
from numbers import Real
from threading import Lock
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from kozyr import _native
from kozyr._base.arguments import brief, expect, initialise_once, number_in, positive_real
from kozyr._base.errors import KozyrError
from kozyr._base.value import public
from kozyr._model.features import feature_layout
from kozyr._model.game import Game
from kozyr._model.view import View
from kozyr._search.batch import MAX_BATCH, Batch
from kozyr._search.networks import NetworkFile, needed_network
from kozyr._search.sampler import Sampler, Seen, core_of, expect_callback
from kozyr._search.sampling import Budget, MoveStats, SearchResult
from kozyr._search.solver import table_bytes
from kozyr._tracking.tracker import Tracker

if TYPE_CHECKING:
    from kozyr._model.callback import Callback

Array: TypeAlias = Any
Root = Game | Seen
Evaluator = Callable[[Array, Array], tuple[Array, Array]]


MAX_LEAVES = 2**16


@public
class TreeSearch:
    """PUCT, as in AlphaZero. The trees stay in the core, and the caller judges their leaves.

    It runs on one thread, cannot be pickled, and keeps no tree for the next move. It plays for the
    deal, even from a match's tracker.

    Args:
        roots: A view, a tracker, a sampler or a game; a list of those; or a `Batch`. A game is
            searched from its mover's view.
        simulations: How many each root gets. Each plays in a fresh sample of the root.
        leaves: The most in one batch, over all roots. Each batch deepens a tree by about one
            choice, so keep a root's share well below `simulations`.
        seed: With the same settings and answers, it gives the same search.
        exploration: PUCT's constant. Each tree scales the values that it has seen to span 1.
        noise: The share of a root's priors that is Dirichlet noise.
        noise_alpha: The concentration of that noise, which is held within 0.01 to 1e6.
        open_cards: Whether to search games as they lie. Observations still hide the other hands.
        memory_mb: For all the trees, at 32 bytes for each move of each node. When it is full, or
            128 moves below a root, the trees stop growing and go on learning.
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
        expect(noise, Real, "noise", "a number")
        if not 0 <= noise <= 1:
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
            trees = roots._alone(_native.Trees, rules, roots._games, *settings)
        else:
            states, cores = _read_roots(roots, open_cards)
            rules, count = states[0].rules, len(states)
            trees = _native.Trees(rules, cores, *settings)
        initialise_once(self)
        self._rules, self._count, self._leaves, self._trees = rules, count, leaves, trees
        self._lock = Lock()

    def __len__(self) -> int:
        return self._count

    def _alone(self, action: Callable[..., Any], *arguments: object) -> Any:
        if self._lock.locked():
            raise KozyrError("this search is in the middle of another call")
        with self._lock:
            return _native.with_stack(action, *arguments)

    def select(
        self,
        *,
        observations: Array = None,
        masks: Array = None,
        turns: Array = None,
        hands: Array = None,
    ) -> int:
        """Fill the first rows of the arrays with leaves, and count them. 0 means that all is done.

        Each array has `leaves` rows. `observations`, `masks` and `turns` are as in `Batch.observe`.
        `hands` (uint64; `rules.players` wide) has every hand's mask, the mover's first. Leaves that
        were selected earlier and never backed up are given up, and their simulations start again.
        """
        count: int = self._alone(self._trees.select, observations, masks, turns, hands, inf)
        return count

    def back_up(self, priors: Array, values: Array) -> None:
        """Judge the selected leaves, with a row for each. If it raises, nothing has changed.

        Args:
            priors: Weights, not logits, `rules.num_actions` wide. Only those of legal moves are
                read. They need not sum to 1, and if all are 0 the moves count alike.
            values: The expected returns, `rules.players` wide, the mover's first and then round the
                table. They are on the scale of `returns()`, and partners have the same one.
        """
        self._alone(self._back_up, priors, values)

    def _back_up(self, priors: Array, values: Array) -> None:
        self._trees.back_up(
            _packed(priors, "priors", self._rules.num_actions),
            _packed(values, "values", self._rules.players),
        )

    def run(
        self,
        evaluator: Evaluator | Callback | None = None,
        *,
        seconds: float | None = None,
        network: NetworkFile | None = None,
    ) -> None:
        """Search until the simulations or the `seconds` are spent. It can be run again.

        `evaluator(observations, masks)` returns the priors and the values. It gets memoryviews,
        which the next batch overwrites. It may also be a `kozyr_evaluator` in a `Callback`. Without
        one, the leaves are judged by the expert's network, or by the file `network`.
        """
        budget = Budget(None, seconds, 1)
        if evaluator is None:
            weights = needed_network(self._rules, network)
            self._alone(self._trees.run, weights, budget.seconds_left())
        elif network is not None:
            raise KozyrError("give an evaluator or a network, not both")
        elif callable(evaluator):
            self._alone(self._run, evaluator, budget)
        else:
            expect_callback(evaluator, "evaluator, unless it is callable,", "kozyr_evaluator")
            self._alone(self._trees.run, evaluator, budget.seconds_left())

    def _run(self, evaluator: Evaluator, budget: Budget) -> None:
        features, actions = feature_layout(self._rules).size, self._rules.num_actions
        observations = memoryview(bytearray(4 * self._leaves * features)).cast(
            "f", (self._leaves, features)
        )
        masks = memoryview(bytearray(self._leaves * actions)).cast("?", (self._leaves, actions))
        while (seconds := budget.seconds_left()) > 0 and (
            count := self._trees.select(observations, masks, None, None, seconds)
        ):
            judged = evaluator(observations[:count], masks[:count])
            if not isinstance(judged, (tuple, list)) or len(judged) != 2:
                raise TypeError("an evaluator returns two arrays: the priors and the values")
            self._back_up(*judged)

    def report(self, *, visits: Array = None, values: Array = None) -> None:
        """Fill a row for each root: `visits` (floats; `rules.num_actions` wide) with the visits of
        its moves, and `values` (floats) with its seat's mean return, or NaN if it has none."""
        self._alone(self._trees.report, visits, values)

    def result(self, root: int = 0) -> SearchResult:
        """What has been found for the `root` of that index. The best move is the most visited."""
        found = self._alone(self._trees.moves_of, number_in(root, "root", 0, self._count - 1))
        iterations = sum(move[1] for move in found)
        if not iterations:
            raise KozyrError(f"root {root} has no move, or has not been searched yet")
        moves = {
            self._rules.move(move): MoveStats(visits, total / visits if visits else nan)
            for move, visits, total, _ in found
        }
        best = max(found, key=lambda move: move[1:])[0]
        return SearchResult(self._rules.move(best), moves, iterations)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a TreeSearch cannot be copied or pickled")


def _packed(rows: Array, name: str, width: int) -> Array:
    if not isinstance(rows, (list, tuple)):
        return rows
    try:
        if rows and all(len(row) == width for row in rows):
            flat = memoryview(array("d", chain.from_iterable(rows)))
            return flat.cast("B").cast("d", (len(rows), width))
    except (TypeError, OverflowError):
        pass
    raise KozyrError(f"{name} must have a row of {width} numbers for each leaf")


def _read_root(root: Any, open_cards: bool) -> tuple[Any, Any]:
    if isinstance(root, Game):
        game = root._snapshot()
        game._refuse_if_closed()
        return (game if open_cards else game.view(game.turn),) * 2
    expect(root, (View, Tracker, Sampler), "a root", "a game, a view, a tracker or a sampler")
    if open_cards:
        raise KozyrError(f"open_cards needs games, and a {type(root).__name__} hides cards")
    view, core = core_of(root)
    view._refuse_if_closed()
    return view, core


def _read_roots(roots: Any, open_cards: bool) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    listed = roots if isinstance(roots, (list, tuple)) else [roots]
    if not 0 < len(listed) <= MAX_BATCH:
        raise KozyrError(f"there must be from 1 to {MAX_BATCH} roots")
    states, cores = zip(*(_read_root(root, open_cards) for root in listed), strict=True)
    return states, cores
