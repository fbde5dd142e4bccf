"""Decks that would have shown a seat the very same events.

`view.sample` redeals a position; this redeals a whole history. Its only input is the seat's
events, so nothing of the true deal can get into the result. A *place* is an index into the deck.
"""

from collections import defaultdict
from random import Random
from typing import Any

from kozyr import Card, Game, PositionError, Rules
from kozyr.adapters._chance import cards_of

# For each card that was seen, the places that it can have come from.
Origins = dict[int, list[int]]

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


def _deck_with_lowest_trump(
    cards: tuple[int, ...], origins: Origins, events: list[dict[str, Any]], random: Random
) -> list[int] | None:
    """Pick the lowest trump dealt, if any, put it in the leader's hand and keep lower ones out.

    This only proposes a Durak deck, or finds that the pick fits none; the core has the last word.
    """
    holders = [e["seat"] for e in events if e["type"] == "deal" for _ in range(e["count"])]
    suit = next(Card(e["card"]).suit for e in events if e["type"] == "trump")
    trumps = [card for card in cards if Card(card).suit == suit]
    lowest = random.randrange(len(trumps) + 1)
    allowed = {card: list(origins.get(card, range(len(cards)))) for card in cards}
    for card in trumps[:lowest]:
        allowed[card] = [place for place in allowed[card] if place >= len(holders)]
    for card in trumps[lowest : lowest + 1]:
        hand = [place for place, seat in enumerate(holders) if seat == _leader(events)]
        allowed[card] = [place for place in allowed[card] if place in hand]
    for places in allowed.values():
        random.shuffle(places)
    placed: dict[int, int] = {}

    def fit(card: int, tried: set[int]) -> bool:
        """Find the card a place, moving others on if need be: bipartite matching."""
        for place in allowed[card]:
            if place not in tried:
                tried.add(place)
                if place not in placed or fit(placed[place], tried):
                    placed[place] = card
                    return True
        return False

    if all(fit(card, set()) for card in random.sample(cards, len(cards))):
        return [placed[place] for place in range(len(cards))]
    return None


def _leader(events: list[dict[str, Any]]) -> int | None:
    """Who led Durak's first bout."""
    return next((event["attacker"] for event in events if event["type"] == "bout"), None)


def deal_deck(rules: Rules, deck: list[int]) -> Game:
    return rules._game_type(rules, deck=[Card(card) for card in deck])


def redeal(rules: Rules, events: list[dict[str, Any]], random: Random) -> list[int]:
    """A random one of the decks that fit a seat's events, which must start at the deal."""
    cards, leader = cards_of(rules), _leader(events)
    origins = _origins(events, len(cards))
    tries = 0
    while True:
        tries += 1
        # Rejection is exactly uniform, but a freak lead (say, on the ace) could take it hours.
        if leader is None or tries <= _FAIR_TRIES:
            deck: list[int] | None = _any_deck(cards, origins, random)
        else:
            deck = _deck_with_lowest_trump(cards, origins, events, random)
        try:
            # Dealing is also the check that the deck is sound.
            if deck and leader in (None, deal_deck(rules, deck).turn):
                return deck
        except PositionError:  # A hidden bottom card came out as a jack.
            pass
