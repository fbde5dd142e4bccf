"""One seat's whole story."""

from __future__ import annotations

from contextlib import suppress
from functools import reduce
from operator import methodcaller

from kozyr import _native
from kozyr._base.arguments import bare, expect, initialise_once, lower_case, number_in
from kozyr._base.cards import Card, parse_cards
from kozyr._base.errors import KozyrError, NotationError, NothingToUndoError, PositionError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.value import public
from kozyr._language.phrases import phrase
from kozyr._model.events import events_of_move
from kozyr._model.recollection import catch_up
from kozyr._model.rules import expect_rules
from kozyr._model.rules_text import parse_rules
from kozyr._native import CardSet
from kozyr._tracking.moment import Moment
from kozyr._tracking.story import Opening
from kozyr._tracking.told_events import by_move, ended, followed, started, well_formed
from kozyr._tracking.witness import advanced, cards_needed, refuse_repeats
from kozyr._tracking.witness_deal import opened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any, Self, SupportsIndex

    from kozyr._base.cards import CardLike, CardsLike
    from kozyr._model.events import Event
    from kozyr._model.game import Game
    from kozyr._model.moves import Move, MoveLike
    from kozyr._model.rules import Rules
    from kozyr._model.view import View


@public
class Tracker:
    """All that one seat has seen, in order, and nothing else. `seat` is None for a spectator.

    For a real table, give the `hand`, the `centre` cards in the order turned up, the shown `bottom`
    card (in Durak, the turned trump), and the `leader`. That seat is taken to have the lowest
    trump unless it was `appointed`; `lowest_trump` is the card, if the rules show it.
    """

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
        viewer, dealing, leading = (
            _seat(rules, number, name)
            for number, name in ((seat, "seat"), (dealer, "dealer"), (leader, "leader"))
        )
        shown, lowest = (None if card is None else Card(card) for card in (bottom, lowest_trump))
        opening = Opening(
            dealing, parse_cards(hand), parse_cards(centre), shown, leading, appointed, lowest
        )
        if viewer is None and opening.hand:
            raise PositionError("a spectator has no hand")
        moment = _possible(opened(rules, viewer, opening))
        initialise_once(self)
        self._moment = moment

    @classmethod
    def _at(cls, moment: Moment) -> Self:
        tracker = cls.__new__(cls)
        initialise_once(tracker)
        tracker._moment = moment
        return tracker

    @classmethod
    def from_events(cls, events: Iterable[Mapping[str, Any]], seat: SupportsIndex | None) -> Self:
        """From a seat's events of one deal, from the first on, as they come out of JSON."""
        with well_formed(events):
            first, *later = by_move(events, None) or [[]]
            if not first or first[0]["type"] != "start":
                raise NotationError("a tracker's events begin with the event 'start'")
            rules = parse_rules(first[0]["rules"])
            moment = started(rules, _seat(rules, seat, "seat"), first)
            return cls._at(_possible(reduce(followed, later, moment)))

    def update(self, events: Iterable[Mapping[str, Any]]) -> None:
        """Take in later events. Those that it already has are passed over."""
        with well_formed(events):
            moment = self._moment
            self._moment = _possible(reduce(followed, by_move(events, moment), moment))

    @property
    def view(self) -> View:
        """The seat's view of the game as it stands."""
        return self._moment.view

    def push(
        self, move: MoveLike, seat: SupportsIndex | None = None, *, cards: CardsLike = ()
    ) -> None:
        """Enter any seat's move, by default that of the seat on turn.

        `cards` are those that it brings into sight, in order: what this seat is then dealt or
        draws, or face-down cards that it is shown. A rival's card played face down is `"bluff"`.
        """
        moment, given = self._moment, parse_cards(cards)
        view = moment.view
        refuse_repeats(given)
        view._refuse_if_closed()
        mover = view.turn if seat is None else _seat(view.rules, seat, "seat")
        played: Move | str
        if (
            isinstance(move, str)
            and (kind := lower_case(bare(move))) in view.rules._move_type._secret_kinds
        ):
            played = kind
        else:
            played = view.rules.move(move)
        if mover is None:
            raise IllegalMoveError("game_over")
        if isinstance(played, str) and mover == view.seat:
            raise NotationError(phrase("tracker.own_secret"))

        def ask(number: int, event: Event, standins: CardSet, unknown: CardSet) -> list[Card]:
            known = CardSet(event["cards"]) - standins
            given[:] = [card for card in given if card not in known]
            if not given and standins == unknown:
                return list(standins)
            if len(given) < len(standins):
                raise cards_needed(event, standins, len(given))
            return [given.pop(0) for _ in standins]

        after = advanced(moment, mover, played, ask)
        own = [card for event in after.events[1:] for card in parse_cards(event.get("cards", ()))]
        if extra := [card for card in given if card not in own]:
            raise PositionError(phrase("tracker.not_shown", cards=extra))
        self._moment = _possible(after)

    def pop(self) -> None:
        """Take back the last move."""
        if self._moment.before is None:
            raise NothingToUndoError(phrase("position.no_undo"))
        self._moment = self._moment.before

    def sample(self, seed: SupportsIndex | None = None, *, history: bool = False) -> Game:
        """A game, uniform over the deals that the story allows.

        With `history` it has the moves so far, so the seat's information key is the real one.
        """
        if history:
            return self._moment.history({}, _native.checked_seed(seed))
        return self._moment.source.sample(seed)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            if name == "_moment":
                raise KozyrError(f"this {type(self).__name__} was never initialised")
            return object.__getattribute__(self, name)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with the {repr(self.view)[1:]}"

    def __copy__(self) -> Self:
        return self._at(self._moment)

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        events = [{"index": n, **event} for n, event in enumerate(self._moment.all_events())]
        return methodcaller("from_events", events, self.view.seat), (type(self),)


def _seat(rules: Rules, seat: object, name: str) -> int | None:
    return None if seat is None else number_in(seat, name, 0, rules.players - 1, PositionError)


def _possible(moment: Moment) -> Moment:
    with suppress(PositionError):
        _ = moment.source
        return moment
    try:
        # Without its opening, a story says nothing of who led.
        moment.layout.belief(moment.story.but(opening=()), {})
    except PositionError:
        raise PositionError(phrase("tracker.no_deal_at_all")) from None
    raise PositionError(phrase("tracker.first_lead", seat=moment.story.opening[-1]["attacker"]))


def tracker_of(game: Game, seat: SupportsIndex | None) -> Tracker:
    viewer = game.view(seat).seat

    def make(before: Moment | None, rest: Game, history: list[Any], made: int) -> Moment:
        return Moment(before, *events_of_move(rest, history, made, viewer))

    link, rest = catch_up(game, viewer, game._recollections.get(("tracker", viewer)), make)
    game._recollections["tracker", viewer] = link
    return Tracker._at(ended(link.value, rest._endings))
