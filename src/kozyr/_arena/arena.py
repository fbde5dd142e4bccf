"""Bots against each other on duplicate deals, one to a side."""

from collections.abc import Sequence
from concurrent.futures import Executor
from math import inf
from os import PathLike
from typing import Any

from kozyr._arena.intervals import mean_interval
from kozyr._arena.playing import Bot, Contest, names_of, rotations
from kozyr._arena.results import ArenaResult, BotScore, SprtResult
from kozyr._arena.running import run
from kozyr._arena.sprt import Sprt
from kozyr._arena.tally import Tally
from kozyr._base.arguments import expect
from kozyr._base.errors import KozyrError
from kozyr._base.value import public
from kozyr._model.odds import return_range
from kozyr._model.rules import Rules, expect_rules


class ArenaTally(Tally[ArenaResult]):
    """It counts the deals in which each bot had each gain, and each number of wins."""

    kind = "arena"

    def __init__(self, contest: Contest, sprt: Sprt | None = None) -> None:
        super().__init__(contest)
        self.may_stop_early = sprt is not None
        self._sprt = sprt
        self._largest_gain = 0

    def figures(self, gains: list[list[int]]) -> dict[Any, int]:
        gained, won = [0] * len(gains), [0] * len(gains)
        for seating, game in zip(self.contest.seatings, gains, strict=True):
            best = max(game)
            self._largest_gain = max(self._largest_gain, best, -min(game))
            for bot, gain in zip(seating, game, strict=True):
                gained[bot] += gain
                won[bot] += gain == best > 0
        figures: dict[Any, int] = {
            "draws": sum(not any(game) for game in gains),
            **{("gain", bot, gain): 1 for bot, gain in enumerate(gained)},
            **{("wins", bot, wins): 1 for bot, wins in enumerate(won)},
        }
        if self._sprt:
            figures["half points", sum(n for bot, _, n in self.duels(gains) if bot == 0)] = 1
        return figures

    def _test(self) -> SprtResult | None:
        if not self._sprt:
            return None
        full_marks = 2 * len(self.contest.seatings) * self.contest.rivals
        counts = {n / full_marks: self.totals["half points", n] for n in range(full_marks + 1)}
        return self._sprt.result({score: count for score, count in counts.items() if count})

    def is_decided(self) -> bool:
        test = self._test()
        return test is not None and test.accepted is not None

    def result(self) -> ArenaResult:
        games = self.deals * len(self.contest.seatings)
        scores = [self._score(bot) for bot in range(len(self.contest.bots))]
        return ArenaResult(
            self.deals, games, scores, self.records(), self.contest.seed, self._test()
        )

    def _score(self, bot: int) -> BotScore:
        games, rivals = len(self.contest.seatings), self.contest.rivals
        least, most = (-1.0, 1.0) if self.contest.matches else return_range(self.contest.rules)
        if self.deals > 1 and not self.contest.matches:
            # Where points are scored, no real game comes near the rules' limits. The largest
            # return seen stands in for them, with some slack while the deals are few.
            likely = self._largest_gain / rivals * (1 + 4 / self.deals) or inf
            least, most = max(least, -likely), min(most, likely)
        return BotScore(
            self.contest.names[bot],
            *self._estimate(("gain", bot), rivals, least, most),
            *self._estimate(("wins", bot), 1, 0.0, 1.0),
            self.totals["draws"] / max(self.deals * games, 1),
        )

    def _estimate(
        self, figure: tuple[str, int], unit: int, least: float, most: float
    ) -> tuple[float, tuple[float, float]]:
        counts = {key[2]: n for key, n in self.totals.items() if key[:2] == figure}
        games = len(self.contest.seatings)
        mean = sum(value * n for value, n in counts.items()) / max(self.deals * games, 1) / unit
        scale = games * unit
        low, high = mean_interval(counts, round(least * scale), round(most * scale))
        return mean, (low / scale, high / scale)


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
    sprt: Sequence[float] | None = None,
    checkpoint: str | PathLike[str] | None = None,
    matches: bool = False,
) -> ArenaResult:
    """Play each deal once for every rotation of the bots, so that the luck of the cards cancels.

    If a bot raises or plays illegally, or a worker is lost, the other deals are still played. An
    `ArenaError` then has the `failures` and the `result`, and so does Ctrl-C's `KeyboardInterrupt`.
    An executor is given up after losing 50 tasks in a row.

    Args:
        rules: The rules of every game.
        bots: One bot for each side.
        deals: How many deals to play, at most.
        seed: Fixes the deals. Without one, a checkpoint's is used, or else a fresh one.
        executor: A `concurrent.futures.Executor` or a Dask `Client`. It changes no result, as long
            as each bot's move depends only on its seed and what it is shown.
        records: Whether to keep every game's record.
        progress: Whether to show a bar on standard error. By default a terminal gets one.
        sprt: `(elo0, elo1)` stops the run once it is clear which of the two the first bot's lead is
            nearer. The error rates `alpha` and `beta` may follow, and are 0.05 by default.
        checkpoint: A file that keeps each finished deal, so that the same call can resume.
        matches: Whether to play whole matches. `deals` then counts those.
    """
    expect_rules(rules)
    expect(bots, (list, tuple), "bots", "a list with a bot for each side")
    sides = len(rules.sides)
    if len(bots) != sides:
        raise KozyrError(f"'{rules}' has {sides} sides, so it needs {sides} bots, not {len(bots)}")
    contest = Contest(rules, bots, names_of(bots), rotations(range(sides)), seed, records, matches)
    tally = ArenaTally(contest, None if sprt is None else Sprt(sprt))
    return run(tally, deals, executor, progress, checkpoint)
