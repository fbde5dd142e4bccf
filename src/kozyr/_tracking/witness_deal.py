"""A deal that looks to one seat as the real one did."""

from __future__ import annotations

import re
from random import Random

from kozyr._base.cards import Card, parse_cards, texts, top_last
from kozyr._base.errors import NotationError, PositionError
from kozyr._language.phrases import phrase
from kozyr._model.events import events_of_move
from kozyr._native import CardSet
from kozyr._notation.position_text import from_text
from kozyr._tracking.moment import Moment
from kozyr._tracking.story import Inference, Opening
from kozyr._tracking.witness import refuse_repeats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._model.events import Event
    from kozyr._model.game import Game
    from kozyr._model.rules import Rules


_TRIES = 500
_SIGHTS = {
    "centre": "centre",
    "bottom": "bottom card",
    "leader": "leader",
    "lowest_trump": "lowest trump",
}


class DealIncomplete(PositionError):
    """What was given of a deal may be true, but the deal shows more."""


def _not_given(name: str) -> DealIncomplete:
    return DealIncomplete(f"this deal shows its {_SIGHTS[name]}: give `{name}`")


def _refuse_unshown(probe: Game, opening: Opening) -> None:
    rules, events = probe.rules, probe.events(None)
    usual = opening_of(events, None)
    shows_lowest = not (opening.appointed or rules._part(Inference).appoints_witness(rules))
    for name, words in _SIGHTS.items():
        shown = shows_lowest if name == "lowest_trump" else getattr(usual, name) not in (None, [])
        if not shown and getattr(opening, name) not in (None, []):
            raise PositionError(f"this deal shows no {words}")
    if opening.appointed and not rules._takes_leader:
        raise PositionError(f"no leader is appointed in {rules._title}")
    most = sum(event["count"] for event in events if event["type"] == "centre")
    if len(opening.centre) > most:
        raise PositionError(phrase("tracker.centre_size", count=most, found=len(opening.centre)))


def _pins(rules: Rules, seat: int | None, opening: Opening) -> tuple[dict[int, Card], list[Card]]:
    """The seen cards by their slots in the deck, and the deck's other cards."""
    probe = rules._game_type(rules, seed=0, dealer=opening.dealer)
    deck = probe.deck or []
    _refuse_unshown(probe, opening)
    refuse_repeats(opening.hand)

    def slots(holder: int) -> list[int]:
        return sorted(map(deck.index, probe.hand(holder)))

    pins = dict(enumerate(opening.centre))
    if opening.bottom:
        pins[len(deck) - 1] = opening.bottom
    held = [] if seat is None else [(seat, opening.hand)]
    if seat is not None and len(opening.hand) != len(slots(seat)):
        due = len(slots(seat))
        raise PositionError(phrase("tracker.hand_size", count=due, found=len(opening.hand)))
    if opening.lowest_trump and opening.leader not in (seat, None):
        held.append((opening.leader or 0, [opening.lowest_trump]))
    for holder, cards in held:
        pinned = [pins[slot] for slot in slots(holder) if slot in pins]
        free = [slot for slot in slots(holder) if slot not in pins]
        rest = [card for card in cards if card not in pinned]
        if len(rest) > len(free):
            raise PositionError(phrase("tracker.left_in_hand", cards=pinned, seat=holder))
        pins |= zip(free, rest, strict=False)
    cards = list(pins.values())
    for card in cards:
        if card not in deck:
            raise PositionError(phrase("position.not_in_deck", card=card, size=len(deck)))
    refuse_repeats(cards)
    return pins, [card for card in deck if card not in cards]


def opening_of(events: list[Any], seat: int | None) -> Opening:
    told = {event["type"]: event for event in events if event.get("seat", seat) == seat}
    told |= {event["type"]: event for event in events if event["type"] == "lowest_trump"}
    centre, bout = told.get("centre", {"cards": [], "top": None}), told.get("bout", {})
    if seat is not None and not told["deal"]["cards"]:
        raise PositionError(f"these events do not show seat {seat}'s hand, so are not that seat's")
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


def _check_fit(given: Opening, found: Opening, shows_lowest: bool) -> None:
    for name in "centre", "bottom", "leader":
        if getattr(given, name) in (None, []) and getattr(found, name) not in (None, []):
            raise _not_given(name)
        if len(given.centre) < len(found.centre):
            raise PositionError(phrase("tracker.centre_more", cards=given.centre))
        if len(given.centre) > len(found.centre):
            raise PositionError(phrase("tracker.centre_fewer", cards=found.centre))
    if (given.leader, given.lowest_trump) == (found.leader, found.lowest_trump):
        return
    if given.lowest_trump:
        card = given.lowest_trump
        raise PositionError(phrase("tracker.not_lowest", seat=given.leader, card=card))
    if shows_lowest:
        raise _not_given("lowest_trump")
    raise PositionError(phrase("tracker.other_leader", seat=found.leader))


def _dealt(rules: Rules, seat: int | None, opening: Opening, leader: int | None) -> Moment:
    """Any deal with the cards that were seen."""
    pins, rest = _pins(rules, seat, opening)
    last, random = rules._part(Inference).cards_not_dealt(rules, opening), Random(0)
    first_undealt = len(pins) + len(rest) - rules.deal(0).stock_size
    to_deal = first_undealt - sum(slot < first_undealt for slot in pins)
    seats = {"dealer": opening.dealer} | ({} if leader is None else {"leader": leader})
    for _ in range(_TRIES):
        order = sorted(random.sample(rest, len(rest)), key=last.__contains__)
        # Those that must not be dealt go to the stock. If some do not fit, no hand gets them all.
        cards = iter(random.sample(order[:to_deal], to_deal) + order[to_deal:])
        deck = [pins.get(slot) or next(cards) for slot in range(len(pins) + len(rest))]
        try:
            events, view = events_of_move(rules._game_type(rules, deck=deck, **seats), [], 0, seat)
        except PositionError as error:
            fault = error._words
            continue
        if not opening.appointed:
            events[-1].pop("appointed", None)
        return Moment(None, events, view)
    raise PositionError(fault)


def opened(rules: Rules, seat: int | None, opening: Opening) -> Moment:
    inference = rules._part(Inference)
    shows_lowest = not (opening.appointed or inference.appoints_witness(rules))
    moment = _dealt(rules, seat, opening, None)
    # Where hidden cards decide the lead, the story keeps what it says of them.
    hidden_lead = inference.openings(moment.story, moment.view) is not None and not shows_lowest
    if opening.appointed or hidden_lead:
        moment = _dealt(rules, seat, opening, opening.leader)
    _check_fit(opening, opening_of(moment.events, seat), shows_lowest)
    return moment


def composed(event: Event, seat: int | None) -> Moment:
    if "line" not in event:
        raise NotationError("this position event is from kozyr 1.0, and lacks its line")
    unseen = texts(CardSet.from_mask(event["unseen_mask"]))
    game = from_text(re.sub(r"\?(\d\d?)", lambda found: unseen[int(found[1])], event["line"]))
    return Moment(None, *events_of_move(game, [], 0, seat))
