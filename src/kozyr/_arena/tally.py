"""The totals of a run's finished deals."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, permutations
from typing import Any, Generic, TypeVar

from kozyr._arena.playing import Contest, Played

Result = TypeVar("Result")


class Tally(Generic[Result]):
    """A deal enters it whole or not at all, wherever Ctrl-C falls."""

    kind: str
    may_stop_early = False  # If so, it is given the deals in order, however they were played.

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.totals: Counter[Any] = Counter()
        self._records: list[tuple[int, list[str]]] = []

    def add(self, played: Played) -> None:
        if played.records:
            self._records.append((played.deal, played.records))
        figures = self.figures(played.gains) | {"deals": 1}
        # One call into C, which no signal handler can split.
        dict.update(self.totals, {key: self.totals[key] + more for key, more in figures.items()})

    @property
    def deals(self) -> int:
        return self.totals["deals"]

    def records(self) -> list[str]:
        counted = sorted(islice(self._records, self.deals))
        return [record for _, records in counted for record in records]

    def duels(self, gains: list[list[int]]) -> Iterator[tuple[int, int, int]]:
        """Each side against each of another bot: the two bots, and 2, 1 or 0 by their returns."""
        for seating, game in zip(self.contest.seatings, gains, strict=True):
            for (bot, own), (rival, theirs) in permutations(zip(seating, game, strict=True), 2):
                if bot != rival:
                    yield bot, rival, (own > theirs) + (own >= theirs)

    def is_decided(self) -> bool:
        return False

    def figures(self, gains: list[list[int]]) -> dict[Any, int]:
        """What one deal adds to the totals."""
        raise NotImplementedError

    def result(self) -> Result:
        raise NotImplementedError
