"""Many games stepped at once."""

from __future__ import annotations

from array import array
from functools import partial
from numbers import Integral
from threading import RLock
from typing import TYPE_CHECKING, NoReturn

from kozyr import _native
from kozyr._base.arguments import brief, expect, initialise_once, number_in
from kozyr._base.errors import KozyrError, PositionError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.value import public
from kozyr._engine.cpu import kernels
from kozyr._engine.game import Game
from kozyr._engine.position_text import from_text
from kozyr._engine.rules import Rules, expect_rules
from kozyr._search.sampler import core_of
from kozyr._search.sampling import checked_rollouts
from kozyr._search.threads import share, thread_count

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias, TypeVar

    from kozyr._engine.callback import Callback
    from kozyr._search.sampler import Seen

    Result = TypeVar("Result")
    Array: TypeAlias = Any  # Anything with the buffer protocol, which has no type before 3.12.

MAX_BATCH = 2**24
_BUSY = "this batch is in the middle of another call"
_LOOK, _STEP, _DEAL, _FILL, _FINISH = range(5)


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
        self._settings: dict[str, Any] = {
            "auto_reset": auto_reset,
            "seat": seat,
            "rivals": rivals,
            "threads": threads,
        }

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
                raise KozyrError(_BUSY)
            try:
                self._busy = True
                return action(*arguments)
            finally:
                self._busy = False

    def _run(self, work: int, order: object, seed: int | None = None) -> None:
        games, size, threads = self._games, self._size, self._threads
        if work == _STEP and (refused := games.check(order)):
            self._refuse(*refused)
        parts = [(size * n // threads, size * (n + 1) // threads) for n in range(threads)]
        try:
            if seed is not None:
                games.reseed(seed)
            if threads > 1:
                share(lambda *_: games.run(order, parts), range(threads), threads)
        finally:
            games.run(order, parts)  # Even after Ctrl-C, so that no step is left half done.

    def observe(
        self,
        *,
        masks: Array = None,
        observations: Array = None,
        turns: Array = None,
        returns: Array = None,
        done: Array = None,
        seats: Array = None,
    ) -> None:
        """Fill the arrays that are given. Each has a row for each game.

        `masks` (bool, int8 or uint8; `rules.num_actions` wide) marks the legal moves of the seat
        on turn, and `observations` (float32 or uint8; `feature_layout(rules).size` wide) has that
        seat's features, or those of `seats`: one for all, or an array in which -1 is a spectator.
        `turns` (signed integers) is the seat, or -1 in a finished game. `returns`
        (floats; `rules.players` wide) is zero unless `done` (bool, int8 or uint8).
        """
        order = self._games.order(
            _LOOK,
            masks=masks,
            observations=observations,
            turns=turns,
            returns=returns,
            done=done,
            seats=self._seats(seats),
        )
        self._alone(self._run, _LOOK, order)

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
        order = self._games.order(
            _STEP,
            actions=actions,
            masks=masks,
            observations=observations,
            turns=turns,
            returns=returns,
            done=done,
        )
        self._alone(self._run, _STEP, order)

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
        order = self._games.order(_DEAL, where=where)
        self._alone(self._run, _DEAL, order, stream)

    def _seats(self, seats: Array) -> Array:
        if not isinstance(seats, Integral):
            return seats
        return array("b", [number_in(seats, "seats", -1, self._rules.players - 1)]) * self._size

    def fill(self, source: Game | Seen, where: Array = None, *, seed: int | None = None) -> None:
        """Put a sample of a view, a tracker or a sampler, or else a copy of a game, in every slot
        or in those flagged in `where`."""
        state, core = (source._snapshot(),) * 2 if isinstance(source, Game) else core_of(source)
        state._refuse_if_resigned()
        order = self._games.order(_FILL, where=where, source=core, seed=_native.checked_seed(seed))
        self._alone(self._run, _FILL, order)

    def finish(
        self, rollouts: str | Callback = "random", where: Array = None, *, seed: int | None = None
    ) -> None:
        """Play out every game, or those flagged in `where`. `observe` then has the returns."""
        order = self._games.order(
            _FINISH,
            where=where,
            rollouts=checked_rollouts(rollouts),
            seed=_native.checked_seed(seed),
        )
        self._alone(self._run, _FINISH, order)

    def _together(self, other: Batch, action: Callable[..., Result], *arguments: object) -> Result:
        """Always in one order, so that two threads cannot each hold one of the two."""
        expect(other, Batch, "the other batch", "a Batch")
        first, second = sorted([self, other], key=id)
        if first is second:
            return self._alone(action, *arguments)
        return first._alone(second._alone, action, *arguments)

    def copy_slots(self, sources: Array, targets: Array, *, origin: Batch | None = None) -> None:
        """Copy the positions in the slots `sources`, of this batch or of `origin`, to `targets`."""
        origin = self if origin is None else origin
        sources, targets = (_indexes(given) for given in (sources, targets))
        self._together(origin, lambda: self._games.copy_slots(origin._games, sources, targets))

    def expand(
        self, into: Batch, where: Array = None, *, parents: Array = None, actions: Array = None
    ) -> int:
        """Put the position after each legal move of each game in the first slots of another batch,
        and count them. `parents` and `actions`, as long as it, get each one's slot and move."""
        if into is self:
            raise KozyrError("a batch cannot be expanded into itself")
        count: int = self._together(
            into, lambda: self._games.expand(into._games, where, parents, actions)
        )
        return count

    def __setitem__(self, slot: int, game: Game) -> None:
        """Put a copy of a game's position in a slot."""
        if type(slot) is not int or not 0 <= slot < self._size:
            slot = number_in(slot, "slot", 0, self._size - 1)
        with self._lock:
            if self._busy:
                raise KozyrError(_BUSY)
            self._games.copy_from(game, slot)

    def _game(self, slot: int) -> Game:
        game = self._rules._game_type(self._rules, seed=0)
        self._games.copy_into(game, slot)
        return game

    def game(self, slot: int) -> Game:
        """A copy of one slot's position, with every card in sight and without a history."""
        return self._alone(self._game, number_in(slot, "slot", 0, self._size - 1))

    def __repr__(self) -> str:
        return f"<Batch of {self._size}: {self._rules}>"

    def _state(self) -> tuple[int, list[tuple[Any, ...]]]:
        slots = range(self._size)
        return self._games.seed, [
            (self._game(n).to_text(), *self._games.slot_state(n)) for n in slots
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(type(self), seed=0, **self._settings)
        return make, (self._rules, self._size), self._alone(self._state)

    def __setstate__(self, state: tuple[int, list[tuple[Any, ...]]]) -> None:
        match state:
            case (int(seed), list(slots)) if len(slots) == self._size:
                games = self._games
                self._alone(games.reseed, _native.checked_seed(seed))
                for slot, (line, deals, gains) in enumerate(slots):
                    self[slot] = from_text(line)
                    self._alone(games.restore_slot, slot, deals, gains)
            case _:
                raise TypeError("a pickled Batch must be its seed and its slots")


def _indexes(given: Array) -> Array:
    if not isinstance(given, (list, tuple, range)):
        return given
    if len(given[: MAX_BATCH + 1]) > MAX_BATCH:
        raise KozyrError(f"at most {MAX_BATCH} slots can be copied at once")
    return array("q", [number_in(slot, "a slot", 0, MAX_BATCH) for slot in given])
