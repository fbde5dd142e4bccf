"""Events as sentences."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from kozyr._drawing.captions import counted, seat_name
from kozyr._drawing.text import Ink

# By a move's kind, or else an event's type. Those left out need no words beside the table.
_SENTENCES = {
    "start": "{dealer} deals",
    "centre": "the centre gets {cards}",
    "deal": "{seat} is dealt {cards}",
    "bottom": "the bottom card is {card}",
    "trump": "{card} is turned up for trumps",
    "bout": "{attacker} attacks {defender}",
    "play": "{seat} plays {cards}",
    "capture": "{seat} captures {cards}",
    "pisti": "pişti! {seat} scores {points}",
    "sweep": "{seat} gets what is left: {cards}",
    "reveal": "the face-down cards were {cards}",
    "attack": "{seat} plays {cards}",
    "beat": "{seat} beats {target} with {cards}",
    "transfer": "{seat} transfers to {defender} with {cards}",
    "show": "{seat} shows {cards} and transfers to {defender}",
    "take": "{seat} takes",
    "pass": "{seat} passes",
    "discard": "{cards} are discarded",
    "pick_up": "{seat} picks up {cards}",
    "draw": "{seat} draws {cards}",
    "out": "{seat} is out",
    "lay": "{seat} lays {cards}",
    "stake": "{seat} stakes {destination} with {cards}",
    "hand_on": "{seat} hands on the pile of {source} with {cards}",
    "penalty": "{destination} gets {cards}",
}
_SEATS = ("seat", "dealer", "attacker", "defender", "source", "destination")


def _cards(event: dict[str, Any], ink: Ink) -> str:
    shown = event["cards"]
    hidden: int = event.get("count", len(shown)) - len(shown)
    if not shown:
        return counted(hidden, "card")
    return ink.cards(shown) + f" and {hidden} face down" * (hidden > 0)


def narrate(
    events: Iterable[dict[str, Any]], names: tuple[str, ...] | None, ink: Ink
) -> Iterator[str]:
    """A line for each event. What follows from a move is indented under it."""
    for event in events:
        sentence = _SENTENCES.get(event.get("kind", event["type"]))
        if sentence is None or event.get("count") == 0:
            continue
        words = {key: seat_name(names, event[key]) for key in _SEATS if event.get(key) is not None}
        words |= {key: ink.card(event[key]) for key in ("card", "target") if key in event}
        if "cards" in event:
            words["cards"] = _cards(event, ink)
        indent = "" if event["type"] in ("start", "move", "bout") else "  "
        yield indent + sentence.format_map(event | words)
