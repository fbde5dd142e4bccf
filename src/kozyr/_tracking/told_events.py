"""Following a table by the events that a seat is sent. Each move is followed as if it had been
entered by hand, and the events that the core then tells must be the ones that were sent."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, SupportsIndex

from kozyr import _native
from kozyr._base.arguments import brief, expect, number_in
from kozyr._base.cards import texts, top_last
from kozyr._base.errors import KozyrError, NotationError, PositionError
from kozyr._model.rules import Rules
from kozyr._model.rules_text import parse_rules
from kozyr._native import InformationState
from kozyr._notation.position_text import from_text, view_from_dict

Event = dict[str, Any]

ENDINGS = {"concede": "conceded", "resign": "resigned", "finish": "finished"}
CARDS_DUE = "tracker.cards_due", "tracker.seat_cards_due"
_OPTIONAL_KEYS = "seats", "sides", "caught", "line"  # Events that release 1.1 stored lack them.


def events_since(state: InformationState | None, first: int) -> list[Event]:
    groups = []
    while state is not None and state.event_count > first:
        groups.append(state.events())
        state = state.before
    return [event for group in reversed(groups) for event in group if event["index"] >= first]


def _difference(theirs: Event, ours: Event) -> str | None:
    for key, value in ours.items():
        if key == "view" and (how := _difference(theirs[key], value)):
            return how
        if key != "view" and (key in theirs or key not in _OPTIONAL_KEYS) and theirs[key] != value:
            return f"its {key!r} is {brief(theirs[key])}, not {brief(value)}"
    return None


def _by_move(events: Iterable[Any], state: InformationState | None) -> list[list[Event]]:
    """Those after the state. One that comes again must be as it was."""
    due = state.event_count if state else 0
    groups: list[list[Event]] = []
    known: list[Event] = []
    for event in events:
        if type(event) is not dict or type(index := event["index"]) is not int or index < 0:
            expect(event, dict, "an event", "a dict")
            index = number_in(event["index"], "an event's index", 0, 2**63 - 1, NotationError)
        if index > due:
            raise KozyrError(f"event {due} must come next, not {brief(index)}")
        if index < due:
            known = known or events_since(state, 0) + [each for group in groups for each in group]
            if how := _difference(event, known[index]):
                raise PositionError(
                    f"event {index} has changed: {how}. A tracker follows one seat through one deal"
                )
            continue
        if not groups or event["type"] == "move" or event["type"] in ENDINGS:
            groups.append([event])
        else:
            groups[-1].append(event)
        due += 1
        if known:
            known.append(event)
    return groups


def _missing(index: int) -> KozyrError:
    return KozyrError(f"event {index} is missing: a move's events must come together")


def _matching(state: InformationState, given: list[Event]) -> InformationState:
    if (told := state.events()) != given:
        for index, (theirs, ours) in enumerate(zip_longest(given, told), told[0]["index"]):
            if theirs is None:
                raise _missing(index)
            if how := "no event follows there" if ours is None else _difference(theirs, ours):
                raise PositionError(f"event {index} cannot be what this seat saw: {how}")
    return state


def _dealt(rules: Rules, seat: SupportsIndex | None, given: list[Event]) -> InformationState:
    told = {e["type"]: e for e in given if e["type"] != "deal" or e["seat"] == seat}
    hand, centre = told.get("deal", {}).get("cards", ()), told.get("centre")
    if "deal" in told and not hand:
        raise PositionError(f"these events do not show seat {seat}'s hand, so are not that seat's")
    cards = {kind: event.get("card") for kind, event in told.items()}
    return _native.state_of_deal(
        rules,
        seat,
        hand,
        top_last(centre["cards"], centre["top"]) if centre else (),
        cards.get("trump") or cards.get("bottom"),
        told["start"]["dealer"],
        told.get("bout", {}).get("attacker"),
        bool(told.get("bout", {}).get("appointed")),
        cards.get("lowest_trump"),
    )


def _started(seat: SupportsIndex | None, given: list[Event]) -> InformationState:
    if not given or given[0]["type"] != "start":
        raise NotationError("a tracker's events begin with the event 'start'")
    if given[1:] and given[1]["type"] == "position":
        if "line" not in given[1]:
            raise NotationError("this position event is from kozyr 1.0, and lacks its line")
        if "line" in given[1]["view"]:
            if (view := view_from_dict(given[1]["view"])).seat != seat:
                raise PositionError(f"these events are seat {view.seat}'s, not {brief(seat)}")
            return _native.state_of_view(view)
        unseen = texts(_native.CardSet.from_mask(given[1]["unseen_mask"]))
        line = re.sub(r"\?(\d\d?)", lambda found: unseen[int(found[1])], given[1]["line"])
        return from_text(line).tracker(seat)._state
    try:
        return _dealt(parse_rules(given[0]["rules"]), seat, given)
    except PositionError as error:
        if error._field("key") not in ("tracker.not_given", "tracker.hand_size"):
            raise
    raise KozyrError("an event of the deal is missing: its events must come together")


def _after(state: InformationState, given: list[Event]) -> InformationState:
    first = given[0]
    if first["type"] in ENDINGS:
        ending = {ENDINGS[first["type"]]: first["type"] == "finish" or first["seat"]}
        return state.ended(state.view.sample(0)._ended(ending))
    if first["type"] != "move":
        state.view._refuse_if_closed()
        raise PositionError(f"event {state.event_count} must be a move")
    move, cards = first["action"], []
    for event in given[1:]:
        cards += event.get("cards", ())
    if is_secret := move is None:
        move = state.view.rules._move_type._table.secret(first["kind"])
    try:
        return state.followed(first["seat"], move, is_secret, cards, True)
    except PositionError as error:
        if error._field("key") not in CARDS_DUE or error._field("type") in (
            e["type"] for e in given
        ):
            raise
    raise _missing(state.event_count + len(given))


def followed(
    state: InformationState | None, events: Iterable[Any], seat: SupportsIndex | None
) -> InformationState:
    """Without a state, they begin that seat's deal."""
    if isinstance(events, (str, bytes, dict)) or not hasattr(events, "__iter__"):
        expect(events, list, "events", "a list of events")
    # They come from outside, so a field of the wrong type is bad data, and no slip in a call.
    try:
        groups = _by_move(events, state)
        if state is None:
            first, *groups = groups or [[]]
            state = _matching(_started(seat, first), first)
        for group in groups:
            state = _matching(_after(state, group), group)
        return state.checked()
    except KozyrError:
        raise
    except KeyError as error:
        raise NotationError(f"these are not a game's events: {error} is missing") from None
    except (LookupError, AttributeError, TypeError) as error:
        raise NotationError(f"these are not a game's events: {str(error)[:100]}") from None
