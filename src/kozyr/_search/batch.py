"""Many games stepped at once."""

from __future__ import annotations

from threading import RLock
from typing import TYPE_CHECKING, NoReturn

from kozyr import _native
from kozyr._base.arguments import brief, expect, initialise_once, number_in
from kozyr._base.errors import KozyrError, PositionError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.value import public
from kozyr._engine.cpu import kernels
from kozyr._engine.game import Game
from kozyr._engine.rules import Rules, expect_rules
from kozyr._search.threads import share, thread_count

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias, TypeVar

    Result = TypeVar("Result")
    Array: TypeAlias = Any  # Anything with the buffer protocol, which has no type before 3.12.

MAX_BATCH = 2**24
_LOOK, _STEP, _DEAL = range(3)


@public
class Batch:
    """Games in one contiguous block, stepped without the GIL into the caller's arrays.

    A finished game stands still, and its action is ignored, until it is reset. With `auto_reset`
    it is dealt again in the step that ends it: `returns` and `done` then give its result, and
    the other arrays the new deal.

    With a `seat`, the caller plays that seat alone, and the others are played in the core by
    `rivals`, which is `"random"` or `"greedy"`.

    Calls from several threads take turns.
    """

    def __init__(
        self,
        rules: Rules,
        size: int,
        *,
        seed: int | None = None,
        auto_reset: bool = False,
        seat: int | None = None,
        rivals: str = "random",
        threads: int = 1,
    ) -> None:
        expect_rules(rules)
        expect(auto_reset, bool, "auto_reset", "True or False")
        if rivals not in ("random", "greedy"):
            raise KozyrError(f"rivals must be 'random' or 'greedy', not {brief(rivals)}")
        if seat is not None:
            seat = number_in(seat, "seat", 0, rules.players - 1, PositionError)
        size, threads = number_in(size, "size", 1, MAX_BATCH), thread_count(threads)
        stream = _native.checked_seed(seed)
        games = kernels.Games(rules, size, stream, auto_reset, seat, rivals == "greedy")
        initialise_once(self)
        self._rules, self._size, self._threads = rules, size, min(threads, size)
        self._games, self._lock, self._busy = games, RLock(), False

    @property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self._rules

    @property
    def nbytes(self) -> int:
        """The memory that the games take."""
        return self._games.nbytes

    def __len__(self) -> int:
        return self._size

    def _alone(self, action: Callable[..., Result], *arguments: object) -> Result:
        """Other threads wait. This one, in a signal handler, cannot, so it is refused."""
        with self._lock:
            if self._busy:
                raise KozyrError("this batch is in the middle of another call")
            try:
                self._busy = True
                return action(*arguments)
            finally:
                self._busy = False

    def _run(self, work: int, loans: object, seed: int | None = None) -> None:
        games, size, threads = self._games, self._size, self._threads
        if work == _STEP and (refused := games.check(loans)):
            self._refuse(*refused)
        parts = [(size * n // threads, size * (n + 1) // threads) for n in range(threads)]
        try:
            if seed is not None:
                games.reseed(seed)
            if threads > 1:
                share(lambda *_: games.run(work, loans, parts), range(threads), threads)
        finally:
            games.run(work, loans, parts)  # Even after Ctrl-C, so that no step is left half done.

    def observe(
        self,
        *,
        masks: Array = None,
        observations: Array = None,
        turns: Array = None,
        returns: Array = None,
        done: Array = None,
    ) -> None:
        """Fill the arrays that are given. Each has a row for each game.

        `masks` (bool, int8 or uint8; `rules.num_actions` wide) marks the legal moves of the seat
        on turn, and `observations` (float32; `feature_layout(rules).size` wide) has that seat's
        features. `turns` (signed integers) is the seat, or -1 in a finished game. `returns`
        (floats; `rules.players` wide) is zero unless `done` (bool, int8 or uint8).
        """
        loans = self._games.lend(None, masks, observations, turns, returns, done, None)
        self._alone(self._run, _LOOK, loans)

    def step(
        self,
        actions: Array,
        *,
        masks: Array = None,
        observations: Array = None,
        turns: Array = None,
        returns: Array = None,
        done: Array = None,
    ) -> None:
        """Play an action id in each game, then `observe`. If any is illegal, no game changes."""
        loans = self._games.lend(actions, masks, observations, turns, returns, done, None)
        self._alone(self._run, _STEP, loans)

    def _refuse(self, slot: int, action: int) -> NoReturn:
        game = self._game(slot)
        verdict, seat = game._check(action, None)
        error: IllegalMoveError = game._refusal(verdict, action, seat)
        error.args = (f"slot {slot}: {error}",)
        error.slot = slot
        raise error

    def reset(self, where: Array = None, *, seed: int | None = None) -> None:
        """Deal every game again, or those flagged in `where`. A `seed` restarts all the streams."""
        stream = None if seed is None else _native.checked_seed(seed)
        loans = self._games.lend(None, None, None, None, None, None, where)
        self._alone(self._run, _DEAL, loans, stream)

    def _game(self, slot: int) -> Game:
        game = self._rules._game_type(self._rules, seed=0)
        self._games.copy_into(game, slot)
        return game

    def game(self, slot: int) -> Game:
        """A copy of one slot's position, with every card in sight and without a history."""
        return self._alone(self._game, number_in(slot, "slot", 0, self._size - 1))

    def __repr__(self) -> str:
        return f"<Batch of {self._size}: {self._rules}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Batch cannot be copied or pickled: make another from its seed")
