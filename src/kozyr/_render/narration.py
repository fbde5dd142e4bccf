"""Events as sentences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, SupportsIndex

from kozyr._base.arguments import brief, expect, number_in, whole_number
from kozyr._base.cards import Card, parse_cards
from kozyr._base.errors import KozyrError, NotationError
from kozyr._base.names import checked_names
from kozyr._base.value import public
from kozyr._language.phrases import Phrase, phrase
from kozyr._language.wording import SEAT_FIELDS
from kozyr._render.ink import Ink

_MOST_SEATS = 100
_CARD_FIELDS = "card", "target", "given", "taken"
_SHOWN_BY_THE_TABLE = "position", "score"
_UNINDENTED = "start", "move", "bout", "concede", "resign", "finish"


def outcome(facts: Mapping[str, Any]) -> Phrase:
    """Of a `score` event, or of a finished view's dict."""
    returns = facts["returns"]
    if not any(returns):
        return phrase("status.stalemate" if facts.get("stalemate") else "status.drawn")
    if "fool" in facts:
        return phrase("status.fools", seats=[seat for seat, got in enumerate(returns) if got < 0])
    best = max(returns)
    return phrase("status.won", seats=[seat for seat, got in enumerate(returns) if got == best])


def _cards(event: Mapping[str, Any]) -> object:
    shown = parse_cards(event["cards"])
    # A move has no count, and shows no card only if it plays one face down.
    hidden = number_in(event.get("count", len(shown) or 1), "count", len(shown), 52) - len(shown)
    if not shown:
        return phrase("word.unseen", count=hidden)
    return phrase("word.partly_seen", cards=shown, count=hidden) if hidden else shown


def _seats(given: Iterable[object]) -> list[int]:
    return [number_in(seat, "a seat", 0, _MOST_SEATS) for seat in given]


def _score(event: Mapping[str, Any]) -> Phrase:
    sides = map(_seats, event.get("sides") or ([seat] for seat in range(len(event["scores"]))))
    scores = tuple(
        phrase("word.score", seats=seats, count=whole_number(event["scores"][seats[0]], "a score"))
        for seats in sides
    )
    key = "event.fool" if "fool" in event else "event.score"
    return phrase(key, outcome=outcome(event), scores=scores)


def _told(event: Mapping[str, Any]) -> Phrase:
    """Only checked values get into a sentence, since an event may have come over a network."""
    if event["type"] == "score":
        return _score(event)
    if event.get("count") == 0:
        return phrase("event.no_cards")
    seats = (key for key in SEAT_FIELDS if event.get(key) is not None)
    details: dict[str, object] = {key: number_in(event[key], key, 0, _MOST_SEATS) for key in seats}
    details |= {key: Card(event[key]) for key in _CARD_FIELDS if key in event}
    if "cards" in event:
        details["cards"] = _cards(event)
    if "points" in event:
        details["points"] = whole_number(event["points"], "points")
    if "seat" in details:
        details["seats"] = _seats(event.get("seats") or [details["seat"]])
    kind = "caught" if event.get("caught") else event["kind" if event["type"] == "move" else "type"]
    return phrase(f"event.{kind}", **details)


@public
def describe(
    event: Mapping[str, Any],
    language: str = "en",
    *,
    names: Sequence[str] | None = None,
    viewer: SupportsIndex | None = None,
) -> str:
    """A sentence in a `language` for an `event`. It says no more than the event holds.

    Seats are called by their `names`, and the seat `viewer` is "you".
    """
    expect(event, Mapping, "an event", "a dict")
    seat = None if viewer is None else number_in(viewer, "viewer", 0, _MOST_SEATS)
    ink = Ink(False, language, checked_names(names, None), seat)
    try:
        return ink.write(_told(event))
    except IndexError:
        raise KozyrError(f"names has no entry for a seat of {brief(event)}") from None
    except (KeyError, TypeError):
        raise NotationError(f"{brief(event)} is not an event that this kozyr knows") from None


def narrate(events: Iterable[Mapping[str, Any]], ink: Ink) -> Iterator[str]:
    """Lines to go beside a picture of the table. What follows from a move is indented under it."""
    for event in events:
        if event["type"] not in _SHOWN_BY_THE_TABLE and event.get("count") != 0:
            yield "  " * (event["type"] not in _UNINDENTED) + ink.write(_told(event))
