"""Playing bots against each other on duplicate deals."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import closing
from typing import TYPE_CHECKING, Any

from kozyr import _native
from kozyr._arena.results import ArenaError, ArenaFailure, ArenaResult, Sums
from kozyr._base.arguments import expect, number_in
from kozyr._base.errors import KozyrError
from kozyr._base.value import public
from kozyr._engine.rules import Rules, expect_rules
from kozyr._records import dumps

if TYPE_CHECKING:
    from collections.abc import Generator

    from kozyr._engine.moves import MoveLike

    Bot = Callable[[Any], MoveLike]
    # Each bot's gain, wins and draws over the rotations, and the records.
    Played = tuple[list[tuple[int, int, int]], list[str]]

MAX_DEALS = 10**9
_TASKS = 512  # Enough to keep a cluster busy, and few enough to cost nothing.


def _names(bots: Sequence[Bot]) -> list[str]:
    names = [getattr(bot, "__name__", type(bot).__name__)[:100] for bot in bots]
    return [f"{name} {i}" if names.count(name) > 1 else name for i, name in enumerate(names)]


def _play_deal(
    rules: Rules, bots: Sequence[Bot], deal: int, seed: int, records: bool
) -> Played | ArenaFailure:
    sides = len(bots)
    outcomes: list[list[tuple[int, bool, bool]]] = [[] for _ in bots]
    kept = []
    for rotation in range(sides):
        # Side `s` is the seats that leave `s` when divided by the number of sides.
        seated = [(seat - rotation) % sides for seat in range(rules.players)]
        game = rules.deal(seed)
        game.names = [_names(bots)[index] for index in seated]
        while (seat := game.turn) is not None:
            try:
                game.push(bots[seated[seat]](game.view(seat)))
            except Exception as error:
                reason = f"{type(error).__name__}: {error}"
                return ArenaFailure(seated[seat], deal, seed, seat, reason, dumps(game))
        returns = game.returns()[:sides]
        for index, value in zip(seated, returns, strict=False):
            won = value == max(returns) > 0
            outcomes[index].append((round(value * (sides - 1)), won, not any(returns)))
        kept += [dumps(game)] if records else []
    columns = (zip(*games, strict=True) for games in outcomes)
    return [(sum(gains), sum(wins), sum(draws)) for gains, wins, draws in columns], kept


def _play_deals(
    rules: Rules, bots: Sequence[Bot], deals: range, seed: int, records: bool
) -> list[tuple[int, Played | ArenaFailure]]:
    return [(n, _play_deal(rules, bots, n, _native.derive_seed(seed, n), records)) for n in deals]


def _outcomes(
    rules: Rules, bots: Sequence[Bot], deals: int, seed: int, records: bool, pool: Executor | None
) -> Generator[tuple[int, Played | ArenaFailure]]:
    if pool is None:
        for deal in range(deals):
            yield from _play_deals(rules, bots, range(deal, deal + 1), seed, records)
        return
    size = -(-deals // _TASKS)
    tasks = {}
    try:
        for first in range(0, deals, size):
            part = range(first, min(first + size, deals))
            tasks[pool.submit(_play_deals, rules, bots, part, seed, records)] = part
        for task in as_completed(list(tasks)):
            part = tasks.pop(task)
            try:
                yield from task.result()
            except Exception as error:
                yield from _lost(part, seed, error)
    finally:
        for task in tasks:
            task.cancel()


def _lost(deals: range, seed: int, error: Exception) -> Iterator[tuple[int, ArenaFailure]]:
    reason = f"{type(error).__name__}: {error}"
    for deal in deals:
        yield deal, ArenaFailure(None, deal, _native.derive_seed(seed, deal), None, reason, "")


def _show_progress(done: int, total: int) -> None:
    if done * 200 // total != (done - 1) * 200 // total:
        bar = f"[{'#' * (done * 30 // total):30}] {done}/{total} deals"
        sys.stderr.write(f"\r{bar}" if done < total else f"\r{' ' * len(bar)}\r")
        sys.stderr.flush()


@public
def arena(
    rules: Rules,
    bots: Sequence[Bot],
    deals: int,
    *,
    seed: int | None = None,
    executor: Executor | None = None,
    records: bool = False,
    progress: bool | None = None,
) -> ArenaResult:
    """Play each deal once for every rotation of the bots, one bot to a side.

    The result does not depend on how `executor` splits the work, as long as each bot's move
    depends only on its seed and the view. `progress` is a bar on standard error, by default
    shown on a terminal. If a bot raises or plays illegally the other deals are still played,
    and an `ArenaError` then carries the failures and the result.
    """
    expect_rules(rules)
    expect(bots, (list, tuple), "bots", "a list with a bot for each side")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    sides = len(rules.sides)
    if len(bots) != sides:
        raise KozyrError(f"'{rules}' has {sides} sides, so it needs {sides} bots, not {len(bots)}")
    for bot in bots:
        if not callable(bot) or isinstance(bot, type):
            raise TypeError(f"a bot is a callable from a view to a move, not {bot!r}")
    total, stream = number_in(deals, "deals", 1, MAX_DEALS), _native.checked_seed(seed)
    if progress is None:
        progress = sys.stderr is not None and sys.stderr.isatty()
    sums = [Sums() for _ in bots]
    failures: list[ArenaFailure] = []
    kept: dict[int, list[str]] = {}
    with closing(_outcomes(rules, list(bots), total, stream, records, executor)) as outcomes:
        for done, (deal, outcome) in enumerate(outcomes, 1):
            if isinstance(outcome, ArenaFailure):
                failures.append(outcome)
            else:
                for bot_sums, figures in zip(sums, outcome[0], strict=True):
                    bot_sums.add_deal(*figures)
                kept |= {deal: outcome[1]} if records else {}
            if progress:
                _show_progress(done, total)
    finished = total - len(failures)
    scores = [s.score(name, finished, sides) for s, name in zip(sums, _names(bots), strict=True)]
    written = [record for deal in sorted(kept) for record in kept[deal]]
    result = ArenaResult(finished, finished * sides, scores, written, stream)
    if failures:
        raise ArenaError(sorted(failures, key=lambda failure: failure.deal), result)
    return result
