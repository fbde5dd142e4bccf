"""How ExpertBot chooses. The settings were found by experiment; docs/search.md has the results."""

from __future__ import annotations

from kozyr import _native
from kozyr._build import kernels
from kozyr._durak import DurakView
from kozyr._rules import DostKazigiRules
from kozyr._sampling import TUNED, Budget
from kozyr._solver import Solver, new_searcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._moves import Move
    from kozyr._rules import Rules
    from kozyr._view import View

_NODES_PER_ITERATION = 25  # The solver visits about this many in the time of one rollout.
_SOLVER_SHARE = 0.5
# In how many samples of 256 the rivals are imagined to play greedily, and not to search. In
# Durak that costs nothing against strong rivals; in Dost Kazığı, more of it does.
SIMPLE_ODDS = {"durak": 256, "pisti": 256, "dost-kazigi": 112}


def win_bonus(rules: Rules) -> int:
    """At a Dost Kazığı table of three or four, coming first counts for more than its points."""
    if not isinstance(rules, DostKazigiRules) or len(rules.sides) == 2:
        return 0
    return int(sum(rules.options()["penalties"].by_card)) * (len(rules.sides) - 1) // 4


def _is_open_endgame(view: View) -> bool:
    """Two-sided Durak in which every unseen card must be in one hand."""
    if not isinstance(view, DurakView) or len(view.rules.sides) != 2 or view.seat != view.turn:
        return False
    hidden = [
        size - len(view.exposed(seat))
        for seat, size in enumerate(view.hand_sizes)
        if seat != view.seat
    ]
    return len(view.unseen) in hidden


def _sound_moves(view: View, moves: list[Move], budget: Budget) -> list[Move]:
    """A winning move, or the drawing ones. In a lost or unsolved position, all of them."""
    game, solver = view.sample(0), Solver(16)
    nodes = int(budget.iterations * _NODES_PER_ITERATION * _SOLVER_SHARE) + 1
    solution = solver.solve(game, max_nodes=nodes, max_seconds=budget.seconds * _SOLVER_SHARE)
    if solution.bounds[0] > 0 or (solution.bounds[0] == 0 and not solution.exact):
        return [solution.best_move]
    if solution.bounds[0] < 0:
        return moves
    seconds = max(budget.seconds_left() / 2, 1e-9)
    values = solver.solve(game, all_moves=True, max_nodes=nodes, max_seconds=seconds).move_values
    return [move for move, value in (values or {}).items() if value == 0] or [solution.best_move]


def _visits(view: View, budget: Budget, seed: int) -> dict[Move, tuple[int, int]]:
    """Plan several moves ahead by ISMCTS, with the tuned player finishing each sample."""
    _, tallies = kernels.search(
        view, TUNED[view.rules.name], new_searcher(1), _native.Cancel(),
        seed=seed, first=0, iterations=budget.iterations, seconds=budget.seconds_left(),
        win_bonus=win_bonus(view.rules), tree_bytes=2**24, exploration=1.0,
        simple_odds=SIMPLE_ODDS[view.rules.name],
    )  # fmt: skip
    return dict(zip(view.legal_moves(), tallies, strict=True))


def expert_shares(view: View, moves: list[Move], budget: Budget, seed: int) -> dict[Move, float]:
    """The moves worth playing, best first, each with its share of the search."""
    if _is_open_endgame(view):
        moves = _sound_moves(view, moves, budget)
    if len(moves) == 1:
        return {moves[0]: 1.0}
    tallies = _visits(view, budget, seed)
    total = sum(tallies[move][0] for move in moves) or 1
    ranked = sorted(moves, key=tallies.__getitem__, reverse=True)
    return {move: tallies[move][0] / total for move in ranked}
