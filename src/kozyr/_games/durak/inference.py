"""What a seat can conclude in Durak: the first leader held the lowest trump that was dealt."""

from __future__ import annotations

from kozyr._base.cards import CARDS, Suit
from kozyr._native import CardSet
from kozyr._tracking.story import Inference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._base.cards import Card
    from kozyr._games.durak.game import DurakView
    from kozyr._games.durak.moves import DurakMove
    from kozyr._games.durak.rules import DurakRules
    from kozyr._model.events import Event
    from kozyr._tracking.story import Opening, Story


_NO_CARD = 63


def _trumps(rules: DurakRules, suit: Suit | None) -> list[Card]:
    return [card for card in CARDS[-rules.deck_size :] if card.suit == suit]


class DurakInference(Inference):
    def noting(self, story: Story, event: Event, before: DurakView | None) -> Story:
        if event["type"] == "lowest_trump":
            return story.sighting(event["seat"], event["card"])
        return story.sighting(event["seat"], event["given"]) if "given" in event else story

    def openings(self, story: Story, view: DurakView) -> list[tuple[int, int, int]] | None:
        told = {event["type"]: event for event in story.opening}
        if "bout" not in told or told["bout"].get("appointed") or view.trump is None:
            return None
        leader, rules = told["bout"]["attacker"], view.rules
        holders = {sighting.card: sighting.holder for sighting in story.sightings}
        # A shown card is nobody's while it is in the stock, and is dealt for sure otherwise.
        dealt = {card: story.holders[slot] for slot, card in story.fixed if slot < story.first_size}
        holders |= {card: dealt.get(card, -1) for _, card in story.fixed}
        shown = told["lowest_trump"]["card"] if "lowest_trump" in told else None
        found, barred = [], 0
        for card in _trumps(rules, view.trump):
            if holders.get(card, leader) == leader and (
                not rules.show_lowest_trump or str(card) == shown
            ):
                found.append((barred, int(card), leader))
            if card in dealt:
                return found
            barred |= 1 << card
        nobody_had_one = shown is None and leader == (view.dealer + 1) % rules.players
        return found + [(barred, _NO_CARD, leader)] * nobody_had_one

    def doubts_deck(self, view: DurakView) -> bool:
        return view.rules.redeal_five

    def cards_needed(self, view: DurakView, move: DurakMove) -> CardSet:
        card = view._exchange_card() if move.kind == "exchange" else None
        return move.cards if card is None else CardSet([card])

    def cards_not_dealt(self, rules: DurakRules, opening: Opening) -> CardSet:
        if opening.appointed or self.appoints_witness(rules):
            return CardSet()
        suit = opening.bottom.suit if opening.bottom else None
        trumps = _trumps(rules, suit if rules.trumps == "turned" else Suit(rules.trumps))
        return CardSet(card for card in trumps if card < (opening.lowest_trump or _NO_CARD))

    def appoints_witness(self, rules: DurakRules) -> bool:
        return not rules.show_lowest_trump


PART = DurakInference()
