"""Seeing a run through: its progress, its failures and Ctrl-C."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import ExitStack, closing

from kozyr._arena.executors import Spread, checked_executor
from kozyr._arena.playing import Outcome
from kozyr._arena.results import ArenaError, ArenaFailure
from kozyr._arena.tally import Result, Tally
from kozyr._base.arguments import number_in

MAX_DEALS = 10**9


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Generator[Outcome]:
    bar = ""
    try:
        for done, outcome in enumerate(outcomes, 1):
            yield outcome
            if done * 200 // total != (done - 1) * 200 // total:
                bar = f"[{'#' * (done * 30 // total):30}] {done}/{total} deals"
                print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    finally:
        print(f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)


def run(
    tally: Tally[Result], deals: int, executor: Executor | None, progress: bool | None
) -> Result:
    total, pool = number_in(deals, "deals", 1, MAX_DEALS), checked_executor(executor)
    if progress is None:
        progress = sys.stderr is not None and sys.stderr.isatty()
    contest = tally.contest
    failures: list[ArenaFailure] = []
    try:
        with ExitStack() as stack:
            outcomes: Iterable[Outcome]
            if pool is None:
                outcomes = (contest.play(deal) for deal in range(total))
            else:
                spread = Spread(pool, contest, iter(range(total)), total)
                outcomes = stack.enter_context(closing(spread.outcomes()))
            if progress:
                outcomes = stack.enter_context(closing(_with_progress(outcomes, total)))
            for outcome in outcomes:
                if isinstance(outcome, ArenaFailure):
                    failures.append(outcome)
                else:
                    tally.add(outcome)
    except KeyboardInterrupt as interrupt:
        # Not an ArenaError, which an `except Exception` around the call would swallow.
        vars(interrupt).update(result=tally.result(), failures=_by_deal(failures))
        interrupt.add_note(f"{tally.deals} deals were finished: see this exception's `result`")
        raise
    if failures:
        raise ArenaError(_by_deal(failures), tally.result())
    return tally.result()


def _by_deal(failures: list[ArenaFailure]) -> list[ArenaFailure]:
    return sorted(failures, key=lambda failure: failure.deal)
