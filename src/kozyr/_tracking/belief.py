"""Turning a view, a story, constraints and weights into what the core samples from."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.cards import CARDS
from kozyr._base.errors import PositionError
from kozyr._tracking.story import SUSPECT, Inference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable
    from random import Random

    from kozyr._base.cards import Card
    from kozyr._model.callback import Callback
    from kozyr._model.view import View
    from kozyr._tracking.story import Sighting, Story


STOCK, FACE_DOWN = _native.STOCK_PLACE, _native.FACE_DOWN_PLACE
IN_SLOT = _native.IN_SLOT_HOLDER
PLACES = range(SUSPECT + 1)
_NO_CARD = 63
Weights = dict[int, list[float]]  # For any card, a weight for each place.
Told = tuple[int, int, list[int], list[tuple[int, int, int, int]]]  # A story, for the core.


def row_of(weights: Weights, card: int) -> list[float]:
    return weights.setdefault(int(card), [1.0] * len(PLACES))


def confine(weights: Weights, cards: Iterable[Card], places: Container[int]) -> None:
    for card in cards:
        weights[int(card)] = [
            w * (place in places) for place, w in enumerate(row_of(weights, card))
        ]


def exclude(weights: Weights, cards: Iterable[Card], place: int) -> None:
    for card in cards:
        row_of(weights, card)[place] = 0.0


class Layout:
    """Where a view's supply of unseen cards goes, found from one sample."""

    def __init__(self, view: View) -> None:
        self.view, self.supply = view, _native.standin_supply(view)
        game = view._arranged(self.supply)
        assert game is not None
        self.game, self.inference = game, view.rules._part(Inference)
        suspects, self.confined = self.inference.suspects(game)
        places = dict.fromkeys(game.stock, STOCK) | dict.fromkeys(suspects, SUSPECT)
        for seat in range(view.rules.players):
            places |= dict.fromkeys(game.hand(seat), seat)
        self.places = bytes(places.get(CARDS[card], FACE_DOWN) for card in self.supply)

    def _sighting(self, holder: int, dealt: int, card: Card) -> tuple[int, int, int, int]:
        index = self.supply.find(card)
        return (holder, dealt, int(card), 0) if index < 0 else (holder, dealt, _NO_CARD, index)

    def face_down(self, story: Story, random: Random | None = None) -> list[tuple[Sighting, Card]]:
        """Each of the story's face-down cards, with its stand-in or, once seen, a possible card."""
        found = self.inference.pools(self.game, story, self.view.unseen)
        pools = {
            name: random.sample(list(cards), len(cards)) if random else list(cards)
            for name, cards in found.items()
        }
        return [(s, pools[self.inference.pool_for(s.card, found)].pop()) for s in story.face_down]

    def told(self, story: Story, face_down: list[tuple[Sighting, Card]]) -> Told:
        dealt, fixed = len(story.holders), dict(story.fixed)
        sightings = [(s.holder, s.dealt, int(s.card), 0) for s in story.sightings]
        sightings += [self._sighting(s.holder, s.dealt, card) for s, card in face_down]
        sightings += [(p, dealt, _NO_CARD, n) for n, p in enumerate(self.places) if p < STOCK]
        sightings += [(IN_SLOT, slot, int(card), 0) for slot, card in story.fixed]
        stock = enumerate(self.game.stock, dealt)
        sightings += [self._sighting(IN_SLOT, slot, c) for slot, c in stock if slot not in fixed]
        holders = [IN_SLOT if slot in fixed else h for slot, h in enumerate(story.holders)]
        sightings.sort(key=lambda s: (s[0], s[1], s[2] == _NO_CARD))
        return story.size, story.first_size, holders, sightings

    def weights(self, story: Story | None, given: Weights) -> Weights:
        weights = {card: list(row) for card, row in given.items()}
        for card, places in self.confined.items():
            confine(weights, [card], places)
        for seat, cards in story.lacks if story else ():
            exclude(weights, cards, seat)
        return weights

    def belief(
        self,
        story: Story | None,
        given: Weights,
        function: Callback | None = None,
        told: Told | None = None,
    ) -> _native.BeliefCore:
        """It raises a `PositionError` if no deal fits."""
        weights = self.weights(story, given)
        if story is None:
            return _native.BeliefCore(self.view, self.places, weights, function=function)
        openings = self.inference.openings(story, self.view)
        if openings == []:
            raise PositionError("no deal fits")
        # Once all is seen there is one position, and nothing to weigh by its deck.
        doubts = (
            story.start is None
            and self.inference.doubts_deck(self.view)
            and bool(told or self.supply)
        )
        told = told or (self.told(story, self.face_down(story)) if openings or doubts else None)
        return _native.BeliefCore(
            self.view, self.places, weights, told, openings or (), doubts, function
        )


def tells_more(story: Story, view: View) -> bool:
    """Whether a story's samples differ from its view's."""
    inference = view.rules._part(Inference)
    return (
        story.start is None
        and (inference.openings(story, view) is not None or inference.doubts_deck(view))
    ) or bool(story.lacks)
