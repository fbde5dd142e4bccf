"""Following a table by the events that a seat is sent, and checking them."""

from __future__ import annotations

from contextlib import contextmanager
from itertools import zip_longest

from kozyr._base.arguments import brief, expect, number_in, whole_number
from kozyr._base.errors import KozyrError, NotationError, PositionError
from kozyr._engine.moment import Moment
from kozyr._engine.witness import advanced
from kozyr._native import CardSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kozyr._base.cards import Card
    from kozyr._engine.events import Event


@contextmanager
def well_formed() -> Iterator[None]:
    try:
        yield
    except (LookupError, AttributeError) as error:
        if isinstance(error, KozyrError):
            raise
        raise NotationError(f"these are not a game's events: {brief(error)}") from None


def by_move(events: Iterable[Event], known: int) -> list[list[Event]]:
    expect(events, (list, tuple), "events", "a list of events")
    groups: list[list[Event]] = []
    for event in events:
        expect(event, dict, "an event", "a dict")
        index = whole_number(event["index"], "an event's index")
        if index < known:
            continue
        if index > known:
            raise KozyrError(f"event {known} must come next, not {brief(index)}")
        if not groups or event["type"] in ("move", "resign"):
            groups.append([])
        groups[-1].append(event)
        known += 1
    return groups


def _missing(index: int) -> KozyrError:
    return KozyrError(f"event {index} is missing: a move's events must come together")


def check_alike(given: list[Event], moment: Moment) -> None:
    first = moment.event_count - len(moment.events)
    for index, (theirs, ours) in enumerate(zip_longest(given, moment.events), first):
        if theirs is None:
            raise _missing(index)
        if ours is None or any(theirs.get(key) != value for key, value in ours.items()):
            raise PositionError(
                f"event {index} cannot be what this seat saw, after those before it"
            )


def resigned(moment: Moment, seat: int) -> Moment:
    game = moment.view.sample(0)
    game._close(seat, game)
    event = {"ply": game.ply, "type": "resign", "seat": game._resigned}
    return Moment(moment, [event], game.view(moment.view.seat))


def followed(moment: Moment, given: list[Event]) -> Moment:
    view, first = moment.view, given[0]
    view._refuse_if_resigned()
    if first["type"] not in ("move", "resign"):
        raise PositionError(f"event {moment.event_count} must be a move")
    seat = number_in(first["seat"], "seat", 0, view.rules.players - 1, PositionError)

    def ask(number: int, event: Event, standins: CardSet, unknown: CardSet) -> list[Card]:
        if number >= len(given):
            raise _missing(moment.event_count + number)
        return list(CardSet(given[number]["cards"]) - (CardSet(event["cards"]) - standins))

    if first["type"] == "resign":
        after = resigned(moment, seat)
    elif first["action"] is None and first["kind"] in view.rules._move_type._secret_kinds:
        after = advanced(moment, seat, first["kind"], ask)
    else:
        after = advanced(moment, seat, view.rules.move(first["action"]), ask)
    check_alike(given, after)
    return after
