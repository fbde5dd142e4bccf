"""Seeing a run through: its checkpoint, its progress, its failures and Ctrl-C."""

from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from os import PathLike

from kozyr._arena.checkpoints import Checkpoint
from kozyr._arena.executors import Spread, checked_executor
from kozyr._arena.playing import Contest, Outcome
from kozyr._arena.results import ArenaError, ArenaFailure
from kozyr._arena.tally import Result, Tally
from kozyr._base.arguments import number_in
from kozyr._base.progress import with_progress

MAX_DEALS = 10**9


def _outcomes(
    contest: Contest, total: int, executor: Executor | None, checkpoint: Checkpoint | None
) -> Generator[Outcome]:
    """Each deal's outcome once: those that are stored, and then the rest as they are played."""
    stored = bytearray()
    for played in checkpoint.stored() if checkpoint else ():
        if played.deal < total:
            stored += bytes(max(played.deal + 1 - len(stored), 0))
            if not stored[played.deal]:  # Two runs at once would each have stored it.
                stored[played.deal] = True
                yield played
    left = (deal for deal in range(total) if deal >= len(stored) or not stored[deal])
    if executor is None:
        fresh = (contest.play(deal) for deal in left)
    else:
        fresh = Spread(executor, contest, left, total - stored.count(True)).outcomes()
    with closing(fresh):
        yield from checkpoint.storing(fresh) if checkpoint else fresh


def _in_order(outcomes: Iterable[Outcome]) -> Generator[Outcome]:
    early: dict[int, Outcome] = {}
    due = 0
    for outcome in outcomes:
        early[outcome.deal] = outcome
        while due in early:
            yield early.pop(due)
            due += 1
    yield from (early[deal] for deal in sorted(early))  # The executor broke down before `due`.


def run(
    tally: Tally[Result],
    deals: int,
    executor: Executor | None,
    progress: bool | None,
    checkpoint: str | PathLike[str] | None,
) -> Result:
    total, pool = number_in(deals, "deals", 1, MAX_DEALS), checked_executor(executor)
    file = None if checkpoint is None else Checkpoint(checkpoint, tally.kind, tally.contest)
    failures: list[ArenaFailure] = []
    try:
        with ExitStack() as stack:
            outcomes = stack.enter_context(closing(_outcomes(tally.contest, total, pool, file)))
            shown = with_progress(outcomes, total, progress, "deals")
            outcomes = stack.enter_context(closing(shown))
            for outcome in _in_order(outcomes) if tally.may_stop_early else outcomes:
                if isinstance(outcome, ArenaFailure):
                    failures.append(outcome)
                    continue
                tally.add(outcome)
                if tally.is_decided():
                    break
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
