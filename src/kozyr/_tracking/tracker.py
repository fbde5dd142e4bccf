"""All that one seat has seen. The core follows the play and draws the samples."""

from __future__ import annotations

from operator import methodcaller
from typing import cast

from kozyr import _native
from kozyr._base.arguments import bare, brief, expect, lower_case, number_in
from kozyr._base.cards import parse_cards
from kozyr._base.errors import KozyrError, NotationError, NothingToUndoError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.value import public
from kozyr._language.phrases import phrase
from kozyr._model.rules import expect_rules
from kozyr._model.rules_text import parse_rules
from kozyr._model.view import View
from kozyr._tracking.told_events import events_since, followed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any, Self, SupportsIndex

    from kozyr._base.cards import Card, CardLike, CardsLike
    from kozyr._model.game import Game
    from kozyr._model.moves import MoveLike
    from kozyr._model.rules import Rules
    from kozyr.dicts import Event, MatchDict

    Standing = tuple[list[int], list[int], int]  # A match's options, totals and finished deals.


@public
class Tracker(_native.TrackerCore):
    """All that one seat has seen in one deal, in order, and nothing else.

    Games and matches make trackers. Make one yourself to follow a table with real cards. An entry
    that cannot be true is refused with the cause, and changes nothing.

    Args:
        rules: The rules of the table.
        seat: Your seat, or None for a spectator.
        hand: The cards that you were dealt.
        centre: The cards turned up on the table, in the order dealt.
        bottom: The deck's last card, if it is shown. In Durak it is the turned trump.
        dealer: By default the last seat.
        leader: The seat that leads in Durak, which is taken to hold the lowest trump.
        appointed: Whether the leader was chosen in another way.
        lowest_trump: That card, if the rules show it.
    """

    _match: MatchDict | None = None
    _standing: Standing | None = None

    def __init__(
        self,
        rules: Rules,
        seat: SupportsIndex | None,
        hand: CardsLike = (),
        *,
        centre: CardsLike = (),
        bottom: CardLike | None = None,
        dealer: SupportsIndex | None = None,
        leader: SupportsIndex | None = None,
        appointed: bool = False,
        lowest_trump: CardLike | None = None,
    ) -> None:
        expect_rules(rules)
        expect(appointed, bool, "appointed", "True or False")
        state = _native.state_of_deal(
            rules, seat, hand, centre, bottom, dealer, leader, appointed, lowest_trump
        )
        self._begin(state.checked())

    @classmethod
    def _at(cls, state: _native.InformationState) -> Self:
        return cls.__new__(cls)._begin(state)

    @classmethod
    def from_events(cls, events: Iterable[Mapping[str, Any]], seat: SupportsIndex | None) -> Self:
        """The tracker for the `events` that a `seat` saw in one deal, from the first on."""
        return cls._at(followed(None, events, seat))

    @classmethod
    def from_view(cls, view: View) -> Self:
        """A tracker that starts at a `view`, and knows nothing of the play before it."""
        expect(view, View, "view", "a view")
        return cls._at(_native.state_of_view(view))

    @property
    def match(self) -> MatchDict | None:
        """How the match stands, as `match.to_dict()` gives it, or None for a single deal. While it
        is set, the bots, the searches and the coach play for the match, if its rules end it."""
        return self._match

    @match.setter
    def match(self, match: MatchDict | None) -> None:
        self._standing = None if match is None else _standing(match, self.view.rules)
        self._match = match

    def information_hash(self) -> int:
        """What `game.information_hash(seat)` gives in the real game."""
        return self._state.hash

    def chances(self) -> dict[int | str, dict[Card, float]]:
        """For each place that has unseen cards, each unseen card's chance of being there."""
        from kozyr._tracking.probabilities import chances_in

        return chances_in(self.view, _native.BeliefCore(self._state))

    def deals(self, limit: int = 10_000) -> list[tuple[Game, float]]:
        """Every game that a sample can be, with its probability, the likeliest first. If there are
        more than `limit`, it raises a `KozyrError`."""
        from kozyr._tracking.probabilities import deals_in

        return deals_in(_native.BeliefCore(self._state), limit)

    def events(self, since: SupportsIndex = 0) -> list[Event]:
        """What the seat has seen, from event number `since`. `from_events` reads it back."""
        first = number_in(since, "since", 0, 2**63 - 1)
        return cast("list[Event]", events_since(self._state, first))

    def update(self, events: Iterable[Mapping[str, Any]]) -> None:
        """Take in later `events`, with all those of a move together. Known ones are passed over."""
        self._state = followed(self._state, events, None)

    def push(
        self, move: MoveLike, seat: SupportsIndex | None = None, *, cards: CardsLike = ()
    ) -> None:
        """Enter a `move` of any `seat`, by default the one on turn.

        `cards` are those that it brings into sight, in order: what this seat is then dealt or
        draws, or face-down cards that it is shown. A rival's card played face down is `"bluff"`.
        """
        state, given = self._state, parse_cards(cards)
        view = state.view
        table, mover = view.rules._move_type._table, view.turn if seat is None else seat
        view._refuse_if_closed()
        secret = table.secret(lower_case(bare(move[:200]))) if isinstance(move, str) else None
        played = view.rules.move(move) if secret is None else secret
        if mover is None:
            raise IllegalMoveError("game_over")
        if secret is not None and mover == view.seat:
            raise NotationError(phrase("tracker.own_secret"))
        self._state = state.followed(mover, played, secret is not None, given, False).checked()

    def pop(self) -> None:
        """Take back the last move."""
        if (before := self._state.before) is None:
            raise NothingToUndoError(phrase("position.no_undo"))
        self._state = before

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with the {repr(self.view)[1:]}"

    def __copy__(self) -> Self:
        twin = self._at(self._state)
        twin._match, twin._standing = self._match, self._standing
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        rebuild = methodcaller("from_events", self.events(), self.view.seat)
        return rebuild, (type(self),), self._match and (None, {"match": self._match})


def _standing(match: MatchDict, rules: Rules) -> Standing | None:
    expect(match, dict, "match", "a dict, as from match.to_dict()")
    if (line := match.get("rules", str(rules))) != str(rules) and parse_rules(line) != rules:
        raise KozyrError(f"a match of {brief(line)} has no deal of '{rules}'")
    try:
        deals = number_in(match["game_number"], "game_number", 1, 2**53) - 1
        # The present totals would count this deal too, once it is over.
        listed = match["score_sheet"][deals - 1]["totals"] if deals else [0] * rules.players
    except (LookupError, TypeError):
        raise KozyrError("a match needs its game_number, and a score_sheet up to that") from None
    expect(listed, list, "a match's totals", "a list")
    if len(listed) != rules.players:
        raise KozyrError(f"a match's totals must be one for each of the {rules.players} seats")
    totals = [number_in(total, "a match's total", 0, 2**53) for total in listed]
    return (rules._match_options(), totals, deals) if _native.has_match_end(rules) else None
