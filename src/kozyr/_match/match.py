"""Matches: a series of deals, with the rotation and the score sheet."""

from __future__ import annotations

import copyreg
from _thread import RLock  # `threading` is slow to import.

from kozyr import _native
from kozyr._base.arguments import initialise_once, number_in
from kozyr._base.attributes import checked_state, restore_attributes
from kozyr._base.cards import parse_cards
from kozyr._base.errors import KozyrError, NotationError, PositionError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.names import checked_names
from kozyr._base.tags import Tags, checked_tags
from kozyr._base.value import public
from kozyr._match.standing import Played, Standing
from kozyr._model.rules import Rules, expect_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any, SupportsIndex

    from kozyr._base.cards import CardsLike
    from kozyr._match.standing import ScoreLine
    from kozyr._model.game import Game
    from kozyr._model.moves import MoveLike
    from kozyr._model.view import View
    from kozyr._tracking.tracker import Tracker
    from kozyr.dicts import MatchDict, Update

_OWN_ATTRIBUTES = (
    "_initialised", "_lock", "_rules", "_seed", "_names", "_game", "_played", "_tags"
)  # fmt: skip


@public
class Match:
    """Deals played one after another. Play `game` to its end, then call `next_game()`.

    Threads may share a match, and each call sees it at one moment.

    Args:
        rules: The rules, which also say when the match ends.
        seed: Fixes the first dealer and every deal. Without one, the operating system shuffles each
            deal afresh, and none says anything about the next.
        dealer: The first dealer, who is otherwise drawn by lot.
        deck: The first deal's cards, from the top down.
        names: The players' names, by seat.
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
        self._played: list[Played] = []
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

    def rename(self, seat: SupportsIndex, name: str) -> None:
        """Give a `seat` a new `name`, in every deal. If the others had none, they get `""`."""
        number = self._seat(seat)
        with self._lock:
            names = list(self._names or [""] * self._rules.players)
            names[number] = name
            self._names = checked_names(names, len(names))
            for game in self._game, *(played.start for played in self._played):
                game.names = self._names

    def _seat(self, seat: SupportsIndex) -> int:
        return number_in(seat, "seat", 0, self._rules.players - 1, PositionError)

    @property
    def game(self) -> Game:
        """The present deal. `concede`, `resign` and `finish` close it to moves and to `pop`."""
        return self._game

    @property
    def resigned(self) -> int | None:
        """The seat that resigned, or None."""
        return self._game._endings.get("resigned")

    def _snapshot(self, history: bool = False) -> Match:
        """The match as it stands, out of other threads' reach. The present deal's moves cost time
        to copy, so they come only with `history`."""
        copy = Match.__new__(Match)
        with self._lock:
            vars(copy).update(vars(self))
            copy._played, copy._game = list(self._played), self._game._snapshot(history)
        copy._lock = RLock()
        return copy

    def _twin(self) -> Match:
        """It shares nothing that can change, and has none of the attributes that were added."""
        now, twin = self._snapshot(history=True), type(self).__new__(type(self))
        vars(twin).update((name, getattr(now, name)) for name in _OWN_ATTRIBUTES)
        twin._played, twin.tags = [played.copy() for played in now._played], now._tags
        return twin

    def games(self) -> list[Game]:
        """A copy of every deal so far, with its history. The last is the present one."""
        *played, last = self._snapshot(history=True)._each_game()
        conceded = {way: seat for way, seat in last._endings.items() if way == "conceded"}
        return [*played, last.copy(history=True)._ended(conceded)]

    def _each_game(self) -> Iterator[Game]:
        yield from (played.replay() for played in self._played)
        yield self._game._snapshot(history=True)

    def _standing(self, history: bool = False) -> Standing:
        with self._lock:
            return Standing(self._played, self._game._snapshot(history))

    def totals(self) -> list[int]:
        """Each seat's total over the finished deals. In Durak, how often it was the fool."""
        return self._standing().totals

    def score_sheet(self) -> list[ScoreLine]:
        """A line for each finished deal."""
        return self._standing().sheet()

    def standings(self) -> list[list[int]]:
        """The seats by place, best first. Partners and tied sides share a place."""
        return self._standing().places

    def is_over(self) -> bool:
        """Whether the match has ended. An open Durak series ends by `finish` or `resign`."""
        return self._standing().over

    def winners(self) -> list[int]:
        """The seats that won. Empty until the match is over."""
        return self._standing().winners

    def to_dict(self) -> MatchDict:
        """The state of the match, ready for JSON. It has no card or seed, so all may see it."""
        with self._lock:
            return self._standing().to_dict(self._names)

    def tracker(self, seat: SupportsIndex | None) -> Tracker:
        """The tracker of a `seat` in the present deal, which also knows how the match stands."""
        with self._lock:
            tracker: Tracker = self._game.tracker(seat)
            tracker.match = self.to_dict()
        return tracker

    def _shown_to(self, bot: object, seat: int | None) -> Tracker | View:
        return self.tracker(seat) if getattr(bot, "uses_history", False) else self._game.view(seat)

    def _first_step(self) -> int:
        return self._played[-1].steps.stop if self._played else 1

    def update(self, seat: SupportsIndex | None, cursor: SupportsIndex | None = None) -> Update:
        """One moment of the match as a `seat` sees it, for JSON. None is a spectator.

        It has the seat's `events` since `cursor`, through all the deals, its `view`, the `match`,
        and the `cursor` to give next time. A cursor is the same for every seat, and says nothing of
        hidden cards. One that marks no moment of the match, as after `pop()`, is refused. Its check
        has 20 bits, which catches slips and is no signature.
        """
        from kozyr._match.cursors import Trail, checked_cursor, events_since

        viewer = None if seat is None else self._seat(seat)
        seen = checked_cursor(cursor)
        with self._lock:
            played, names = list(self._played), self._names
            present = Trail(self._game, self._first_step(), seen)
        return {
            "events": events_since(seen, played, present, viewer),
            "view": present.game.view(viewer).to_dict(),
            "match": Standing(played, present.game).to_dict(names),
            "cursor": present.last_cursor(),
        }

    def push(
        self, move: MoveLike, seat: SupportsIndex, *, cursor: SupportsIndex | None = None
    ) -> None:
        """Play a `move` for a `seat` in the present deal.

        Given the `cursor` of the update on which it was chosen, it is refused as `too_late` if it
        no longer means what it did. Text is read as `parse_move` would have read it at that moment.
        """
        from kozyr._match.cursors import Trail, checked_cursor

        mover, seen = self._seat(seat), checked_cursor(cursor)
        said = move if isinstance(move, str) else self._rules.move(move)
        with self._lock:
            if seen is None:
                return self._game.push(
                    self._game._snapshot()._meant(said, mover, self._names), mover
                )
            if (trail := Trail(self._game, self._first_step(), seen)).holds():
                chosen = trail.position()._meant(said, mover, self._names)
                if not trail.is_late(chosen, mover):
                    return self._game.push(chosen, mover)
        raise IllegalMoveError("too_late", {"seat": mover})

    def next_game(self, *, deck: CardsLike | None = None) -> Game:
        """Deal the next game, which becomes `game`. `deck` overrides the shuffle."""
        cards = None if deck is None else parse_cards(deck)  # It can run the caller's code.
        with self._lock:
            last = self._standing(history=True)
            if last.over:
                raise KozyrError("the match is over, so there is no next game")
            if last.line is None:
                raise KozyrError("the present game is not over: finish it, or resign the match")
            seats = _native.next_seats(last.game, self._rules._match_options())
            game = _deal(self._rules, self._seed, last.number + 1, cards, **seats)
            game.names = self._names
            played = Played(last.game, last.line, self._first_step())
            # No call comes between these, so Ctrl-C cannot either.
            self._played += [played]
            self._game = game
        return game

    def _end(self, way: str, seat: int, refusal: str) -> None:
        with self._lock:
            # Another thread's move may end the deal, and so the match, between the two steps.
            while not (standing := self._standing()).over:
                if self._game._close(way, seat, standing.game):
                    return
        raise KozyrError(f"the match is over, so {refusal}")

    def concede(self, seat: SupportsIndex) -> None:
        """Have a `seat` give up this deal of Durak. It is the fool, and the match goes on."""
        self._end("conceded", self._seat(seat), "nobody can concede")

    def resign(self, seat: SupportsIndex) -> None:
        """End the match. The side of `seat` loses, and the finished deals rank the others."""
        self._end("resigned", self._seat(seat), "nobody can resign")

    def finish(self) -> None:
        """End the match as it stands. The finished deals rank the sides."""
        self._end("finished", True, "there is nothing to finish")

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            if name in _OWN_ATTRIBUTES:  # As after a pickle that lacks its state.
                raise KozyrError(f"this {type(self).__name__} was never initialised")
            return object.__getattribute__(self, name)

    def to_str(self, *, language: str = "en") -> str:
        """The score sheet as text in a `language`. `str()` is that in English."""
        from kozyr._match.score_sheet import draw_score_sheet
        from kozyr._render.ink import Ink

        match = self._snapshot()
        return draw_score_sheet(match, Ink(False, language, match.names))

    def __str__(self) -> str:
        return self.to_str()

    def __repr__(self) -> str:
        return f"<Match with totals {self.totals()}: {self._rules}>"

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a subclass or the caller has added to the match. The rest is in its record."""
        state: Any = super().__getstate__()
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        return {k: v for k, v in attributes.items() if k not in _OWN_ATTRIBUTES}, slots

    def __copy__(self) -> Match:
        twin = self._twin()
        restore_attributes(twin, self.__getstate__())
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Match:
        from copy import deepcopy

        twin = memo[id(self)] = self._twin()
        restore_attributes(twin, deepcopy(self.__getstate__(), memo))
        return twin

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
