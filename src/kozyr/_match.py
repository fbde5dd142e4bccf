"""Matches: a series of deals, with the rotation and the score sheet."""

from __future__ import annotations

from kozyr import _native
from kozyr._arguments import expect, number_in
from kozyr._durak import Durak
from kozyr._errors import KozyrError, PositionError
from kozyr._rules import DostKazigiRules, DurakRules, PistiRules, Rules
from kozyr._table import checked_names
from kozyr._value import Value, public

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, SupportsIndex

    from kozyr._cards import CardsLike
    from kozyr._game import Game


@public
class ScoreLine(Value):
    """One finished deal: its `dealer`, each seat's `scores`, and the `totals` after it."""

    __slots__ = ("dealer", "scores", "totals")
    dealer: int
    scores: list[int]
    totals: list[int]


class _Played:
    """A deal that is put away, in a few bytes a move where a game needs 250."""

    __slots__ = ("moves", "scores", "seats", "start")

    def __init__(self, game: Game) -> None:
        game = game.copy(history=True)
        history = game.history
        self.start = game._before(0)
        self.seats = bytes(seat for seat, _ in history)
        self.moves = tuple(move for _, move in history)
        self.scores = game.scores() if game.is_over() else None

    def replay(self) -> Game:
        game = self.start.copy()
        for seat, move in zip(self.seats, self.moves, strict=True):
            game.push(move, seat)
        return game


@public
class Match:
    """Deals played one after another: play `game` to its end, then call `next_game()`.

    A `seed` fixes the first dealer and every deal. Without one, each deal is shuffled afresh
    by the operating system, and none says anything about the next. `dealer` overrides the
    lot, and `deck` the first shuffle.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        seed: SupportsIndex | None = None,
        dealer: SupportsIndex | None = None,
        deck: CardsLike | None = None,
        names: Iterable[str] | None = None,
    ) -> None:
        expect(rules, Rules, "rules", "PistiRules, DurakRules or DostKazigiRules")
        self._rules = rules
        self._seed = None if seed is None else _native.checked_seed(seed)
        self._names = checked_names(names, rules.players)
        self._played: list[_Played] = []
        self._totals = [0] * rules.players
        self._resigned: int | None = None
        if dealer is None:
            dealer = _native.derive_seed(self._seed, 0) % rules.players
        self._game = self._deal(1, deck, dealer=dealer)

    def _deal(self, number: int, deck: CardsLike | None, **seats: Any) -> Game:
        seeded = self._seed is not None and deck is None
        seed = _native.derive_seed(self._seed, number) if seeded else None
        game = self._rules._game_type(self._rules, seed=seed, deck=deck, **seats)
        game.names = self._names
        return game

    @property
    def rules(self) -> Rules:
        """The rules being played."""
        return self._rules

    @property
    def seed(self) -> int | None:
        """The seed, if one was given. Whoever has it can work out every deal."""
        return self._seed

    @property
    def names(self) -> tuple[str, ...] | None:
        """The players' names by seat, or None."""
        return self._names

    @property
    def game(self) -> Game:
        """The present deal. After a resignation, moves made on it no longer count."""
        return self._game

    @property
    def resigned(self) -> int | None:
        """The seat that resigned, or None."""
        return self._resigned

    def games(self) -> list[Game]:
        """A copy of every deal so far, with its history. The last is the present one."""
        return list(self._each_game())

    def _each_game(self) -> Iterator[Game]:
        yield from (played.replay() for played in self._played)
        if self._resigned is None:
            yield self._game.copy(history=True)

    def _present_scores(self) -> list[int] | None:
        """The present deal's scores, if it is finished and not yet put away."""
        return self._game.scores() if self._resigned is None and self._game.is_over() else None

    def totals(self) -> list[int]:
        """Each seat's total over the finished deals. In Durak, how often it was the fool."""
        return _added(self._totals, self._present_scores())

    def score_sheet(self) -> list[ScoreLine]:
        """A line for each finished deal."""
        deals = [(played.start.dealer, played.scores) for played in self._played]
        totals = [0] * self._rules.players
        sheet = []
        for dealer, scores in [*deals, (self._game.dealer, self._present_scores())]:
            if scores is not None:
                totals = _added(totals, scores)
                sheet.append(ScoreLine(dealer, list(scores), totals))
        return sheet

    def standings(self) -> list[list[int]]:
        """The seats by place, best first. Partners and tied sides share a place."""
        sign = -1 if isinstance(self._rules, PistiRules) else 1
        totals = self.totals()
        places: dict[tuple[bool, int], list[int]] = {}
        for side in self._rules.sides:
            places.setdefault((self._resigned in side, sign * totals[side[0]]), []).extend(side)
        return [sorted(places[place]) for place in sorted(places)]

    def is_over(self) -> bool:
        """Whether the match has ended. An open-ended Durak series ends only by resignation."""
        if self._resigned is not None:
            return True
        if not self._game.is_over():
            return False
        rules = self._rules
        if isinstance(rules, PistiRules):
            return max(self.totals()) >= rules.target and self.standings()[0] in rules.sides
        assert isinstance(rules, (DurakRules, DostKazigiRules))
        length = rules.games if isinstance(rules, DurakRules) else rules.hands
        return len(self._played) + 1 == length

    def winners(self) -> list[int]:
        """The seats that won. Empty until the match is over."""
        return self.standings()[0] if self.is_over() else []

    def to_dict(self) -> dict[str, Any]:
        """The state of the match, ready for JSON. It has no card or seed, so all may see it."""
        return {
            "rules": str(self._rules),
            "names": self._names and list(self._names),
            "game_number": len(self._played) + (self._resigned is None),
            "score_sheet": [
                {"dealer": line.dealer, "scores": line.scores, "totals": line.totals}
                for line in self.score_sheet()
            ],
            "totals": self.totals(),
            "standings": self.standings(),
            "over": self.is_over(),
            "winners": self.winners(),
            "resigned": self._resigned,
        }

    def _next_seats(self) -> dict[str, int]:
        game, players = self._game, self._rules.players
        if not isinstance(game, Durak):
            return {"dealer": (game.dealer + 1) % players}
        if game.fool is None:
            return {"dealer": game.dealer}
        step = {"after_fool": 1, "before_fool": -1}.get(game.rules.next_leader)
        return {"dealer": game.fool} | ({"leader": (game.fool + step) % players} if step else {})

    def _put_away(self) -> None:
        played = _Played(self._game)
        self._played.append(played)
        self._totals = _added(self._totals, played.scores)

    def next_game(self, *, deck: CardsLike | None = None) -> Game:
        """Deal the next game, which becomes `game`. `deck` overrides the shuffle."""
        if self.is_over():
            raise KozyrError("the match is over, so there is no next game")
        if not self._game.is_over():
            raise KozyrError("the present game is not over: finish it, or resign the match")
        game = self._deal(len(self._played) + 2, deck, **self._next_seats())
        self._put_away()
        self._game = game
        return game

    def resign(self, seat: SupportsIndex) -> None:
        """End the match. The seat's side loses, and the finished deals rank the others."""
        number = number_in(seat, "seat", 0, self._rules.players - 1, PositionError)
        if self.is_over():
            raise KozyrError("the match is over, so nobody can resign")
        self._put_away()
        self._resigned = number

    def __str__(self) -> str:
        from kozyr._drawing.text import draw_score_sheet

        return draw_score_sheet(self)

    def __repr__(self) -> str:
        return f"<Match with totals {self.totals()}: {self._rules}>"

    def __reduce__(self) -> tuple[Any, ...]:
        from kozyr import dumps, loads  # By their public names, which the pickle stores.

        return loads, (dumps(self),)


def _added(totals: list[int], scores: list[int] | None) -> list[int]:
    return list(totals) if scores is None else [a + b for a, b in zip(totals, scores, strict=True)]
