"""Starting positions that would have shown a seat the very same events.

The cards that the seat had not seen at the start stand for a deck, which is redealt like any other.
"""

import re
from random import Random
from typing import Any

from kozyr import Card, CardSet, Game, KozyrError, PositionError, View, from_text
from kozyr._base.cards import texts
from kozyr.adapters._redeal import _any_deck, _origins

_TRIES = 2000


def _as_a_deal(sample: Game, unseen: CardSet) -> tuple[list[Card], list[dict[str, Any]]]:
    """A deck, and events that would deal it to the hidden places of a position."""
    hands = [list(sample.hand(seat) & unseen) for seat in range(sample.rules.players)]
    dealt = [card for hand in hands for card in hand] + sample.stock
    face_down = list(unseen - CardSet(dealt))
    events: list[dict[str, Any]] = [{"type": "centre", "count": len(face_down), "top": None}]
    events += [{"type": "deal", "seat": n, "count": len(hand)} for n, hand in enumerate(hands)]
    events += [{"type": "bottom", "card": card} for card in sample.stock[-1:] if card not in unseen]
    return face_down + dealt, events


def _renamed(game: Game, names: dict[str, str]) -> Game:
    title, _, clauses = game.to_text().partition(";")
    return from_text(title + ";" + re.sub(r"\w+", lambda m: names.get(m[0], m[0]), clauses))


def redeal_position(start: View, events: list[dict[str, Any]], random: Random) -> Game:
    """A random one of the positions that fit a seat's view of the start, and its events since."""
    sample = start.sample(random.getrandbits(64))
    deck, opening = _as_a_deal(sample, start.unseen)
    names = texts(deck)
    since = [e | {"cards": [c for c in e.get("cards", ()) if c in names]} for e in events]
    origins = _origins(opening + since, len(deck))
    for _ in range(_TRIES):
        redealt = map(str, map(Card, _any_deck(tuple(map(int, deck)), origins, random)))
        try:
            position = _renamed(sample, dict(zip(names, redealt, strict=True)))
            game = position.copy()
            for event in events:
                if event["type"] == "move":
                    game.push(event["action"], event["seat"])
        except KozyrError:  # Such as a hidden bottom card that came out as a jack.
            continue
        if game.events(start.seat) == events:
            return position
    raise PositionError(f"no position that fits the seat's events was found in {_TRIES} tries")
