"""Many games stepped at once."""

from __future__ import annotations

import copyreg
from array import array
from collections.abc import Callable
from copy import deepcopy
from numbers import Integral
from threading import RLock, local
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeAlias, TypeVar, cast, get_args

from kozyr import _native
from kozyr._base.arguments import brief, expect, initialise_once, number_in
from kozyr._base.errors import KozyrError, PositionError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.value import public
from kozyr._model.game import Game
from kozyr._model.rules import Rules, expect_rules
from kozyr._search.batch_slots import game_in, restore_slots
from kozyr._search.networks import NetworkFile, needed_network
from kozyr._search.sampler import Sampler, Seen, core_of, tracker_of
from kozyr._search.sampling import checked_rollouts
from kozyr._search.threads import thread_count

if TYPE_CHECKING:
    from kozyr._model.callback import Callback
    from kozyr.bots import ExpertBot

Result = TypeVar("Result")
Array: TypeAlias = Any  # Anything with the buffer protocol, which has no type before 3.12.

MAX_BATCH = 2**24
_BUSY = "this batch is in the middle of another call"
_THIS_THREAD = local()
_LOOK, _STEP, _DEAL, _FILL, _FINISH = range(5)
_UNPICKLED = {"_initialised", "_rules", "_size", "_threads", "_lock", "_settings"}


@public
class Batch(_native.BatchCore):
    """Many games in one block of memory, stepped without the GIL into the caller's arrays.

    An array is NumPy's, a PyTorch tensor on the CPU, or anything with the buffer protocol. It is
    contiguous in C order, and either flat or with a row for each game. A `where` is an array of
    flags that picks slots. A call that is refused changes no slot, and calls from several threads
    take turns.

    `batch[slot] = game` copies a position in, without its history. A finished game ignores its
    action until it is reset. A copy or a pickle of a batch goes on exactly as the original would.

    Args:
        rules: The rules of every game.
        size: How many games it holds.
        seed: Fixes a random stream for each slot, whatever the size. By default 64 bits come from
            the operating system, which is enough for training, but not for games between people.
        auto_reset: Whether `step` deals a game again as it ends. `returns` and `done` then give its
            result until the next step, and the other arrays show the new deal.
        seat: If given, the caller plays only this seat. The rivals at once play any position in the
            batch up to its turn.
        rivals: Who plays the other seats: `"random"`, `"greedy"`, `"network"` for the best move of
            the expert's network, or an `ExpertBot` with a budget of iterations.
        threads: How many threads share each call. It changes no result.
        hashes: Whether to keep every seat's information hash. The hashes go with a position into
            another slot, and start afresh after `finish`.
    """

    def __init__(
        self,
        rules: Rules,
        size: int,
        *,
        seed: int | None = None,
        auto_reset: bool = False,
        seat: int | None = None,
        rivals: str | ExpertBot = "random",
        threads: int = 1,
        hashes: bool = False,
    ) -> None:
        expect_rules(rules)
        expect(auto_reset, bool, "auto_reset", "True or False")
        expect(hashes, bool, "hashes", "True or False")
        others = _rivals(rules, rivals)
        if seat is not None:
            seat = number_in(seat, "seat", 0, rules.players - 1, PositionError)
        elif isinstance(others, _native.Rivals):
            raise KozyrError("rivals play the seats other than `seat`, so give that too")
        size, threads = number_in(size, "size", 1, MAX_BATCH), thread_count(threads)
        stream = _native.checked_seed(seed)
        games = _native.with_stack(
            _native.Games, rules, size, stream, auto_reset, seat, others, hashes
        )
        initialise_once(self)
        self._rules, self._size, self._threads = rules, size, min(threads, size)
        self._games, self._lock = games, RLock()
        self._settings: dict[str, Any] = {
            "auto_reset": auto_reset,
            "seat": seat,
            "rivals": rivals,
            "threads": threads,
            "hashes": hashes,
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
        """Other threads wait. A signal handler or a batch's callback cannot, so it is refused."""
        if self._games.busy and getattr(_THIS_THREAD, "calls_back", False):
            raise KozyrError(_BUSY)
        with self._lock:
            if self._games.busy:
                raise KozyrError(_BUSY)
            try:
                self._games.busy = True
                if self._settings["rivals"] in ("random", "greedy"):
                    return action(*arguments)
                return _native.with_stack(action, *arguments)
            finally:
                self._games.busy = False

    def _parts(self) -> list[tuple[int, int]]:
        size, threads = self._size, self._threads
        return [(size * n // threads, size * (n + 1) // threads) for n in range(threads)]

    def _run(self, work: int, order: object, seed: int | None = None) -> None:
        games, threads = self._games, self._threads
        if work == _STEP and (refused := games.check(order)):
            self._refuse(*refused)
        parts = self._parts()
        try:
            if seed is not None:
                games.reseed(seed)
            if threads > 1:
                _native.share(lambda *_: games.run(order, parts), range(threads), threads)
        finally:
            # Even after Ctrl-C, so that no step is left half done.
            _native.with_stack(games.run, order, parts) if work == _FINISH else games.run(
                order, parts
            )

    def _run_or_undo(self, work: int, order: object) -> None:
        """For the caller's own function, which may fail at any slot."""
        before = self._games.copy()
        parts = self._parts()

        def run(*_: object) -> None:
            outer, _THIS_THREAD.calls_back = getattr(_THIS_THREAD, "calls_back", False), True
            try:
                self._games.run(order, parts)
            finally:
                _THIS_THREAD.calls_back = outer

        try:
            _native.share(run, range(self._threads), self._threads)
        except BaseException:
            self._games.assign(before)
            raise

    def observe(
        self,
        *,
        masks: Array = None,
        observations: Array = None,
        turns: Array = None,
        returns: Array = None,
        done: Array = None,
        hashes: Array = None,
        seats: Array = None,
    ) -> None:
        """Fill the arrays that are given, from the side of the seat on turn.

        Args:
            masks: Its legal moves. Bool, int8 or uint8, and `rules.num_actions` wide.
            observations: Its features, or a spectator's in a finished game. Float32 or uint8, and
                `feature_layout(rules).size` wide.
            turns: The seat, or -1 in a finished game. Signed integers.
            returns: Each seat's return, or 0 unless `done`. Floats, and `rules.players` wide.
            done: Whether the game has ended. Bool, int8 or uint8.
            hashes: Its information hash, or 0 where there is no such seat. Uint64.
            seats: Other observers: one seat for all games, or an array. -1 is a spectator. The mask
                of a seat that is not on turn is empty.
        """
        order = self._games.order(
            _LOOK,
            masks=masks,
            observations=observations,
            turns=turns,
            returns=returns,
            done=done,
            hashes=hashes,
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
        hashes: Array = None,
    ) -> None:
        """Play one of `actions`, an array of action ids, in each game.

        If any is illegal, no game changes, and the error names its `slot`. Then `masks`,
        `observations`, `turns`, `returns`, `done` and `hashes` are filled as by `observe`.
        """
        order = self._games.order(
            _STEP,
            actions=actions,
            masks=masks,
            observations=observations,
            turns=turns,
            returns=returns,
            done=done,
            hashes=hashes,
        )
        self._alone(self._run, _STEP, order)

    def evaluate(
        self, *, returns: Array = None, moves: Array = None, network: NetworkFile | None = None
    ) -> None:
        """Fill the arrays with what a network expects, from what the seat on turn knows.

        Args:
            returns: Each seat's expected return. Floats, and `rules.players` wide.
            moves: The mover's expected return after each legal move, and NaN for the others.
                Floats, and `rules.num_actions` wide.
            network: A file from kozyr's trainer, or its bytes. By default it is the expert's.
        """
        weights = needed_network(self._rules, network)
        self._alone(self._games.evaluate, weights, returns, moves, self._threads)

    def _refuse(self, slot: int, action: int) -> NoReturn:
        game = game_in(self._games, self._rules, slot)
        verdict, seat = game._check(action, None)
        error: IllegalMoveError = game._refusal(verdict, action, seat)
        error.args = (f"slot {slot}: {error}",)
        error.slot = slot
        raise error

    def reset(self, where: Array = None, *, seed: int | None = None) -> None:
        """Deal every game again, or those flagged in `where`. A `seed` restarts all the streams."""
        stream = _optional(seed)
        self._alone(self._run, _DEAL, self._games.order(_DEAL, where=where), stream)

    def _seats(self, seats: Array) -> Array:
        if not isinstance(seats, Integral):
            return seats
        return array("b", [number_in(seats, "seats", -1, self._rules.players - 1)]) * self._size

    def fill(self, source: Game | Seen, where: Array = None, *, seed: int | None = None) -> None:
        """Put a position from `source` in every slot, or in those flagged in `where`.

        A game is copied. Of a view, a tracker or a sampler, each slot gets a fresh sample, which
        without a `seed` is drawn from the slot's own stream.
        """
        expect(source, (Game, *get_args(Seen)), "source", "a game, a view, a tracker or a sampler")
        state, core = (source._snapshot(),) * 2 if isinstance(source, Game) else core_of(source)
        state._refuse_if_closed()
        known = _hashes_of(source) if self._settings["hashes"] else None
        order = self._games.order(
            _FILL, where=where, source=core, known=known, seed=_optional(seed)
        )
        may_fail = isinstance(source, Sampler) and source._function is not None
        self._alone(self._run_or_undo if may_fail else self._run, _FILL, order)

    def finish(
        self, rollouts: str | Callback = "random", where: Array = None, *, seed: int | None = None
    ) -> None:
        """Play every game to its end, or those flagged in `where`. `observe` then has the returns.

        `rollouts` plays every seat, the rivals' too. It is `"random"`, `"greedy"`, `"tuned"` or a
        `Callback`. Without a `seed`, each slot draws on its own stream.
        """
        order = self._games.order(
            _FINISH, where=where, rollouts=checked_rollouts(rollouts), seed=_optional(seed)
        )
        self._alone(self._run if isinstance(rollouts, str) else self._run_or_undo, _FINISH, order)

    def _together(self, other: Batch, action: Callable[..., Result], *arguments: object) -> Result:
        """Always in one order, so that two threads cannot each hold one of the two."""
        first, second = sorted([self, other], key=id)
        if first is second:
            return self._alone(action, *arguments)
        return first._alone(lambda: second._alone(action, *arguments))

    def _slots(self, given: Array, name: str) -> Array:
        if not hasattr(given, "__len__"):
            raise TypeError(f"{name} must be a list or an array of slots, not {brief(given)}")
        listed = isinstance(given, (list, tuple, range))
        if len(given[: MAX_BATCH + 1] if listed else given) > MAX_BATCH:
            raise KozyrError(f"at most {MAX_BATCH} slots can be copied at once")
        if not listed:
            return given
        return array("q", [number_in(n, f"a slot in {name}", 0, self._size - 1) for n in given])

    def copy_slots(self, sources: Array, targets: Array, *, origin: Batch | None = None) -> None:
        """Copy the positions in the slots `sources` to the slots `targets`.

        They come from this batch, or from the batch `origin`. All are read before any is written.
        """
        origin = self if origin is None else origin
        expect(origin, Batch, "origin", "a Batch")
        sources, targets = origin._slots(sources, "sources"), self._slots(targets, "targets")
        if len(sources) != len(targets):
            raise KozyrError(f"there are {len(sources)} sources for {len(targets)} targets")
        self._together(
            origin, self._games.copy_slots, origin._games, sources, targets, len(sources)
        )

    def expand(
        self, into: Batch, where: Array = None, *, parents: Array = None, actions: Array = None
    ) -> int:
        """Put the position after each legal move in the first slots of `into`, and count them.

        They are in order of slot and then of action id, and `where` flags the games to expand.
        `parents` and `actions` get each one's slot and move. They are arrays of 32 or 64 bits, as
        long as `into`.
        """
        expect(into, Batch, "into", "a Batch")
        if into is self:
            raise KozyrError("a batch cannot be expanded into itself")
        return self._together(into, self._games.expand, into._games, where, parents, actions)

    def _load(self, slot: int, game: Game) -> None:
        """`batch[slot] = game`, when it must wait its turn or be refused."""
        self._alone(self._games.copy_from, game, number_in(slot, "slot", 0, self._size - 1))

    def game(self, slot: int) -> Game:
        """A copy of the position in a `slot`, with every card in sight and without a history."""
        slot = number_in(slot, "slot", 0, self._size - 1)
        return self._alone(game_in, self._games, self._rules, slot)

    def __repr__(self) -> str:
        return f"<Batch of {self._size}: {self._rules}>"

    def _attributes(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _UNPICKLED}

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        twin._games = self._alone(self._games.copy)
        vars(twin).update(vars(self), _lock=RLock())
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.__copy__()
        vars(twin).update(deepcopy(self._attributes(), memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        games = self._games
        seed, slots, hashes = self._alone(lambda: (games.seed, games.packed(), games.hashes))
        state: tuple[Any, ...] = self._rules, self._settings, seed, slots, self._attributes()
        if hashes:
            state += (hashes,)
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: object) -> None:
        match state:
            case (
                Rules() as rules,
                dict(settings),
                int(seed),
                bytes(slots),
                dict(attributes),
                *rest,
            ):
                batch = Batch(rules, 1, seed=seed, **settings)
                if (games := batch._games.unpacked(slots)) is None:
                    raise PositionError("a pickled Batch is damaged, or of another byte order")
                games.hashes = cast("bytes", rest[0]) if rest else b""
                batch._games, batch._size = games, games.size
                batch._threads = min(batch._settings["threads"], games.size)
            case (Rules() as rules, dict(settings), int(seed), list(lines), dict(attributes)):
                batch = Batch(rules, len(lines), seed=seed, **settings)
                seat, auto_reset = batch._settings["seat"], batch._settings["auto_reset"]
                restore_slots(batch._games, lines, seat, auto_reset)
            case _:
                raise TypeError("a pickled Batch must be its rules, settings, seed and slots")
        initialise_once(self)
        vars(self).update(attributes | vars(batch))
        self._games = batch._games


def _optional(seed: int | None) -> int | None:
    return None if seed is None else _native.checked_seed(seed)


def _rivals(rules: Rules, rivals: str | ExpertBot) -> _native.Rivals | bool:
    if in_batch := vars(type(rivals)).get("_in_batch"):  # The core cannot play as a subclass does.
        return cast("_native.Rivals", in_batch(rivals, rules))
    if not isinstance(rivals, str) or rivals not in ("random", "greedy", "network"):
        raise KozyrError(
            f"rivals must be 'random', 'greedy', 'network' or an ExpertBot, not {brief(rivals)}"
        )
    if rivals == "network":
        return _native.Rivals(rules, needed_network(rules, None), 0, 0)
    return rivals == "greedy"


def _hashes_of(source: Game | Seen) -> dict[int, int]:
    if isinstance(source, Game):
        return {seat: source.information_hash(seat) for seat in range(source.rules.players)}
    tracker = tracker_of(source)
    if tracker is None or (seat := tracker.view.seat) is None:
        return {}
    return {seat: tracker.information_hash()}
