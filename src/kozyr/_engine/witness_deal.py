"""A deal that looks to one seat as the real one did."""

from __future__ import annotations

import re
from random import Random

from kozyr._base.cards import Card, parse_cards, symbols, texts, top_last
from kozyr._base.errors import NotationError, PositionError
from kozyr._engine.events import events_of_move
from kozyr._engine.moment import Moment
from kozyr._engine.position_text import from_text
from kozyr._engine.story import Inference, Opening
from kozyr._native import CardSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._engine.events import Event
    from kozyr._engine.rules import Rules


_TRIES = 500


def _pins(rules: Rules, seat: int | None, opening: Opening) -> tuple[dict[int, Card], list[Card]]:
    """The seen cards by their slots in the deck, and the deck's other cards."""
    probe = rules._game_type(rules, seed=0, dealer=opening.dealer)
    deck = probe.deck or []

    def slots(holder: int) -> list[int]:
        return sorted(map(deck.index, probe.hand(holder)))

    pins = dict(enumerate(opening.centre))
    if opening.bottom:
        pins[len(deck) - 1] = opening.bottom
    held = [] if seat is None else [(seat, opening.hand)]
    if seat is not None and len(opening.hand) != len(slots(seat)):
        raise PositionError(f"a hand has {len(slots(seat))} cards, not {len(opening.hand)}")
    if opening.lowest_trump and opening.leader not in (seat, None):
        held.append((opening.leader or 0, [opening.lowest_trump]))
    for holder, cards in held:
        pinned = [pins[slot] for slot in slots(holder) if slot in pins]
        free = [slot for slot in slots(holder) if slot not in pins]
        rest = [card for card in cards if card not in pinned]
        if len(rest) > len(free):
            raise PositionError(f"the deal leaves {symbols(pinned)} in seat {holder}'s hand")
        pins |= zip(free, rest, strict=False)
    cards = list(pins.values())
    for card in cards:
        if card not in deck:
            raise PositionError(f"{card.symbol()} is not in a {len(deck)}-card deck")
        if cards.count(card) > 1:
            raise PositionError(f"{card.symbol()} is seen twice")
    return pins, [card for card in deck if card not in cards]


def opening_of(events: list[Event], seat: int | None) -> Opening:
    told = {event["type"]: event for event in events if event.get("seat", seat) == seat}
    told |= {event["type"]: event for event in events if event["type"] == "lowest_trump"}
    centre, bout = told.get("centre", {"cards": [], "top": None}), told.get("bout", {})
    shown = {kind: Card(event["card"]) for kind, event in told.items() if "card" in event}
    return Opening(
        told["start"]["dealer"],
        sorted(parse_cards(told["deal"]["cards"])) if "deal" in told else [],
        parse_cards(top_last(centre["cards"], centre["top"])),
        shown.get("trump") or shown.get("bottom"),
        bout.get("attacker"),
        bool(bout.get("appointed")),
        shown.get("lowest_trump"),
    )


def _misfit(given: Opening, found: Opening) -> str | None:
    for name in "centre", "bottom", "lowest_trump", "leader":
        wanted, seen = getattr(given, name), getattr(found, name)
        if wanted in (None, []) and seen not in (None, []):
            return f"this deal shows its {name}: give it"
        if (sorted(wanted) != sorted(seen)) if name == "centre" else wanted != seen:
            return f"no deal under these rules has this {name}, with the other cards given"
    return None


def opened(rules: Rules, seat: int | None, opening: Opening) -> Moment:
    inference, random = rules._part(Inference), Random(0)
    pins, rest = _pins(rules, seat, opening)
    last = inference.cards_not_dealt(rules, opening)
    appoints = rules._takes_leader and (opening.appointed or inference.appoints_witness(rules))
    if appoints and opening.leader is None:
        raise PositionError("say which seat leads: give the leader")
    seats = {"dealer": opening.dealer} | ({"leader": opening.leader} if appoints else {})
    for _ in range(_TRIES):
        cards = iter(sorted(random.sample(rest, len(rest)), key=last.__contains__))
        deck = [pins.get(slot) or next(cards) for slot in range(len(pins) + len(rest))]
        try:
            events, view = events_of_move(rules._game_type(rules, deck=deck, **seats), [], 0, seat)
        except PositionError as error:
            fault = str(error)
            continue
        if not opening.appointed:
            events[-1].pop("appointed", None)
        if misfit := _misfit(opening, opening_of(events, seat)):
            raise PositionError(misfit)
        return Moment(None, events, view)
    raise PositionError(fault)


def composed(event: Event, seat: int | None) -> Moment:
    if "line" not in event:
        raise NotationError("this position event is from kozyr 1.0, and lacks its line")
    unseen = texts(CardSet.from_mask(event["unseen_mask"]))
    game = from_text(re.sub(r"\?(\d\d?)", lambda found: unseen[int(found[1])], event["line"]))
    return Moment(None, *events_of_move(game, [], 0, seat))
