"""What a seat can conclude of Pişti's face-down cards. A story's notes are the bluffs seen."""

from __future__ import annotations

from kozyr._native import CardSet
from kozyr._tracking.story import SUSPECT, Inference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._base.cards import Card
    from kozyr._games.pisti.game import Pisti, PistiView
    from kozyr._model.events import Event
    from kozyr._tracking.story import Story


def _known_bluffs(story: Story) -> CardSet:
    return CardSet(story.notes)


class PistiInference(Inference):
    def noting(self, story: Story, event: Event, before: PistiView) -> Story:
        if event.get("kind") == "bluff":
            if not event["cards"]:
                return story.hiding(event["seat"], "bluff", ply=event["ply"])
            return story.but(notes=_known_bluffs(story) | event["cards"])
        pending = [hidden for hidden in story.face_down if hidden.card == "bluff"]
        if not pending or event["type"] not in ("bluff_shown", "capture"):
            return story
        (bluff,), others = pending, tuple(s for s in story.face_down if s not in pending)
        if seen := CardSet(event["cards"]) - before.pile:
            story = story.but(
                face_down=others,
                notes=_known_bluffs(story) | seen,
                secrets=(*story.secrets, (bluff.ply, min(seen))),
            )
            return story.sighting(bluff.holder, seen, bluff.dealt)
        seat = event["seat"]
        pool = seat % len(before.rules.sides), seat == before.dealer and not before.stock_size
        return story.but(face_down=(*others, bluff._replace(card=pool)))

    def pools(self, game: Pisti, story: Story, unseen: CardSet) -> dict[object, CardSet]:
        """A believed bluff's is its side, and whether the dealer made it from the last packet."""
        hidden = unseen
        if game.is_over():
            at_start = story.start.unseen if story.start else CardSet.from_mask(2**52 - 1)
            hidden = (at_start | [card for _, card in story.fixed]) - _known_bluffs(story)
        pools: dict[object, CardSet] = {
            "centre": game.face_down & (story.start.unseen if story.start else game.face_down),
            "bluff": CardSet(filter(None, [game.bluff_card])) & unseen,
        }
        for side in range(len(game.rules.sides)):
            believed = game.believed & game.captured[side] & hidden
            if game._suspects():
                pools[side, True] = believed & game._suspects()
            pools[side, False] = believed - game._suspects()
        return pools

    def pool_for(self, name: Any, pools: dict[object, CardSet]) -> object:
        return name if name in pools else (name[0], False)

    def suspects(self, game: Pisti) -> tuple[CardSet, dict[Card, set[int]]]:
        suspects, bottom = game._suspects(), game.bottom_card
        return suspects, {bottom: {game.dealer, SUSPECT}} if suspects and bottom else {}

    def doubts_deck(self, view: PistiView) -> bool:
        """Until it is dealt, every sample keeps a jack off the bottom."""
        return not view.rules.show_bottom_card and not view.stock_size


PART = PistiInference()
