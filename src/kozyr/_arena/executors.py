"""Spreading deals over an executor whose workers are unknown, and may come and go.

Tasks are short, so that stopping loses little. Bots may be heavy, so a task carries only its
run's token. A worker that does not know the token says so, is sent the bots, and keeps them.
"""

import os
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from itertools import islice
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import Any, NamedTuple

from kozyr._arena.playing import Contest, Outcome

_MAX_IN_FLIGHT = 8192
_TASK_SECONDS = 0.1
_TASKS_A_SECOND = 500  # On a large cluster tasks grow longer, to spare its scheduler.
_LOSSES_IN_A_ROW = 50  # After so many, the executor is taken to be of no use.
_MAX_UNSENT_FAILURES = 100_000
_RUNS_KEPT = 2


class _Worker(threading.local):
    """For each thread, since a bot need not be thread-safe and Dask's workers have several."""

    def __init__(self) -> None:
        self.contests: dict[bytes, Contest] = {}


_worker = _Worker()


class _Reply(NamedTuple):
    worker: tuple[int, int]
    outcomes: list[Outcome] | None  # None asks for the contest.
    seconds: float


def _play_deals(token: bytes, serial: int, deals: list[int], contest: Contest | None) -> _Reply:
    """`token` and `serial` make each call unique: Dask answers a repeated one from memory."""
    worker, start = (os.getpid(), threading.get_ident()), perf_counter()
    contest = _worker.contests.pop(token, contest)
    if contest is None:
        return _Reply(worker, None, 0)
    _worker.contests = dict([*_worker.contests.items(), (token, contest)][-_RUNS_KEPT:])
    return _Reply(worker, [contest.play(deal) for deal in deals], perf_counter() - start)


def checked_executor(executor: Any) -> Executor | None:
    if hasattr(executor, "get_executor"):  # A Dask Client, whose own futures are not Python's.
        executor = executor.get_executor(pure=False)
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    checked: Executor | None = executor
    return checked


class Spread:
    """One run's tasks. `count` is how many `deals` there are."""

    def __init__(
        self, executor: Executor, contest: Contest, deals: Iterator[int], count: int
    ) -> None:
        self._executor = executor
        self._contest = contest
        self._unsent = deals
        self._unsent_count = count
        self._token = os.urandom(16)
        self._serial = 0
        self._in_flight: dict[Future[_Reply], tuple[int, list[int]]] = {}
        self._settled: SimpleQueue[Future[_Reply]] = SimpleQueue()
        self._supplied_at: dict[tuple[int, int], int] = {}
        self._window = 2
        self._task_size = 1
        self._losses = 0
        self._breakdown: BaseException | None = None

    def outcomes(self) -> Generator[Outcome]:
        """Each deal's outcome, in any order. Closing this cancels the tasks that are left."""
        try:
            self._fill_window()
            while self._in_flight:
                yield from self._wait()
                self._fill_window()
            if self._breakdown is not None:
                for deal in islice(self._unsent, _MAX_UNSENT_FAILURES):
                    yield self._contest.lost(deal, self._breakdown)
        finally:
            # A process pool has already queued nearly all that it was given, and Python 3.11's
            # crashes on a cancelled task if Ctrl-C has also killed a worker.
            if all(kind.__name__ != "ProcessPoolExecutor" for kind in type(self._executor).__mro__):
                for task in self._in_flight:
                    task.cancel()

    def _fill_window(self) -> None:
        while self._unsent_count and not self._breakdown and len(self._in_flight) < self._window:
            size = min(self._task_size, -(-self._unsent_count // self._window))
            self._unsent_count -= size
            self._submit(list(islice(self._unsent, size)), None)

    def _submit(self, deals: list[int], contest: Contest | None) -> None:
        self._serial += 1
        try:
            task = self._executor.submit(_play_deals, self._token, self._serial, deals, contest)
        except Exception as error:
            self._breakdown = error
            task = Future()
            task.set_exception(error)
        self._in_flight[task] = self._serial, deals
        # `as_completed` would never hear of a task that `shutdown` cancels.
        task.add_done_callback(self._settled.put)

    def _wait(self) -> list[Outcome]:
        try:  # On Windows, Ctrl-C does not end a wait without a timeout.
            task = self._settled.get(timeout=0.1)
        except Empty:
            # A Dask client that is closed leaves its tasks waiting for ever.
            if getattr(getattr(self._executor, "_client", None), "status", None) == "closed":
                return self._lose([], BrokenExecutor("the Dask client was closed"))
            return []
        return self._collect(task) if task in self._in_flight else []

    def _collect(self, task: Future[_Reply]) -> list[Outcome]:
        serial, deals = self._in_flight.pop(task)
        error = CancelledError("its task was cancelled") if task.cancelled() else task.exception()
        if error is not None:
            return self._lose(deals, error)
        worker, outcomes, seconds = task.result()
        if outcomes is None:
            self._supply(worker, serial, deals)
            return []
        self._losses = 0
        aim = max(_TASK_SECONDS, self._window / _TASKS_A_SECOND)
        self._task_size = max(int(len(deals) * aim / max(seconds, aim / 2)), 1)
        return outcomes

    def _supply(self, worker: tuple[int, int], serial: int, deals: list[int]) -> None:
        if serial < self._supplied_at.get(worker, 0):  # The bots are already on their way.
            self._submit(deals, None)
            return
        self._submit(deals, self._contest)
        self._supplied_at[worker] = self._serial
        # One task to play and one to wait, which an idle worker will take and so be found.
        self._window = min(self._window + 2, _MAX_IN_FLIGHT)

    def _lose(self, deals: list[int], error: BaseException) -> list[Outcome]:
        if isinstance(error, KeyboardInterrupt):
            raise error
        self._losses += 1
        if self._losses >= _LOSSES_IN_A_ROW or isinstance(error, BrokenExecutor):
            self._breakdown = error
        if isinstance(error, BrokenExecutor):
            # A pool never settles a task that it took just as it broke.
            for task in [task for task in self._in_flight if not task.done()]:
                deals += self._in_flight.pop(task)[1]
        return [self._contest.lost(deal, error) for deal in deals]
