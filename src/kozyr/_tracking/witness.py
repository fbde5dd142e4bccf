"""Following a table without its deck.

A witness is a game that could be the real one. Each move is played on one, so the core judges it
and tells its events. The witness's own cards are replaced by the real ones as they come into sight.
"""

from __future__ import annotations

from kozyr._base.cards import CARDS, Card
from kozyr._base.errors import PositionError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._language.phrases import Phrase, phrase
from kozyr._language.wording import Wording
from kozyr._model.events import events_of_move
from kozyr._model.moves import Move
from kozyr._native import CardSet
from kozyr._tracking.belief import confine, exclude
from kozyr._tracking.moment import Moment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from kozyr._base.errors import KozyrError
    from kozyr._model.events import Event
    from kozyr._model.game import Game
    from kozyr._tracking.belief import Weights

    # Given an event's number among the move's, the witness's event, the stand-ins that it shows and
    # all the cards that are still unknown: the real cards.
    Ask = Callable[[int, Event, CardSet, CardSet], list[Card]]


_TRIES = 500
_LACKS_THE_CARD = ("not_in_hand", "exchange_not_held")


class CardsNeeded(PositionError):
    """A move shows `count` cards that were not given, in an event that has only the known ones."""

    event: Event
    count: int


def _new_cards(count: int) -> str:
    return Wording().say("word.new_cards", count=count)


def cards_needed(event: Event, standins: CardSet, given: int) -> CardsNeeded:
    whose = f"seat {event['seat']}'s" if "seat" in event else "the"
    error = CardsNeeded(
        f"{whose} {event['type']} shows {_new_cards(len(standins))}, not {given}: "
        "give them as `cards`"
    )
    error.event, error.count = event | {"cards": CardSet(event["cards"]) - standins}, len(standins)
    return error


def refuse_repeats(cards: Sequence[Card]) -> None:
    for number, card in enumerate(cards):
        if card in cards[:number]:
            raise PositionError(phrase("tracker.seen_twice", card=card))


def _witness(
    moment: Moment, weights: Weights, pins: dict[int, Card]
) -> tuple[Game, bytearray] | None:
    """With these cards at these indexes of the supply."""
    layout = moment.layout
    weights = layout.weights(moment.story, weights)
    for index, card in pins.items():
        confine(weights, [card], [layout.places[index]])
    try:
        belief = layout.belief(None, weights)
    except PositionError:
        return None
    for seed in range(_TRIES):
        supply = bytearray((belief.draw(seed, False) or [layout.supply])[0])
        for index, card in pins.items():
            supply[supply.index(card)], supply[index] = supply[index], card
        if (game := moment.view._arranged(bytes(supply))) is not None:
            return game, supply
    return None


def _pinned(
    moment: Moment, weights: Weights, pins: dict[int, Card], indexes: list[int], cards: list[Card]
) -> dict[int, Card]:
    """With more cards, seen together. One of them or of their places may be particular, as a deck's
    bottom is, so each card is tried in each place."""
    for shift in range(len(cards)):
        more = pins | dict(zip(indexes, cards[shift:] + cards[:shift], strict=True))
        if _witness(moment, weights, more):
            return more
    raise PositionError(phrase("tracker.not_there", cards=cards))


def holding(moment: Moment, seat: int, cards: CardSet) -> Game:
    """A game that could be the real one, in which the seat holds these cards if it can."""
    weights: Weights = {}
    confine(weights, cards & moment.view.unseen, [seat])
    found = _witness(moment, weights, {})
    return found[0] if found else moment.layout.game.copy()


def _whereabouts(moment: Moment, card: Card) -> Phrase:
    """Of a card that is not unseen."""
    game, story = moment.layout.game, moment.story
    for seat in range(game.rules.players):
        if card in game.hand(seat):
            return phrase("tracker.in_hand", card=card, seat=seat)
    if card in game.stock:
        return phrase("tracker.at_bottom", card=card)
    if story.start is None and card not in CARDS[-story.size :]:
        return phrase("position.not_in_deck", card=card, size=story.size)
    return phrase("tracker.gone", card=card)


def _cannot_hold(moment: Moment, seat: int, move: Move, cards: CardSet) -> KozyrError:
    """Why a seat cannot make a move that needs these cards, or that no hand of its would allow."""
    game, view = holding(moment, seat, cards), moment.view
    lacking = cards - game.hand(seat)
    try:
        game.push(move, seat)
    except IllegalMoveError as error:
        if seat == view.seat or not lacking or error.reason not in _LACKS_THE_CARD:
            return error
    seen = lacking - view.unseen
    why = _whereabouts(moment, min(seen)) if seen else phrase("tracker.ruled_out")
    played = list(lacking or cards) or move._label()
    return PositionError(phrase("tracker.cannot_play", seat=seat, cards=played, cause=why))


def advanced(moment: Moment, seat: int, move: Move | str, ask: Ask) -> Moment:
    """After a move, or for a kind of secret move, after any such. `ask` says what it shows."""
    view, inference = moment.view, moment.layout.inference
    weights: Weights = {}
    pins: dict[int, Card] = {}
    needed = CardSet()
    if isinstance(move, Move):
        needed = inference.cards_needed(view, move)
        confine(weights, needed & view.unseen, [seat])
        exclude(weights, inference.cards_lacked(view, move), seat)
        elsewhere = needed - view.unseen - moment.layout.game.hand(seat)
        if elsewhere or _witness(moment, weights, pins) is None:
            raise _cannot_hold(moment, seat, move, needed)
    while found := _witness(moment, weights, pins):
        game, supply = found
        played = (
            move
            if isinstance(move, Move)
            else view.rules.move(f"{move}:{min(game.hand(seat), default='2c')}")
        )
        game.push(played, seat)
        events, after = events_of_move(game, game.history, 1, view.seat)
        unknown = view.unseen - needed - pins.values()
        for number, event in enumerate(events):
            if standins := CardSet(event.get("cards")) & unknown:
                cards = ask(number, event, standins, unknown)
                if seen := CardSet(cards) - view.unseen:
                    raise PositionError(_whereabouts(moment, min(seen)))
                refuse_repeats([*(view.unseen - unknown), *cards])
                if len(cards) != len(standins):
                    due = _new_cards(len(standins))
                    raise PositionError(f"the {event['type']} shows {due}, not {len(cards)}")
                pins = _pinned(moment, weights, pins, [*map(supply.index, standins)], cards)
                break
        else:
            return Moment(moment, events, after)
    raise PositionError(phrase("tracker.no_deal"))
