"""A round robin on duplicate deals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from itertools import combinations
from os import PathLike
from typing import Any

from kozyr._arena.playing import Bot, Contest, Seating, names_of, rotations
from kozyr._arena.ratings import rate
from kozyr._arena.results import TournamentResult
from kozyr._arena.running import run
from kozyr._arena.tally import Tally
from kozyr._base.arguments import expect, number_in
from kozyr._base.names import checked_names
from kozyr._base.value import public
from kozyr._model.rules import Rules, expect_rules

MAX_BOTS = 64


def _seatings(pair: tuple[int, int], sides: int) -> list[Seating]:
    """Two bots on alternate sides, in every way. Each has every side equally often."""
    ways = (rotations((order * sides)[:sides]) for order in (pair, pair[::-1]))
    return list(dict.fromkeys(seating for way in ways for seating in way))


class TournamentTally(Tally[TournamentResult]):
    kind = "tournament"

    def figures(self, gains: list[list[int]]) -> dict[Any, int]:
        figures: Counter[Any] = Counter()
        totals = [0] * len(self.contest.bots)
        for bot, rival, half_points in self.duels(gains):
            figures["half points", bot, rival] += half_points
            totals[bot] += half_points
        for seating, game in zip(self.contest.seatings, gains, strict=True):
            for bot, gain in zip(seating, game, strict=True):
                figures["gain", bot, next(other for other in seating if other != bot)] += gain
        bots = range(len(totals))
        products = {("product", i, j): totals[i] * totals[j] for i in bots for j in bots}
        return {**figures, **products}

    def result(self) -> TournamentResult:
        contest, bots = self.contest, range(len(self.contest.bots))
        pairing = _seatings((0, 1), contest.rivals + 1)
        # What one bot would take from one pairing's deal if it won everything.
        full_marks = 2 * sum(seating.count(0) * seating.count(1) for seating in pairing)
        sides_held = sum(seating.count(0) for seating in pairing)
        deals = max(self.deals, 1)
        totals = [sum(self.totals["half points", i, j] for j in bots) for i in bots]
        scatter = [
            [
                (deals * self.totals["product", i, j] - totals[i] * totals[j])
                / (deals * full_marks**2)
                for j in bots
            ]
            for i in bots
        ]
        rated = rate([total / full_marks for total in totals], scatter, self.deals)
        return TournamentResult(
            self.deals,
            self.deals * len(contest.seatings),
            contest.names,
            [rating for rating, _ in rated],
            [(rating - margin, rating + margin) for rating, margin in rated],
            self._table("half points", full_marks),
            self._table("gain", sides_held * contest.rivals),
            self.records(),
            contest.seed,
        )

    def _table(self, figure: str, scale: int) -> list[list[float | None]]:
        bots, whole = range(len(self.contest.bots)), self.deals * scale
        return [
            [self.totals[figure, i, j] / whole if whole and i != j else None for j in bots]
            for i in bots
        ]


@public
def tournament(
    rules: Rules,
    bots: Sequence[Bot] | Mapping[str, Bot],
    deals: int,
    *,
    seed: int | None = None,
    executor: Executor | None = None,
    records: bool = False,
    progress: bool | None = None,
    checkpoint: str | PathLike[str] | None = None,
    matches: bool = False,
) -> TournamentResult:
    """Play every pair of bots against each other on the same deals, and rate them.

    `bots` is a list, or a dict by name. A pair takes alternate sides in every possible way, which
    is two games a deal with an even number of sides, six with three, and ten with five.

    `rules`, `deals`, `seed`, `executor`, `records`, `progress`, `checkpoint`, `matches` and the
    errors are as in `arena`.
    """
    expect_rules(rules)
    expect(bots, (list, tuple, Mapping), "bots", "a list of bots, or a dict of them by name")
    count = number_in(len(bots), "the number of bots", 2, MAX_BOTS)
    if isinstance(bots, Mapping):
        players, names = list(bots.values()), list(bots)
        checked_names(names, count)
    else:
        players, names = list(bots), names_of(bots)
    pairs = combinations(range(count), 2)
    seatings = [seating for pair in pairs for seating in _seatings(pair, len(rules.sides))]
    contest = Contest(rules, players, names, seatings, seed, records, matches)
    return run(TournamentTally(contest), deals, executor, progress, checkpoint)
