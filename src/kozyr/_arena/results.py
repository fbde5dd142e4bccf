"""What an arena reports."""

from __future__ import annotations

from typing import Any

from kozyr._base.errors import KozyrError
from kozyr._base.value import Value, public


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

    def __init__(self, failures: list[ArenaFailure], result: Any) -> None:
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
