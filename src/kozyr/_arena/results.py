"""What an arena or a tournament reports."""

from typing import Any

from kozyr._base.errors import KozyrError
from kozyr._base.value import Value, public
from kozyr._language.captions import harmless, padded, width_of


@public
class BotScore(Value):
    """One bot's results. The intervals are at 95%, and go by the spread between deals.

    Attributes:
        name: The name of its class or function.
        mean_return: Its mean return in a game.
        return_interval: The interval of that mean.
        win_rate: How often it had the best return, alone or shared, in a game that was not drawn.
        win_interval: The interval of that rate.
        draw_rate: How often all sides had the same return.
    """

    name: str
    mean_return: float
    return_interval: tuple[float, float]
    win_rate: float
    win_interval: tuple[float, float]
    draw_rate: float


@public
class ArenaFailure(Value):
    """A deal that was not finished.

    Attributes:
        bot: The index of the bot that raised or played illegally, or None if a worker was lost.
        deal: The number of the deal.
        seed: The seed from which `rules.deal` makes that deal.
        seat: The bot's seat.
        error: What went wrong.
        record: The game up to the failure.
    """

    bot: int | None
    deal: int
    seed: int
    seat: int | None
    error: str
    record: str


@public
class SprtResult(Value):
    """The state of a sequential probability ratio test.

    Attributes:
        elo0: The first bot's lead under the hypothesis H0.
        elo1: Its lead under H1.
        alpha: The chance of accepting H1 when H0 is true.
        beta: The chance of accepting H0 when H1 is true.
        llr: The log likelihood ratio.
        bounds: The values of `llr` at which H0 and H1 are accepted.
        accepted: `"H0"`, `"H1"`, or None if the deals ran out first.
    """

    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    bounds: tuple[float, float]
    accepted: str | None

    def __str__(self) -> str:
        verdict = f"{self.accepted} accepted" if self.accepted else "undecided"
        return (
            f"SPRT of H0 {self.elo0:+g} against H1 {self.elo1:+g} Elo: "
            f"LLR {self.llr:+.2f} [{self.bounds[0]:+.2f}, {self.bounds[1]:+.2f}], {verdict}"
        )


@public
class ArenaResult(Value):
    """What `arena` found. It prints as a table.

    Attributes:
        deals: How many deals were finished.
        games: How many games those had.
        scores: Each bot's results, in the order in which the bots were given.
        records: Every game's record, if they were asked for.
        seed: The seed that gives the same deals again.
        sprt: The state of the sequential test, or None without one.
    """

    deals: int
    games: int
    scores: list[BotScore]
    records: list[str]
    seed: int
    sprt: SprtResult | None

    @property
    def mean_returns(self) -> list[float]:
        """Each bot's mean return in a game."""
        return [score.mean_return for score in self.scores]

    @property
    def win_rates(self) -> list[float]:
        """How often each bot had the best return, alone or shared, in a game not drawn."""
        return [score.win_rate for score in self.scores]

    def __str__(self) -> str:
        return self._table([score.name for score in self.scores])

    def _table(self, names: list[str]) -> str:
        width = max(map(len, names))
        lines = [f"{self.deals} deals, {self.games} games; intervals at 95%"]
        for name, score in zip(names, self.scores, strict=True):
            (low, high), (fewest, most) = score.return_interval, score.win_interval
            lines.append(
                f"{name:{width}}  return {score.mean_return:+.3f} [{low:+.3f}, {high:+.3f}]"
                f"  wins {score.win_rate:.1%} [{fewest:.1%}, {most:.1%}]"
                f"  draws {score.draw_rate:.1%}"
            )
        return "\n".join([*lines, str(self.sprt)] if self.sprt else lines)


@public
class TournamentResult(Value):
    """What `tournament` found. Each list is in the order in which the bots were given.

    If some bots have never scored against the rest, the deals set no limit to that gap, and it may
    be wider than the intervals say.

    Attributes:
        deals: How many deals were finished.
        games: How many games those had.
        names: The dict's keys, or else the names of the classes or functions.
        ratings: Elo above the mean of all. It is the Bradley-Terry fit to the scores, with one
            imagined draw for each bot to keep it finite.
        rating_intervals: Their 95% intervals, which allow for all pairs having had the same cards.
        cross_table: At `[i][j]`, bot `i`'s mean score against bot `j`, from 0 to 1.
        cross_returns: At `[i][j]`, its mean return in those games.
        records: Every game's record, if they were asked for.
        seed: The seed that gives the same deals again.
    """

    deals: int
    games: int
    names: list[str]
    ratings: list[float]
    rating_intervals: list[tuple[float, float]]
    cross_table: list[list[float | None]]
    cross_returns: list[list[float | None]]
    records: list[str]
    seed: int

    def __str__(self) -> str:
        order = sorted(range(len(self.names)), key=lambda bot: -round(self.ratings[bot], 6))
        names = [harmless(name) for name in self.names]
        width = max(map(width_of, names))
        places = "".join(f"{place:>8}" for place in range(1, len(order) + 1))
        lines = [
            f"{self.deals} deals, {self.games} games; intervals at 95%",
            f"{'Elo':>{width + 11}}{'':15}{places}",
        ]
        for place, bot in enumerate(order, 1):
            name = padded(names[bot], width)
            interval = "[{:+z.0f}, {:+z.0f}]".format(*self.rating_intervals[bot])
            scores = (self.cross_table[bot][rival] for rival in order)
            cells = "".join(f"{'-':>8}" if s is None else f"{s:8.1%}" for s in scores)
            lines.append(f"{place:2}  {name}{self.ratings[bot]:+z7.0f} {interval:14}{cells}")
        return "\n".join(lines)


@public
class ArenaError(KozyrError):
    """Some deals could not be finished. It has their `failures`, and the `result` of the rest."""

    failures: list[ArenaFailure]
    result: Any  # An ArenaResult or a TournamentResult, by the call.

    def __init__(self, failures: list[ArenaFailure], result: Any) -> None:
        first = failures[0]
        is_arena = isinstance(result, ArenaResult)
        names = [score.name for score in result.scores] if is_arena else result.names
        who = "a worker" if first.bot is None else names[first.bot]
        where = "" if first.seat is None else f" in seat {first.seat}"
        super().__init__(
            f"{who}{where} failed on deal {first.deal}, which is rules.deal({first.seed}): "
            f"{first.error} ({len(failures)} deals failed and {result.deals} finished)"
        )
        self.failures = failures
        self.result = result

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.failures, self.result)
