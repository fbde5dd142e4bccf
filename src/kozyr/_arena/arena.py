"""Bots against each other on duplicate deals, one to a side."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor
from math import inf
from typing import Any

from kozyr import _native
from kozyr._arena.intervals import mean_interval
from kozyr._arena.playing import Bot, Contest, names_of, rotations
from kozyr._arena.results import ArenaResult, BotScore
from kozyr._arena.running import run
from kozyr._arena.tally import Tally
from kozyr._base.arguments import expect
from kozyr._base.errors import KozyrError
from kozyr._base.value import public
from kozyr._engine.odds import return_range
from kozyr._engine.rules import Rules, expect_rules


class ArenaTally(Tally[ArenaResult]):
    """It counts the deals in which each bot had each gain, number of wins and number of draws."""

    _largest_gain = 0

    def figures(self, gains: list[list[int]]) -> dict[Any, int]:
        gained, won = [0] * len(gains), [0] * len(gains)
        for seating, game in zip(self.contest.seatings, gains, strict=True):
            best = max(game)
            self._largest_gain = max(self._largest_gain, best, -min(game))
            for bot, gain in zip(seating, game, strict=True):
                gained[bot] += gain
                won[bot] += gain == best > 0
        return {
            "draws": sum(not any(game) for game in gains),
            **{("gain", bot, gain): 1 for bot, gain in enumerate(gained)},
            **{("wins", bot, wins): 1 for bot, wins in enumerate(won)},
        }

    def result(self) -> ArenaResult:
        games = self.deals * len(self.contest.seatings)
        scores = [self._score(bot) for bot in range(len(self.contest.bots))]
        return ArenaResult(self.deals, games, scores, self.records(), self.contest.seed)

    def _score(self, bot: int) -> BotScore:
        games, rivals = len(self.contest.seatings), self.contest.rivals
        least, most = return_range(self.contest.rules)
        if self.deals > 1:
            # Where points are scored, no real game comes near the rules' limits. The largest
            # return seen stands in for them, with some slack while the deals are few.
            likely = self._largest_gain / rivals * (1 + 4 / self.deals) or inf
            least, most = max(least, -likely), min(most, likely)
        return BotScore(
            self.contest.names[bot],
            *self._estimate(("gain", bot), games * rivals, least, most),
            *self._estimate(("wins", bot), games, 0.0, 1.0),
            self.totals["draws"] / max(self.deals * games, 1),
        )

    def _estimate(
        self, figure: tuple[str, int], scale: int, least: float, most: float
    ) -> tuple[float, tuple[float, float]]:
        counts = {key[2]: n for key, n in self.totals.items() if key[:2] == figure}
        mean = sum(value * n for value, n in counts.items()) / max(self.deals * scale, 1)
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
) -> ArenaResult:
    """Play each deal once for every rotation of the bots, one bot to a side.

    The result does not depend on how `executor` splits the work, as long as each bot's move
    depends only on its seed and the view. `progress` is a bar on standard error, by default
    shown on a terminal. If a bot raises or plays illegally, or a worker is lost, an `ArenaError`
    carries the failures and the result of the other deals. So does Ctrl-C's `KeyboardInterrupt`.
    """
    expect_rules(rules)
    expect(bots, (list, tuple), "bots", "a list with a bot for each side")
    sides = len(rules.sides)
    if len(bots) != sides:
        raise KozyrError(f"'{rules}' has {sides} sides, so it needs {sides} bots, not {len(bots)}")
    seatings = rotations(range(sides))
    contest = Contest(rules, bots, names_of(bots), seatings, _native.checked_seed(seed), records)
    return run(ArenaTally(contest), deals, executor, progress)
