"""How ExpertBot chooses. The settings were found by experiment; docs/search.md has the results."""

from __future__ import annotations

from kozyr import _native
from kozyr._build import kernels
from kozyr._durak import DurakView
from kozyr._sampling import PLAYERS, TUNED, Budget, seat_players
from kozyr._solver import Solver, new_searcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._moves import Move
    from kozyr._view import View

_NODES_PER_ITERATION = 25  # The solver visits about this many in the time of one rollout.
_SOLVER_SHARE = 0.7
X = dict(rival="tuned", solve=0, solver=True)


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


def _best_by_halving(view: View, moves: list[Move], budget: Budget, seed: int) -> Move:
    """Try all moves on the same samples, and drop the worse half round by round."""
    tuned = TUNED[view.rules.name]
    players = seat_players(view, tuned, PLAYERS.get(X["rival"], tuned))
    searcher, cancel = new_searcher(16), _native.Cancel()
    totals = dict.fromkeys(moves, 0)
    rounds = (len(moves) - 1).bit_length()
    sampled = 0
    for rounds_left in range(rounds, 0, -1):
        done, tallies = kernels.search(
            view, players, searcher, cancel, seed=seed, first=sampled, moves=moves,
            iterations=max(budget.iterations // rounds // len(moves), 1),
            seconds=budget.seconds_left() / rounds_left, solve_cards=X["solve"],
        )  # fmt: skip
        sampled += done
        for move, (_, gain) in zip(moves, tallies, strict=True):
            totals[move] += gain
        moves = sorted(moves, key=totals.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
    return moves[0]


def expert_move(view: View, moves: list[Move], budget: Budget, seed: int) -> Move:
    if X["solver"] and _is_open_endgame(view):
        moves = _sound_moves(view, moves, budget)
    return _best_by_halving(view, moves, budget, seed)
