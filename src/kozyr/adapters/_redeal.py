"""Decks that would have shown a seat the very same events.

`view.sample` redeals a position; this redeals a whole history. Its only input is the seat's
events, so nothing of the true deal can get into the result. A *place* is an index into the deck.
"""

from collections import defaultdict
from random import Random
from typing import Any

from kozyr import Card, Game, PositionError, Rules
from kozyr._engine.odds import Odds, Origins, cards_of

_FAIR_TRIES = 2000


def _origins(events: list[dict[str, Any]], size: int) -> Origins:
    """In an order in which any two cards' places are disjoint, or the earlier's lie within."""
    origins: Origins = {}
    received: dict[int, list[int]] = defaultdict(list)
    face_down: list[int] = []
    dealt = 0

    def note(cards: list[str], places: list[int]) -> None:
        for card in cards:
            origins.setdefault(int(Card(card)), list(places))

    for event in events:
        if event["type"] in ("trump", "bottom"):
            note([event["card"]], [size - 1])
    for event in events:
        kind, cards = event["type"], event.get("cards", [])
        if kind == "centre":
            dealt = event["count"]
            if event["top"]:
                note([event["top"]], [len(cards) - 1])
            note(cards, list(range(len(cards))))
            face_down = list(range(len(cards), dealt))
        elif kind in ("deal", "draw"):
            packet = list(range(dealt, dealt + event["count"]))
            dealt += len(packet)
            received[event["seat"]] += packet
            note(cards, packet)
        elif kind == "move":
            note(cards, received[event["seat"]])
        elif kind in ("capture", "sweep", "reveal"):
            note(cards, face_down)
    return origins


def _any_deck(cards: tuple[int, ...], origins: Origins, random: Random) -> list[int]:
    """Uniform, because the number of places left for a card depends on no earlier choice."""
    placed: dict[int, int] = {}
    for card, places in origins.items():
        placed[random.choice([place for place in places if place not in placed])] = card
    rest = [card for card in cards if card not in origins]
    random.shuffle(rest)
    return [placed[place] if place in placed else rest.pop() for place in range(len(cards))]


def deal_deck(rules: Rules, deck: list[int]) -> Game:
    return rules._game_type(rules, deck=[Card(card) for card in deck])


def redeal(rules: Rules, events: list[dict[str, Any]], random: Random) -> list[int]:
    """A random one of the decks that fit a seat's events, which must start at the deal."""
    cards, odds = cards_of(rules), rules._part(Odds)
    origins = _origins(events, len(cards))
    tries = 0
    while True:
        tries += 1
        # Rejection is exactly uniform, but a freak lead (say, on the ace) could take it hours.
        likely = tries > _FAIR_TRIES and odds.likely_deck(rules, origins, events, random)
        deck = likely or _any_deck(cards, origins, random)
        try:
            # Dealing is also the check that the deck is sound.
            if odds.opens_as_told(deal_deck(rules, deck), events):
                return deck
        except PositionError:  # A hidden bottom card came out as a jack.
            pass
