"""Computer players. A bot is any callable from a view to a move.

Where kozyr calls a bot, one whose `uses_history` is true gets a tracker in place of the view.

Unless it is on a clock, a seeded bot's move depends on its seed and the view alone. Without
a seed, it draws fresh randomness for every move.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from kozyr import _native
from kozyr._base.arguments import expect, number_in, positive_real
from kozyr._base.errors import KozyrError
from kozyr._model.moves import Move
from kozyr._model.rules import Rules
from kozyr._model.view import View
from kozyr._search.expert import consult, expert_budget
from kozyr._search.networks import NetworkFile, network_for, read_network
from kozyr._search.sampler import Seen, view_of
from kozyr._search.sampling import Budget, checked_rollouts, ismcts, moves_of, pimc
from kozyr._search.threads import thread_count
from kozyr._tracking.tracker import Tracker

if TYPE_CHECKING:
    from kozyr._model.callback import Callback

__all__ = ["EngineBot", "ExpertBot", "GreedyBot", "IsmctsBot", "PimcBot", "RandomBot"]


class _Bot:
    uses_history = False

    def __init_subclass__(cls) -> None:
        """A subclass was written for views, unless it says otherwise."""
        said = next(base for base in cls.__mro__ if "uses_history" in vars(base))
        if said.__module__ == __name__ != cls.__module__:
            cls.uses_history = False

    def __init__(self, *, seed: int | None = None) -> None:
        self._seed = None if seed is None else _native.checked_seed(seed)

    def __call__(self, view: Seen) -> Move:
        """The move for the seat, which must have one."""
        source, view = view, view_of(view)
        moves = moves_of(view)
        if len(moves) == 1:
            return moves[0]
        return self._choose(source, moves, self._seed_for(view, _native.checked_seed(self._seed)))

    def _seed_for(self, view: View, seed: int) -> int:
        """One seed gives unrelated chances in different positions."""
        return _native.seed_for(view, seed)

    def _choose(self, view: Seen, moves: list[Move], seed: int) -> Move:
        raise NotImplementedError

    def __repr__(self) -> str:
        settings = (
            f"{k[1:]}=<{len(v)} bytes>" if isinstance(v, bytes) else f"{k[1:]}={v!r}"
            for k, v in vars(self).items()
            if v is not None
        )
        return f"{type(self).__name__}({', '.join(settings)})"


class RandomBot(_Bot):
    """Plays a uniformly random legal move. A `seed` makes its moves repeatable."""

    def _choose(self, view: Seen, moves: list[Move], seed: int) -> Move:
        return moves[seed * len(moves) >> 64]


class GreedyBot(_Bot):
    """A simple player that looks no further than the present move. It has no use for its `seed`.

    In Durak it plays its lowest plain card, or else its lowest trump, one at a time. It takes only
    when it must, never transfers, always exchanges, and throws in no trump while there is a stock
    or the defender is taking.

    In Pişti it plays a match, or else a jack on a pile, or else the card that is worth least.

    In Dost Kazığı it hands its own pile to the leading opponent, or else stakes that opponent as
    heavily as it can, or else lays the card that is worth least. Of equal opponents it takes the
    next to play.
    """

    def _choose(self, view: Seen, moves: list[Move], seed: int) -> Move:
        return moves[moves.index(_native.greedy(view_of(view)))]  # type: ignore[arg-type]


class _SearchingBot(_Bot):
    uses_history = True

    def __init__(self, seed: int | None, iterations: int | None, seconds: float | None) -> None:
        super().__init__(seed=seed)
        Budget(iterations, seconds, 1)
        self._iterations = iterations
        self._seconds = seconds


class IsmctsBot(_SearchingBot):
    """Plays the move of `kozyr.ismcts`.

    That explains `seed`, `iterations`, `seconds`, `threads`, `rollouts` and `exploration`.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        iterations: int | None = None,
        seconds: float | None = None,
        threads: int = 1,
        rollouts: str | Callback = "random",
        exploration: float = 1.0,
    ) -> None:
        super().__init__(seed, iterations, seconds)
        self._threads = thread_count(threads)
        self._rollouts = checked_rollouts(rollouts)
        self._exploration = positive_real(exploration, "exploration")

    def _choose(self, view: Seen, moves: list[Move], seed: int) -> Move:
        return ismcts(
            view,
            iterations=self._iterations,
            seconds=self._seconds,
            seed=seed,
            threads=self._threads,
            rollouts=self._rollouts,
            exploration=self._exploration,
        ).best_move


class PimcBot(_SearchingBot):
    """Plays the move of `kozyr.pimc`.

    That explains `seed`, `iterations`, `seconds`, `threads`, `rollouts` and `solve_cards`.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        iterations: int | None = None,
        seconds: float | None = None,
        threads: int = 1,
        rollouts: str | Callback = "greedy",
        solve_cards: int | None = None,
    ) -> None:
        super().__init__(seed, iterations, seconds)
        self._threads = thread_count(threads)
        self._rollouts = checked_rollouts(rollouts)
        if solve_cards is not None:
            number_in(solve_cards, "solve_cards", 0, 52)
        self._solve_cards = solve_cards

    def _choose(self, view: Seen, moves: list[Move], seed: int) -> Move:
        return pimc(
            view,
            iterations=self._iterations,
            seconds=self._seconds,
            seed=seed,
            threads=self._threads,
            rollouts=self._rollouts,
            solve_cards=self._solve_cards,
        ).best_move


class ExpertBot(_SearchingBot):
    """The strongest bot. It may play better in later releases.

    Given a tracker, it infers hands from the play, and given a match's, it plays to win the match.

    Args:
        seed: With a budget of iterations, it makes the bot's moves repeatable.
        iterations: The budget of a move, in units of about one random game. The default, 10,000,
            takes some tens of milliseconds. The search stops sooner once the best move is plain.
        seconds: The most time for a move.
        level: From 1, a beginner, to 5. Only level 5 searches.
        network: A file from kozyr's trainer, or its bytes, to play by.
    """

    _level = _native.TOP_EXPERT_LEVEL  # For the pickles of release 1.0.
    _network: bytes | None = None

    def __init__(
        self,
        *,
        seed: int | None = None,
        iterations: int | None = None,
        seconds: float | None = None,
        level: int = _native.TOP_EXPERT_LEVEL,
        network: NetworkFile | None = None,
    ) -> None:
        super().__init__(seed, iterations, seconds)
        if (level := number_in(level, "level", 1, _native.TOP_EXPERT_LEVEL)) != self._level:
            self._level = level
        if network is not None:
            self._network = read_network(network)

    def _seed_for(self, view: View, seed: int) -> int:
        return seed  # The core does that, for every language.

    def _choose(self, view: Seen, moves: list[Move], seed: int) -> Move:
        budget = expert_budget(self._iterations, self._seconds)
        move = _native.with_stack(consult(view, budget, seed, self._network).move, self._level)
        return view_of(view).rules.move(move)

    def _in_batch(self, rules: Rules) -> _native.Rivals:
        if self._seconds is not None:
            raise KozyrError("an expert in a batch needs a budget of iterations, not of seconds")
        iterations = expert_budget(self._iterations, None).iterations
        return _native.Rivals(rules, network_for(rules, self._network), self._level, iterations)


class EngineBot:
    """Plays the moves of another program, which docs/topics/engines.md describes.

    `command` is the program and its arguments. It is started on first use, once for each seat that
    it plays, and stopped by `close` or when the bot is no longer used. It is told to take `seconds`
    for a move. If it takes `timeout` seconds more, or fails in any other way, it is killed
    and a `KozyrError` is raised. The next move then starts it afresh.
    """

    uses_history = True
    _command: list[str]
    _seconds: float | None
    _timeout: float

    def __init__(
        self,
        command: Sequence[str | os.PathLike[str]],
        *,
        seconds: float | None = None,
        timeout: float = 10,
    ) -> None:
        expect(command, (list, tuple), "command", "a list of the program and its arguments")
        if not command:
            raise KozyrError("command must name a program")
        self.__setstate__({
            "_command": [*map(os.fsdecode, command)],
            "_seconds": None if seconds is None else positive_real(seconds, "seconds"),
            "_timeout": positive_real(timeout, "timeout"),
        })  # fmt: skip

    def __call__(self, view: Seen) -> Move:
        """The move for the seat, which must have one."""
        moves_of(view_of(view))
        tracker = view if isinstance(view, Tracker) else Tracker.from_view(view_of(view))
        return self._sessions.move(tracker, self._seconds, self._timeout)

    def close(self) -> None:
        """End the program's input, and kill it if it has not exited a second later."""
        self._sessions.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_sessions"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        from kozyr._engines.session import Sessions

        vars(self).update(state)
        self._sessions = Sessions(self._command)

    @property
    def __name__(self) -> str:
        """For tables and records. Options are left out, since they may hold a password."""
        program, *rest = self._command
        script = [word for word in rest[:1] if os.path.isfile(word)]
        return " ".join(map(os.path.basename, [program, *script]))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._command!r}, seconds={self._seconds})"
