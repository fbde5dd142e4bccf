"""Matches: a series of deals, with the rotation and the score sheet."""

from __future__ import annotations

import copyreg
from _thread import RLock  # `threading` is slow to import.

from kozyr import _native
from kozyr._base.arguments import initialise_once, number_in
from kozyr._base.attributes import checked_state, restore_attributes
from kozyr._base.cards import parse_cards
from kozyr._base.errors import KozyrError, NotationError, PositionError
from kozyr._base.value import Value, public
from kozyr._engine.names import checked_names
from kozyr._engine.rules import Rules, expect_rules
from kozyr._engine.tags import Tags, checked_tags

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any, SupportsIndex

    from kozyr._base.cards import CardsLike
    from kozyr._engine.game import Game

_OWN_ATTRIBUTES = (
    "_initialised", "_lock", "_rules", "_seed", "_names", "_game", "_played", "_totals", "_tags"
)  # fmt: skip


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
        self.start.tags = game.tags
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

    Threads may share a match: each call sees it at one moment.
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
        expect_rules(rules)
        seed = None if seed is None else _native.checked_seed(seed)
        names = checked_names(names, rules.players)
        if dealer is None:
            dealer = _native.derive_seed(seed, 0) % rules.players
        game = _deal(rules, seed, 1, deck, dealer=dealer)
        game.names = names
        initialise_once(self)
        self._rules, self._seed, self._names, self._game = rules, seed, names, game
        self._lock = RLock()
        self._played: list[_Played] = []
        self._totals = [0] * rules.players
        self._tags = Tags()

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
    def tags(self) -> dict[str, str]:
        """Free text by name, such as an event or a date. Each deal has its own `game.tags`."""
        return self._tags

    @tags.setter
    def tags(self, tags: Mapping[str, str]) -> None:
        self._tags = checked_tags(tags)

    def _rename(self, seat: int, name: str) -> None:
        with self._lock:
            names = list(self._names or [""] * self._rules.players)
            names[seat] = name
            self._names = checked_names(names, len(names))
            for game in self._game, *(played.start for played in self._played):
                game.names = self._names

    @property
    def game(self) -> Game:
        """The present deal. A resignation closes it: it awaits nobody, and takes no move."""
        return self._game

    @property
    def resigned(self) -> int | None:
        """The seat that resigned, or None."""
        return self._game._resigned

    def _snapshot(self, history: bool = False) -> Match:
        """The match as it stands, out of other threads' reach. The present deal's moves cost time
        to copy, so they come only with `history`."""
        copy = Match.__new__(Match)
        with self._lock:
            vars(copy).update(vars(self))
            copy._played, copy._game = list(self._played), self._game._snapshot(history)
        copy._lock = RLock()
        return copy

    def games(self) -> list[Game]:
        """A copy of every deal so far, with its history. The last is the present one."""
        return [game.copy(history=True) for game in self._snapshot(history=True)._each_game()]

    def _each_game(self) -> Iterator[Game]:
        yield from (played.replay() for played in self._played)
        yield self._game._snapshot(history=True)

    def _present_scores(self) -> list[int] | None:
        """The present deal's scores, if it is finished."""
        game = self._game.copy()
        return game.scores() if game.is_over() else None

    def totals(self) -> list[int]:
        """Each seat's total over the finished deals. In Durak, how often it was the fool."""
        with self._lock:
            return _added(self._totals, self._present_scores())

    def score_sheet(self) -> list[ScoreLine]:
        """A line for each finished deal."""
        with self._lock:
            deals = [(played.start.dealer, played.scores) for played in self._played]
            deals.append((self._game.dealer, self._present_scores()))
        totals = [0] * self._rules.players
        sheet = []
        for dealer, scores in deals:
            if scores is not None:
                totals = _added(totals, scores)
                sheet.append(ScoreLine(dealer, list(scores), totals))
        return sheet

    def _ranked(self, totals: list[int]) -> list[list[int]]:
        sign = -1 if self._rules._high_score_wins else 1
        places: dict[tuple[bool, int], list[int]] = {}
        for side in self._rules.sides:
            places.setdefault((self.resigned in side, sign * totals[side[0]]), []).extend(side)
        return [sorted(places[place]) for place in sorted(places)]

    def standings(self) -> list[list[int]]:
        """The seats by place, best first. Partners and tied sides share a place."""
        with self._lock:
            return self._ranked(self.totals())

    def _ends_with(self, game: Game) -> bool:
        """Whether the match is over, given a copy of the present deal."""
        if self.resigned is not None:
            return True
        if not game.is_over():
            return False
        totals = _added(self._totals, game.scores())
        return self._rules._ends_match(len(self._played) + 1, totals, self._ranked(totals)[0])

    def is_over(self) -> bool:
        """Whether the match has ended. An open-ended Durak series ends only by resignation."""
        with self._lock:
            return self._ends_with(self._game.copy())

    def winners(self) -> list[int]:
        """The seats that won. Empty until the match is over."""
        with self._lock:
            game = self._game.copy()
            totals = _added(self._totals, game.scores() if game.is_over() else None)
            return self._ranked(totals)[0] if self._ends_with(game) else []

    def to_dict(self) -> dict[str, Any]:
        """The state of the match, ready for JSON. It has no card or seed, so all may see it."""
        match = self._snapshot()
        return {
            "rules": str(match._rules),
            "names": match._names and list(match._names),
            "game_number": len(match._played) + 1,
            "score_sheet": [
                {"dealer": line.dealer, "scores": line.scores, "totals": line.totals}
                for line in match.score_sheet()
            ],
            "totals": match.totals(),
            "standings": match.standings(),
            "over": match.is_over(),
            "winners": match.winners(),
            "resigned": match.resigned,
        }

    def _put_away(self, played: _Played, game: Game) -> None:
        totals = _added(self._totals, played.scores)
        # No call comes between these, so Ctrl-C cannot either.
        self._played += [played]
        self._totals, self._game = totals, game

    def next_game(self, *, deck: CardsLike | None = None) -> Game:
        """Deal the next game, which becomes `game`. `deck` overrides the shuffle."""
        cards = None if deck is None else parse_cards(deck)  # It can run the caller's code.
        with self._lock:
            last = self._game.copy(history=True)
            if self._ends_with(last):
                raise KozyrError("the match is over, so there is no next game")
            if not last.is_over():
                raise KozyrError("the present game is not over: finish it, or resign the match")
            number = len(self._played) + 2
            game = _deal(self._rules, self._seed, number, cards, **self._rules._next_seats(last))
            game.names = self._names
            self._put_away(_Played(last), game)
        return game

    def resign(self, seat: SupportsIndex) -> None:
        """End the match. The seat's side loses, and the finished deals rank the others."""
        number = number_in(seat, "seat", 0, self._rules.players - 1, PositionError)
        with self._lock:
            # Another thread's move may end the deal, and so the match, between the two steps.
            while not self._ends_with(seen := self._game.copy()):
                if self._game._close(number, seen):
                    return
        raise KozyrError("the match is over, so nobody can resign")

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            if name in _OWN_ATTRIBUTES:  # As after a pickle that lacks its state.
                raise KozyrError(f"this {type(self).__name__} was never initialised")
            return object.__getattribute__(self, name)

    def __str__(self) -> str:
        from kozyr._engine.score_sheet import draw_score_sheet

        return draw_score_sheet(self._snapshot())

    def __repr__(self) -> str:
        return f"<Match with totals {self.totals()}: {self._rules}>"

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a subclass or the caller has added to the match. The rest is in its record."""
        state: Any = super().__getstate__()
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        return {k: v for k, v in attributes.items() if k not in _OWN_ATTRIBUTES}, slots

    def __reduce__(self) -> tuple[Any, ...]:
        from kozyr._records import dumps

        state = dumps(self), self.__getstate__()
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: tuple[str, object]) -> None:
        from kozyr._records import loads

        record, attributes = checked_state(self, state)
        match = loads(record)
        if not isinstance(match, Match):
            raise NotationError("a pickled match holds the record of a game")
        initialise_once(self)
        vars(self).update(vars(match))
        restore_attributes(self, attributes)


def _deal(
    rules: Rules, seed: int | None, number: int, deck: CardsLike | None, **seats: Any
) -> Game:
    own_seed = None if seed is None or deck is not None else _native.derive_seed(seed, number)
    return rules._game_type(rules, seed=own_seed, deck=deck, **seats)


def _added(totals: list[int], scores: list[int] | None) -> list[int]:
    return list(totals) if scores is None else [a + b for a, b in zip(totals, scores, strict=True)]
