"""Following a table by the events that a seat is sent, and checking them."""

from __future__ import annotations

from contextlib import contextmanager, suppress
from itertools import zip_longest

from kozyr._base.arguments import brief, expect, number_in
from kozyr._base.errors import KozyrError, NotationError, PositionError
from kozyr._model.events import ENDINGS, ending_events, ending_of
from kozyr._native import CardSet
from kozyr._tracking.moment import Moment
from kozyr._tracking.witness import advanced
from kozyr._tracking.witness_deal import DealIncomplete, composed, opened, opening_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from kozyr._base.cards import Card
    from kozyr._model.events import Event
    from kozyr._model.rules import Rules

_OPTIONAL_KEYS = "seats", "sides", "caught"  # Events that release 1.1 stored lack them.


@contextmanager
def well_formed(events: object) -> Iterator[None]:
    """They come from outside, so a field of the wrong type is bad data, and no slip in a call."""
    if isinstance(events, (str, bytes, dict)) or not hasattr(events, "__iter__"):
        expect(events, list, "events", "a list of events")
    try:
        yield
    except KozyrError:
        raise
    except KeyError as error:
        raise NotationError(f"these are not a game's events: {error} is missing") from None
    except (LookupError, AttributeError, TypeError) as error:
        raise NotationError(f"these are not a game's events: {str(error)[:100]}") from None


def _difference(theirs: Event, ours: Event) -> str | None:
    for key, value in ours.items():
        if (key in theirs or key not in _OPTIONAL_KEYS) and theirs[key] != value:
            return f"its {key!r} is {brief(theirs[key])}, not {brief(value)}"
    return None


def by_move(events: Iterable[Any], moment: Moment | None) -> list[list[Event]]:
    """Those after the moment. One that comes again must be as it was."""
    known = moment.event_count if moment else 0
    new: list[Event] = []
    old: list[Event] = []
    for event in events:
        expect(event, dict, "an event", "a dict")
        index = number_in(event["index"], "an event's index", 0, 2**63 - 1, NotationError)
        if index > known + len(new):
            raise KozyrError(f"event {known + len(new)} must come next, not {index}")
        if index == known + len(new):
            new.append(event)
            continue
        if moment and not old:
            old = moment.all_events()
        if how := _difference(event, old[index] if index < known else new[index - known]):
            raise PositionError(
                f"event {index} has changed: {how}. A tracker follows one seat through one deal"
            )
    groups: list[list[Event]] = []
    for event in new:
        if not groups or event["type"] in ("move", *ENDINGS):
            groups.append([])
        groups[-1].append(event)
    return groups


def _missing(index: int) -> KozyrError:
    return KozyrError(f"event {index} is missing: a move's events must come together")


def _check_alike(given: list[Event], moment: Moment) -> None:
    first = moment.event_count - len(moment.events)
    for index, (theirs, ours) in enumerate(zip_longest(given, moment.events), first):
        if theirs is None:
            raise _missing(index)
        if how := "no event follows there" if ours is None else _difference(theirs, ours):
            raise PositionError(f"event {index} cannot be what this seat saw: {how}")


def started(rules: Rules, seat: int | None, given: list[Event]) -> Moment:
    if len(given) > 1:
        with suppress(DealIncomplete):
            moment = (
                composed(given[1], seat)
                if given[1]["type"] == "position"
                else opened(rules, seat, opening_of(given, seat))
            )
            _check_alike(given, moment)
            return moment
    raise KozyrError("an event of the deal is missing: its events must come together")


def ended(moment: Moment, endings: dict[str, int]) -> Moment:
    for way, seat in endings.items():
        game = moment.view.sample(0)._ended({way: seat})
        moment = Moment(moment, ending_events(game)[-1], game.view(moment.view.seat))
    return moment


def followed(moment: Moment, given: list[Event]) -> Moment:
    view, first = moment.view, given[0]
    if ending := ending_of(first):
        _check_alike(given, after := ended(moment, ending))
        return after
    view._refuse_if_closed()
    if first["type"] != "move":
        raise PositionError(f"event {moment.event_count} must be a move")
    seat = number_in(first["seat"], "seat", 0, view.rules.players - 1, PositionError)

    def ask(number: int, event: Event, standins: CardSet, unknown: CardSet) -> list[Card]:
        if number >= len(given):
            raise _missing(moment.event_count + number)
        if given[number]["type"] != event["type"]:
            how = _difference(given[number], {"type": event["type"]})
            raise PositionError(f"event {moment.event_count + number} cannot follow: {how}")
        return list(CardSet(given[number]["cards"]) - (CardSet(event["cards"]) - standins))

    if first["action"] is None and first["kind"] in view.rules._move_type._secret_kinds:
        after = advanced(moment, seat, first["kind"], ask)
    else:
        after = advanced(moment, seat, view.rules.move(first["action"]), ask)
    _check_alike(given, after)
    return after
