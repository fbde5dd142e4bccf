"""What a seat's events say of where the cards lay in the deck.

A slot is a place in the deck, counted from the top. Where the history starts at a position, the
cards that were unseen there stand for the deck.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kozyr import _native
from kozyr._base.cards import Card
from kozyr._native import CardSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from kozyr._base.cards import CardsLike
    from kozyr._model.events import Event
    from kozyr._model.rules import Rules
    from kozyr._model.view import View


CENTRE = 8  # As a holder, beside the seats. Those after it hold what lay face down at the start.
SUSPECT = _native.FACE_DOWN_PLACE + 1  # As a place.


class Sighting(NamedTuple):
    """A card came from its holder, when so many slots had been dealt."""

    holder: int
    dealt: int
    card: Any  # Or, for one that lies face down, the name of its pool.
    ply: int = -1  # Of the secret move that played it.


@dataclass(frozen=True)
class Story:
    size: int
    holders: tuple[int, ...] = ()  # Of each slot that has been dealt.
    first_size: int = 0  # How many had been before the first move.
    fixed: tuple[tuple[int, Card], ...] = ()  # The slots whose cards were shown.
    sightings: tuple[Sighting, ...] = ()
    face_down: tuple[Sighting, ...] = ()
    secrets: tuple[tuple[int, Card], ...] = ()  # By ply, the secret moves' cards seen since.
    placed: CardSet = field(default_factory=CardSet)  # The cards of `fixed` and `sightings`.
    lacks: tuple[tuple[int, CardSet], ...] = ()  # What seats are known not to hold now.
    opening: tuple[Event, ...] = ()
    start: View | None = None  # Unless it is a deal; and then, each slot's place in its supply.
    start_indexes: tuple[int, ...] = ()
    notes: Any = None  # The game's own.

    def but(self, **changes: Any) -> Story:
        return replace(self, **changes)

    def fixing(self, slot: int, card: Card) -> Story:
        return self.but(fixed=(*self.fixed, (slot, card)), placed=self.placed | [card])

    def sighting(self, holder: int, cards: CardsLike, dealt: int | None = None) -> Story:
        """Only a card's first sighting says where it lay."""
        if not (new := CardSet(cards) - self.placed):
            return self
        when = len(self.holders) if dealt is None else dealt
        sightings = (*self.sightings, *(Sighting(holder, when, card) for card in new))
        return self.but(sightings=sightings, placed=self.placed | new)

    def dealing(self, holder: int, count: int) -> Story:
        lacks = tuple(lack for lack in self.lacks if lack[0] != holder)
        return self.but(holders=self.holders + (holder,) * count, lacks=lacks)

    def hiding(self, holder: int, pool: object, count: int = 1, ply: int = -1) -> Story:
        hidden = (Sighting(holder, len(self.holders), pool, ply),) * count
        return self.but(face_down=self.face_down + hidden)


class Inference:
    """What a game's events let a seat conclude, beyond where it has seen each card."""

    module = "inference"

    def noting(self, story: Story, event: Event, before: Any) -> Story:
        """`before` is the seat's view before the move, or None in the deal."""
        return story

    def pools(self, game: Any, story: Story, unseen: CardSet) -> dict[object, CardSet]:
        """In a sample, the cards that `story.face_down` stands for, by their pools' names."""
        return {}

    def pool_for(self, name: Any, pools: dict[object, CardSet]) -> object:
        """The name under which `pools` now has a pool."""
        return name

    def suspects(self, game: Any) -> tuple[CardSet, dict[Card, set[int]]]:
        """In a sample: the face-down cards that have a place apart, SUSPECT; and for any unseen
        card that cannot be just anywhere, its possible places."""
        return CardSet(), {}

    def openings(self, story: Story, view: Any) -> list[tuple[int, int, int]] | None:
        """The ways in which the first hands can have been, if that is not just any.

        Each is the mask of cards that none had, the card that one had, and its holder. Each bars
        all that the last did and its card, and a later card is a higher one.
        """
        return None

    def doubts_deck(self, view: Any) -> bool:
        """Whether a sample may need a deck that the game would have shuffled again."""
        return False

    def cards_needed(self, view: Any, move: Any) -> CardSet:
        """What the mover must hold."""
        cards: CardSet = move.cards
        return cards

    def cards_lacked(self, view: Any, move: Any) -> CardSet:
        """What the mover cannot hold."""
        return CardSet()

    def cards_not_dealt(self, rules: Any, opening: Opening) -> CardSet:
        """What a deal must keep out of the hands, to open so. Only for rules that show why."""
        return CardSet()

    def appoints_witness(self, rules: Any) -> bool:
        """Whether a deal looks the same if its leader is appointed."""
        return True


@dataclass(frozen=True)
class Opening:
    """What a seat sees of a deal."""

    dealer: int | None
    hand: list[Card]
    centre: list[Card]  # In the order in which they were turned up.
    bottom: Card | None
    leader: int | None
    appointed: bool
    lowest_trump: Card | None


def _noted(story: Story, event: Event) -> Story:
    kind = event["type"]
    if kind in ("deal", "draw"):
        return story.dealing(event["seat"], event["count"]).sighting(event["seat"], event["cards"])
    if kind == "move":
        return story.sighting(event["seat"], event["cards"])
    if kind != "centre":
        return story
    turned = len(event["cards"])
    story = story.dealing(CENTRE, event["count"]).hiding(CENTRE, "centre", event["count"] - turned)
    if event["top"]:
        story = story.fixing(turned - 1, Card(event["top"]))
    return story.sighting(CENTRE, event["cards"], turned)


def continued(story: Story, events: Iterable[Event], rules: Rules, before: View | None) -> Story:
    inference = rules._part(Inference)
    for event in events:
        story = inference.noting(_noted(story, event), event, before)
    return story


def _composed(view: View) -> Story:
    supply = _native.standin_supply(view)
    game, unseen = view._arranged(supply), view.unseen
    assert game is not None
    story, cards = Story(0, start=view), list[Card]()
    for seat in range(view.rules.players):
        # A card that all know to be in a hand may yet be played face down.
        for card in game.hand(seat) & (unseen | view.exposed(seat)):
            story = (story if card in unseen else story.fixing(len(cards), card)).dealing(seat, 1)
            cards.append(card)
    pools = view.rules._part(Inference).pools(game, story, unseen)
    for holder, (name, pool) in enumerate(pools.items(), CENTRE):
        story = story.dealing(holder, len(pool & unseen)).hiding(holder, name, len(pool & unseen))
        cards += pool & unseen
    for card in game.stock:
        story = story if card in unseen else story.fixing(len(cards), card)
        cards.append(card)
    indexes = tuple(supply.index(card) if card in unseen else -1 for card in cards)
    seen = CardSet.from_mask(2**52 - 1) - unseen
    return story.but(size=len(cards), start_indexes=indexes, placed=seen)


def begun(events: list[Event], view: View) -> Story:
    if any(event["type"] == "position" for event in events):
        return _composed(view)
    story = Story(view.stock_size + sum(event.get("count", 0) for event in events))
    for event in events:
        if event["type"] in ("trump", "bottom"):
            story = story.fixing(story.size - 1, Card(event["card"]))
    story = continued(story, events, view.rules, None)
    return story.but(first_size=len(story.holders), opening=tuple(events))
