"""Samplers with beliefs, and what a search can start from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from math import inf
from numbers import Real
from operator import truediv

from kozyr import _native
from kozyr._base.arguments import brief, expect, initialise_once, number_in
from kozyr._base.cards import CARDS, Card, symbols
from kozyr._base.errors import KozyrError, PositionError
from kozyr._base.value import public
from kozyr._model.view import View
from kozyr._native import CardSet
from kozyr._tracking.probabilities import NAMED_PLACES, chances_in, deals_in
from kozyr._tracking.tracker import Tracker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, SupportsIndex

    from kozyr._base.cards import CardsLike
    from kozyr._model.callback import Callback
    from kozyr._model.game import Game
    from kozyr._tracking.tracker import Standing

    Place = int | str
    Weights = dict[int, list[float]]  # For any card, a weight for each place.


_PLACES = range(_native.DISCARD + 1)


def _place(view: View, place: object, name: str) -> int:
    if not isinstance(place, str):
        return number_in(place, f"a seat in {name}", 0, view.rules.players - 1, PositionError)
    if place not in NAMED_PLACES:
        named = ", ".join(map(repr, NAMED_PLACES))
        raise KozyrError(f"a place in {name} is a seat or one of {named}, not {brief(place)}")
    return NAMED_PLACES[place]


def _entries(view: View, table: object, name: str) -> Iterator[tuple[Any, int, Any]]:
    if table is not None:
        expect(table, Mapping, name, "a mapping by place, such as {1: ...}")
        assert isinstance(table, Mapping)
        yield from ((place, _place(view, place, name), value) for place, value in table.items())


def _by_card(given: Any) -> Iterator[tuple[Card, float]]:
    if isinstance(given, Mapping):
        pairs = [(Card(card), weight) for card, weight in given.items()]
    elif hasattr(given, "__len__") and not isinstance(given, (str, bytes)) and len(given) == 52:
        pairs = list(
            zip(CARDS, given.tolist() if hasattr(given, "tolist") else given, strict=False)
        )
    else:
        raise TypeError("a place's weights are a mapping of cards to numbers, or 52 numbers")
    for card, weight in pairs:
        expect(weight, Real, f"the weight of {card}", "a number")
        if not (0 <= weight < inf and int(weight) <= 1e100):
            raise KozyrError(f"the weight of {card} must be from 0 to 1e100, not {brief(weight)}")
        yield card, float(weight)


def _seen_in(view: View, place: int) -> CardSet:
    game = view.sample(0)
    cards = game.hand(place) if place < _native.STOCK else game.stock * (place == _native.STOCK)
    return CardSet(cards) - view.unseen


def _weights(view: View, holds: object, lacks: object, weights: object) -> Weights:
    table: Weights = defaultdict(lambda: [1.0] * len(_PLACES))
    for _, place, given in _entries(view, weights, "weights"):
        for card, weight in _by_card(given):
            table[card][place] = weight
    for name, place, cards in _entries(view, holds, "holds"):
        if wrong := CardSet(cards) - view.unseen - _seen_in(view, place):
            raise PositionError(f"holds[{name!r}] has {symbols(wrong)}, seen to be elsewhere")
        for card in CardSet(cards):
            table[card] = [table[card][other] * (other == place) for other in _PLACES]
    for name, place, cards in _entries(view, lacks, "lacks"):
        if wrong := CardSet(cards) & _seen_in(view, place):
            raise PositionError(f"lacks[{name!r}] has {symbols(wrong)}, seen to be there")
        for card in CardSet(cards):
            table[card][place] = 0.0
    return {int(card): table[card] for card in view.unseen if card in table}


def _scaled(view: View, table: Weights) -> Weights:
    """The same odds in numbers near 1. Every deal has each card once, and so many in each place."""
    places, scaled = _native.unknown_places(view), {}
    for card, row in table.items():
        if not (most := max(row[place] for place in places)):
            raise PositionError(f"{CARDS[card].symbol()} is left no place to be in")
        scaled[card] = [weight / most for weight in row]
    if len(scaled) < len(view.unseen):
        return scaled
    tops = [max(column) or 1 for column in zip(*scaled.values(), strict=True)]
    return {card: list(map(truediv, row, tops)) for card, row in scaled.items()}


def _belief(
    source: View | _native.InformationState, view: View, table: Weights, function: Callback | None
) -> _native.BeliefCore:
    scaled = _scaled(view, table)
    with suppress(PositionError):
        return _native.BeliefCore(source, scaled, function)
    try:
        _native.BeliefCore(source, {c: [float(w > 0) for w in row] for c, row in table.items()})
    except PositionError:
        raise PositionError(
            "no deal fits these beliefs and what has been seen: "
            "a place would get too many cards, or too few"
        ) from None
    raise KozyrError("these weights leave the possible deals too little: bring them closer")


@public
class Sampler:
    """Samples of a view or a tracker, under beliefs. Every search takes one in place of a view.

    A *place* is a seat, `"stock"`, `"face_down"`, or `"discard"` for cards that a view has
    forgotten. A deal's probability is that under the source, times the product of every unseen
    card's weight in its place. So only the ratios of weights matter.

    Beliefs that allow no deal raise a `PositionError`. So do those that leave all deals less than
    1e-280 of the weight of each card's best place, or that give only decks which the game would
    shuffle again in 5,000 draws.

    Args:
        source: A view or a tracker.
        holds: By place, cards that must be there.
        lacks: By place, cards that cannot be there.
        weights: By place, a mapping from cards to numbers up to 1e100, or 52 numbers. A weight that
            is not given is 1.
        function: A `Callback` with a `kozyr_sampler`, which may then move the cards.
    """

    def __init__(
        self,
        source: View | Tracker,
        *,
        holds: Mapping[Place, CardsLike] | None = None,
        lacks: Mapping[Place, CardsLike] | None = None,
        weights: Mapping[Place, Mapping[Any, float] | Sequence[float]] | None = None,
        function: Callback | None = None,
    ) -> None:
        expect(source, (View, Tracker), "source", "a view or a tracker")
        if function is not None:
            expect_callback(function, "function", "kozyr_sampler")
        source = copy(source)
        view, seen = view_of(source), source._state if isinstance(source, Tracker) else source
        table = _weights(view, holds, lacks, weights)
        belief = _belief(seen, view, table, function)
        initialise_once(self)
        self._source, self._view, self._table, self._function = source, view, table, function
        self._belief = belief

    @property
    def view(self) -> View:
        """The view that every sample has."""
        return self._view

    def sample(self, seed: SupportsIndex | None = None) -> Game:
        """A game without a history. A `seed` makes it repeatable."""
        return self._belief.sample(seed)

    def chances(self) -> dict[Place, dict[Card, float]]:
        """For each place that has unseen cards, each unseen card's chance of being there."""
        return chances_in(self._view, self._belief)

    def deals(self, limit: int = 10_000) -> list[tuple[Game, float]]:
        """Every game that a sample can be, with its probability, the likeliest first. If there are
        more than `limit`, it raises a `KozyrError`."""
        return deals_in(self._belief, limit)

    def __reduce__(self) -> tuple[Any, ...]:
        places: list[Place] = [*range(self._view.rules.players), *NAMED_PLACES]
        weights = {
            place: {card: row[_place(self._view, place, "")] for card, row in self._table.items()}
            for place in places
        }
        return partial(type(self), weights=weights, function=self._function), (self._source,)


def expect_callback(given: Any, name: str, kind: str) -> None:
    from kozyr._model.callback import Callback

    expect(given, Callback, name, "a kozyr.Callback")
    given._expect(kind)


def view_of(source: Seen) -> View:
    if isinstance(source, View):
        return source
    expect(
        source,
        (Tracker, Sampler),
        "view",
        "a view, a tracker or a sampler, as from game.view(seat)",
    )
    return source.view


def core_of(source: Seen) -> tuple[View, View | _native.BeliefCore]:
    """A source's view, and what the core samples from."""
    if isinstance(source, Tracker):
        state = source._state
        return state.view, state.source()
    view = view_of(source)
    return view, source._belief if isinstance(source, Sampler) else view


def tracker_of(source: object) -> Tracker | None:
    own = source._source if isinstance(source, Sampler) else source
    return own if isinstance(own, Tracker) else None


def standing_of(source: Seen) -> Standing | None:
    """How the match stands, for the core, if the deal is played for one."""
    tracker = tracker_of(source)
    return tracker._standing if tracker else None


Seen = View | Tracker | Sampler
