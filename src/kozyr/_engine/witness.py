"""Following a table without its deck.

A witness is a game that could be the real one. Each move is played on one, so the core judges it
and tells its events. The witness's own cards are replaced by the real ones as they come into sight.
"""

from __future__ import annotations

from kozyr._base.captions import counted
from kozyr._base.cards import Card, symbols
from kozyr._base.errors import PositionError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._engine.belief import confine, exclude
from kozyr._engine.events import events_of_move
from kozyr._engine.moment import Moment
from kozyr._engine.moves import Move
from kozyr._native import CardSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kozyr._base.errors import KozyrError
    from kozyr._engine.belief import Weights
    from kozyr._engine.events import Event
    from kozyr._engine.game import Game
    from kozyr._engine.view import View

    # Given an event's number among the move's, the witness's event, the stand-ins that it shows and
    # all the cards that are still unknown: the real cards.
    Ask = Callable[[int, Event, CardSet, CardSet], list[Card]]


_TRIES = 500


class CardsNeeded(PositionError):
    """The cards that an event shows were not given."""

    def __init__(self, event: Event, count: int) -> None:
        super().__init__(f"this shows {counted(count, 'card')} more ({event['type']}): give them")
        self.event, self.count = event, count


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


def _why_not(view: View, cards: CardSet) -> str:
    card = min(cards)
    if card in view.unseen:
        return "that does not fit what has been seen"
    for seat in range(view.rules.players):
        if card in (view.hand if seat == view.seat else view.exposed(seat)):
            return f"{card.symbol()} is in seat {seat}'s hand"
    return f"{card.symbol()} has been seen elsewhere, or is not in this deck"


def _cannot_hold(moment: Moment, seat: int, move: Move, cards: CardSet) -> KozyrError:
    """Why a seat cannot make a move that needs these cards, or that no hand of its would allow."""
    game, view = moment.layout.game.copy(), moment.view
    try:
        game.push(move, seat)
    except IllegalMoveError as error:
        if seat == view.seat or error.reason in ("not_your_turn", "game_over", "option_off"):
            return error
    seen = cards - view.unseen - view.exposed(seat)
    why = _why_not(view, seen or view.unseen) if seen or view.unseen else "it holds no such card"
    return PositionError(f"seat {seat} cannot play {move}: {why}")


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
        if _witness(
            moment, weights, pins
        ) is None or needed - view.unseen - moment.layout.game.hand(seat):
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
                if wrong := CardSet(cards) - unknown:
                    raise PositionError(f"{symbols(wrong)} cannot be here: {_why_not(view, wrong)}")
                if len(set(cards)) != len(standins):
                    due = counted(len(standins), "new card")
                    raise PositionError(f"the {event['type']} shows {due}, not {len(set(cards))}")
                pins |= zip(map(supply.index, standins), cards, strict=True)
                break
        else:
            return Moment(moment, events, after)
    raise PositionError(f"{symbols(pins.values())} cannot be here: {_why_not(view, view.unseen)}")
