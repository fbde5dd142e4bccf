"""Events as sentences."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from kozyr._base.captions import counted, seat_name
from kozyr._base.ink import Ink
from kozyr._engine.drawing import Drawing
from kozyr._engine.rules import Rules

# By a move's kind, or else an event's type. Those left out need no words beside the table.
_SENTENCES = {
    "start": "{dealer} deals",
    "centre": "the centre gets {cards}",
    "deal": "{seat} is dealt {cards}",
    "resign": "{seat} resigns",
}
_CARDS = ("card", "target", "given", "taken")
_SEATS = ("seat", "dealer", "attacker", "defender", "source", "destination")


def _cards(event: dict[str, Any], ink: Ink) -> str:
    shown = event["cards"]
    hidden: int = event.get("count", len(shown)) - len(shown)
    if not shown:
        return counted(hidden, "card")
    return ink.cards(shown) + f" and {hidden} face down" * (hidden > 0)


def narrate(
    rules: Rules, events: Iterable[dict[str, Any]], names: tuple[str, ...] | None, ink: Ink
) -> Iterator[str]:
    """A line for each event. What follows from a move is indented under it."""
    sentences = _SENTENCES | rules._part(Drawing).sentences
    for event in events:
        sentence = sentences.get(event.get("kind", event["type"]))
        if sentence is None or event.get("count") == 0:
            continue
        words = {key: seat_name(names, event[key]) for key in _SEATS if event.get(key) is not None}
        words |= {key: ink.card(event[key]) for key in _CARDS if key in event}
        if "cards" in event:
            words["cards"] = _cards(event, ink)
        indent = "" if event["type"] in ("start", "move", "bout", "resign") else "  "
        yield indent + sentence.format_map(event | words)
