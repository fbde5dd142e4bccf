"""The exact solver."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.arguments import brief, expect, number_in, positive_real
from kozyr._base.errors import KozyrError, RulesError
from kozyr._base.value import Value, public
from kozyr._language.phrases import phrase
from kozyr._model.game import Game
from kozyr._search.threads import thread_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._model.moves import Move

MAX_TABLE_MB = 65536
FOREVER = 1e18


def table_bytes(megabytes: float, name: str) -> float:
    size = positive_real(megabytes, name)
    if size > MAX_TABLE_MB:
        raise KozyrError(f"{name} may be at most {MAX_TABLE_MB}, not {brief(megabytes)}")
    return size * 2**20


@public
class Solution(Value):
    """What `solve` found. Values are the returns of the seat on turn.

    Attributes:
        value: The value under best play. Unless it is `exact`, it is a guess between the `bounds`.
        best_move: A move that keeps the value, or the best so far. It need not be the quickest.
        line: Best play by both sides. It stops early if the budget ends, at a draw by repetition,
            or after looking at 1,024 positions.
        move_values: With `all_moves`, the value of each move that was finished.
        exact: False if the budget ran out, or if a line had more than 32,768 choices.
        bounds: The least and the most that the value can be.
        nodes: How many moves were tried. Some forced ones are not counted.
    """

    value: float
    best_move: Move
    line: list[Move]
    move_values: dict[Move, float] | None
    bounds: tuple[float, float]
    nodes: int
    exact: bool


@public
class Solver:
    """Solves positions with all cards open, and keeps what it learns between calls.

    Its table serves any games and rules, and grows from 16 KB to at most `table_mb` megabytes. It
    refuses a second call while it is busy, so give each thread its own.
    """

    def __init__(self, table_mb: float = 64) -> None:
        self._searcher = _native.Searcher(table_bytes(table_mb, "table_mb"))
        self._table_mb = table_mb

    @property
    def table_bytes(self) -> int:
        """How large the table has grown."""
        return self._searcher.table_bytes

    def clear(self) -> None:
        """Forget everything, and give the table's memory back."""
        self._searcher.clear()

    def solve(
        self,
        game: Game,
        *,
        all_moves: bool = False,
        max_nodes: int | None = None,
        max_seconds: float | None = None,
        threads: int = 1,
    ) -> Solution:
        """The value of a game under best play, with the best move and line.

        In Durak a win must come before a stalemate, under the game's own limit and count. In free
        order only the seat on turn moves.

        Args:
            game: A game with two sides: two players, or teams.
            all_moves: Whether to find the value of every legal move.
            max_nodes: The most moves to try.
            max_seconds: The most time to take.
            threads: More give the same values, but perhaps other best moves. They pay on positions
                that take a second or more.
        """
        expect(game, Game, "game", "a game with all its cards (sample a view first)")
        nodes = 2**63 if max_nodes is None else number_in(max_nodes, "max_nodes", 1, 2**63)
        seconds = FOREVER if max_seconds is None else positive_real(max_seconds, "max_seconds")
        workers = thread_count(threads)
        game._refuse_if_closed()
        game = game.copy()
        rules = game.rules
        if rules.players != 2 and not rules.teams:
            raise RulesError(phrase("position.two_sides", rules=str(rules), players=rules.players))
        if game.is_over():
            raise KozyrError(phrase("position.solved"))
        lower, upper, line, gains, nodes = _native.with_stack(
            self._searcher.solve, game, all_moves, nodes, seconds, workers
        )
        moves = rules._move_type._table.moves
        exact = lower == upper and (not all_moves or len(gains) == len(game.legal_moves()))
        bounds = tuple(b * float("inf") if abs(b) >= 32000 else float(b) for b in (lower, upper))
        values = {moves[move]: float(gain) for move, gain in gains.items()} if all_moves else None
        best_line = [moves[move] for move in line]
        value = float(min(max(0, lower), upper))
        return Solution(value, best_line[0], best_line, values, bounds, nodes, exact)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._table_mb,)


@public
def solve(
    game: Game,
    *,
    all_moves: bool = False,
    max_nodes: int | None = None,
    max_seconds: float | None = None,
    threads: int = 1,
) -> Solution:
    """Solve a `game` with all cards open, using a fresh `Solver`.

    `all_moves`, `max_nodes`, `max_seconds` and `threads` are as in `Solver.solve`.
    """
    return Solver().solve(
        game, all_moves=all_moves, max_nodes=max_nodes, max_seconds=max_seconds, threads=threads
    )
