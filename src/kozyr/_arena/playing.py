"""Playing one duplicate deal."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, SupportsIndex

from kozyr import _native
from kozyr._arena.results import ArenaFailure
from kozyr._base.arguments import expect
from kozyr._base.errors import KozyrError
from kozyr._match.match import Match
from kozyr._model.game import Game
from kozyr._model.rules import Rules
from kozyr._records import dumps

Bot = Callable[[Any], str | SupportsIndex]
Seating = tuple[int, ...]  # The index of each side's bot.


class Played(NamedTuple):
    """A finished deal. `gains` has each game's returns by side, times `Contest.rivals`.

    That makes them whole numbers, so the order in which deals are added up cannot matter.
    """

    deal: int
    gains: list[list[int]]
    records: list[str]


Outcome = Played | ArenaFailure


def names_of(bots: Sequence[Bot]) -> list[str]:
    return numbered([getattr(bot, "__name__", type(bot).__name__)[:100] for bot in bots])


def numbered(names: list[str]) -> list[str]:
    """The names, with its index after each one that is not unique."""
    return [f"{name} {i}" if names.count(name) > 1 else name for i, name in enumerate(names)]


def rotations(seating: Sequence[int]) -> list[Seating]:
    return [(*seating[-turn:], *seating[:-turn]) for turn in range(len(seating))]


class Contest:
    """All that a worker needs in order to play any deal, once for each seating."""

    def __init__(
        self,
        rules: Rules,
        bots: Sequence[Bot],
        names: list[str],
        seatings: list[Seating],
        seed: int | None,
        records: bool,
        matches: bool,
    ) -> None:
        expect(matches, bool, "matches", "True or False")
        if matches and not _native.has_match_end(rules):
            raise KozyrError(f"a match of '{rules}' never ends: give it a length, as in games=5")
        for bot in bots:
            if not callable(bot) or isinstance(bot, type):
                raise TypeError(f"a bot is a callable from a view to a move, not {bot!r}")
        self.rules = rules
        self.rivals = len(rules.sides) - 1
        self.bots = list(bots)
        self.names = names
        self.seatings = seatings
        self.seed = _native.checked_seed(seed)
        self.seeded = seed is not None
        self.records, self.matches = bool(records), matches

    def play(self, deal: int) -> Outcome:
        seed, sides = _native.derive_seed(self.seed, deal), self.rivals + 1
        played = Played(deal, [], [])
        for seating in self.seatings:
            # Side `s` is the seats that leave `s` when divided by the number of sides.
            seated = [seating[seat % sides] for seat in range(self.rules.players)]
            names = [self.names[index] for index in seated]
            whole = self._start(seed, names)
            for game in _deals_of(whole):
                while (seat := game.turn) is not None:
                    bot = self.bots[seated[seat]]
                    try:
                        game.push(bot(whole._shown_to(bot, seat)))
                    except (Exception, SystemExit) as error:
                        told = _told(error)
                        return ArenaFailure(seated[seat], deal, seed, seat, told, dumps(whole))
            played.gains.append(_gains(whole, sides))
            if self.records:
                played.records.append(dumps(whole))
        return played

    def _start(self, seed: int, names: list[str]) -> Game | Match:
        if self.matches:
            return Match(self.rules, seed=seed, names=names)
        game = self.rules.deal(seed)
        game.names = names
        return game

    def lost(self, deal: int, error: BaseException) -> ArenaFailure:
        """The failure of a deal that the executor did not bring back."""
        seed = _native.derive_seed(self.seed, deal)
        return ArenaFailure(None, deal, seed, None, _told(error), "")


def _deals_of(whole: Game | Match) -> Iterator[Game]:
    """Each is played to its end before the next is asked for."""
    yield whole if isinstance(whole, Game) else whole.game
    while isinstance(whole, Match) and not whole.is_over():
        if len(whole._played) == 1000 and not any(whole.totals()):
            raise KozyrError(f"a match of '{whole.rules}' had no score after 1,000 deals")
        yield whole.next_game()


def _gains(whole: Game | Match, sides: int) -> list[int]:
    """A match's lone winner has a return of 1, and the others share the loss."""
    if isinstance(whole, Game):
        return [round(value * (sides - 1)) for value in whole.returns()[:sides]]
    won = [side in whole.winners() for side in range(sides)]
    return [sides * own - sum(won) for own in won]


def _told(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
