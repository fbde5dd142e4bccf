"""What a seat can conclude in Dost Kazığı."""

from __future__ import annotations

from kozyr._native import CardSet
from kozyr._tracking.story import Inference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._games.dost_kazigi.game import DostKazigiView
    from kozyr._games.dost_kazigi.moves import DostKazigiMove
    from kozyr._model.events import Event
    from kozyr._tracking.story import Story


class DostKazigiInference(Inference):
    def noting(self, story: Story, event: Event, before: DostKazigiView) -> Story:
        if event["type"] == "move" and (cards := self._lacked(before, event["kind"])):
            return story.but(lacks=(*story.lacks, (event["seat"], cards)))
        return story

    def cards_lacked(self, view: DostKazigiView, move: DostKazigiMove) -> CardSet:
        return self._lacked(view, move.kind) - move.cards

    def _lacked(self, view: DostKazigiView, kind: str) -> CardSet:
        forced = view.rules.must_match == "hand" and kind == "lay"
        return view._matching_cards() if forced else CardSet()


PART = DostKazigiInference()
