"""Many games stepped at once."""

from __future__ import annotations

from threading import Lock
from typing import TYPE_CHECKING, NoReturn

from kozyr import _native
from kozyr._arguments import brief, expect, number_in
from kozyr._build import kernels
from kozyr._errors import IllegalMoveError, KozyrError, PositionError
from kozyr._game import Game
from kozyr._rules import Rules
from kozyr._threads import share, thread_count
from kozyr._value import public

if TYPE_CHECKING:
    from typing import Any, TypeAlias

    Array: TypeAlias = Any  # Anything with the buffer protocol, which has no type before 3.12.

MAX_BATCH = 2**26
_LOOK, _STEP, _DEAL = range(3)


@public
class Batch:
    """Games in one contiguous block, stepped without the GIL into the caller's arrays.

    A finished game stands still, and its action is ignored, until it is reset. With `auto_reset`
    it is dealt again in the step that ends it: `returns` and `done` then give its result, and
    the other arrays the new deal.

    With a `seat`, the caller plays that seat alone, and the others are played in the core by
    `rivals`, which is `"random"` or `"greedy"`.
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
        expect(rules, Rules, "rules", "PistiRules, DurakRules or DostKazigiRules")
        expect(auto_reset, bool, "auto_reset", "True or False")
        if rivals not in ("random", "greedy"):
            raise KozyrError(f"rivals must be 'random' or 'greedy', not {brief(rivals)}")
        if seat is not None:
            seat = number_in(seat, "seat", 0, rules.players - 1, PositionError)
        self._rules = rules
        self._size = number_in(size, "size", 1, MAX_BATCH)
        self._threads = thread_count(threads)
        self._lock = Lock()
        self._games = kernels.Games(
            rules, self._size, _native.checked_seed(seed), auto_reset, seat, rivals == "greedy"
        )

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

    def _run(self, work: int, loans: tuple[object, ...]) -> None:
        size, parts = self._size, self._threads

        def run_part(part: int, cancel: _native.Cancel) -> None:
            self._games.run(work, loans, size * part // parts, size * (part + 1) // parts)

        share(run_part, range(parts), parts)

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
        loans = self._games.lend(masks, observations, turns, returns, done, None)
        with self._lock:
            self._run(_LOOK, loans)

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
        loans = self._games.lend(masks, observations, turns, returns, done, None)
        with self._lock:
            refused = self._games.check(actions)
            if refused is not None:
                self._refuse(*refused)
            self._run(_STEP, loans)

    def _refuse(self, slot: int, action: int) -> NoReturn:
        game = self._game(slot)
        verdict, seat = game._check(action, None)
        error: IllegalMoveError = game._refusal(verdict, action, seat)
        error.args = (f"slot {slot}: {error}",)
        error.slot = slot
        raise error

    def reset(self, where: Array = None, *, seed: int | None = None) -> None:
        """Deal every game again, or those flagged in `where`. A `seed` restarts all the streams."""
        loans = self._games.lend(None, None, None, None, None, where)
        stream = None if seed is None else _native.checked_seed(seed)
        with self._lock:
            if stream is not None:
                self._games.reseed(stream)
            self._run(_DEAL, loans)

    def _game(self, slot: int) -> Game:
        game = self._rules.deal(0)
        self._games.copy_into(game, slot)
        return game

    def game(self, slot: int) -> Game:
        """A copy of one slot's position, with every card in sight and without a history."""
        number = number_in(slot, "slot", 0, self._size - 1)
        with self._lock:
            return self._game(number)

    def __repr__(self) -> str:
        return f"<Batch of {self._size}: {self._rules}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Batch cannot be copied or pickled: make another from its seed")
