"""What an arena reports, and the statistics behind it."""

from __future__ import annotations

from math import inf, sqrt
from typing import Any

from kozyr._base.errors import KozyrError
from kozyr._base.value import Value, public

_Z = 1.959964  # A 95% interval of the normal distribution.
_ENOUGH_DEALS = 30  # With fewer, their spread is itself too uncertain to go by.


@public
class BotScore(Value):
    """One bot's results. The intervals are at 95%, and go by the spread between deals."""

    __slots__ = ("name", "mean_return", "return_interval", "win_rate", "win_interval", "draw_rate")  # noqa: RUF023
    name: str
    mean_return: float
    return_interval: tuple[float, float]
    win_rate: float
    win_interval: tuple[float, float]
    draw_rate: float


@public
class ArenaFailure(Value):
    """A bot that raised or played illegally, by its index, or None if a worker was lost.

    `rules.deal(seed)` is the deal, and `record` is the game up to the failure.
    """

    __slots__ = ("bot", "deal", "seed", "seat", "error", "record")  # noqa: RUF023
    bot: int | None
    deal: int
    seed: int
    seat: int | None
    error: str
    record: str


@public
class ArenaResult(Value):
    """The finished `deals` and `games`, the `scores` of the bots, and any `records` asked for."""

    __slots__ = ("deals", "games", "scores", "records", "seed")  # noqa: RUF023
    deals: int
    games: int
    scores: list[BotScore]
    records: list[str]
    seed: int

    @property
    def mean_returns(self) -> list[float]:
        """Each bot's mean return in a game."""
        return [score.mean_return for score in self.scores]

    @property
    def win_rates(self) -> list[float]:
        """How often each bot had the best return, alone or shared, in a game not drawn."""
        return [score.win_rate for score in self.scores]

    def __str__(self) -> str:
        width = max(len(score.name) for score in self.scores)
        lines = [f"{self.deals} deals, {self.games} games; intervals at 95%"]
        for score in self.scores:
            (low, high), (fewest, most) = score.return_interval, score.win_interval
            lines.append(
                f"{score.name:{width}}  return {score.mean_return:+.3f} [{low:+.3f}, {high:+.3f}]"
                f"  wins {score.win_rate:.1%} [{fewest:.1%}, {most:.1%}]"
                f"  draws {score.draw_rate:.1%}"
            )
        return "\n".join(lines)


@public
class ArenaError(KozyrError):
    """Some deals could not be finished. It has their `failures`, and the `result` of the rest."""

    failures: list[ArenaFailure]
    result: ArenaResult

    def __init__(self, failures: list[ArenaFailure], result: ArenaResult) -> None:
        first = failures[0]
        who = "a worker" if first.bot is None else f"{result.scores[first.bot].name}"
        where = "" if first.seat is None else f" in seat {first.seat}"
        super().__init__(
            f"{who}{where} failed on deal {first.deal}, which is rules.deal({first.seed}): "
            f"{first.error} ({len(failures)} deals failed and {result.deals} finished)"
        )
        self.failures = failures
        self.result = result

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.failures, self.result)


class Sums:
    """One bot's totals by deal. They are whole numbers, so the order of adding cannot matter."""

    def __init__(self) -> None:
        self.gains = self.gain_squares = self.wins = self.win_squares = self.draws = 0

    def add_deal(self, gain: int, wins: int, draws: int) -> None:
        self.gains += gain
        self.gain_squares += gain * gain
        self.wins += wins
        self.win_squares += wins * wins
        self.draws += draws

    def score(self, name: str, deals: int, sides: int) -> BotScore:
        games = max(deals * sides, 1)
        mean = self.gains / games / (sides - 1)
        spread = _variance_of_mean(self.gains, self.gain_squares, deals)
        margin = _student(deals) * sqrt(spread) / sides / (sides - 1)
        rate = self.wins / games
        rate_spread = _variance_of_mean(self.wins, self.win_squares, deals) / sides**2
        # The games of a deal are not independent: count as many as the spread is worth.
        worth = rate * (1 - rate) / rate_spread if 0 < rate_spread < inf else deals
        interval = _wilson(rate, min(worth, games) if deals >= _ENOUGH_DEALS else deals)
        return BotScore(
            name, mean, (mean - margin, mean + margin), rate, interval, self.draws / games
        )


def _variance_of_mean(total: int, squares: int, count: int) -> float:
    return (count * squares - total**2) / (count**2 * (count - 1)) if count > 1 else inf


def _student(count: int) -> float:
    """The 97.5% point of Student's t: exact for the smallest samples, then by its series."""
    freedom = max(count - 1, 1)
    if freedom <= 3:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5559 / freedom**3


def _wilson(rate: float, count: float) -> tuple[float, float]:
    centre = count * rate + _Z**2 / 2
    margin = _Z * sqrt(count * rate * (1 - rate) + _Z**2 / 4)
    return max((centre - margin) / (count + _Z**2), 0), min((centre + margin) / (count + _Z**2), 1)
