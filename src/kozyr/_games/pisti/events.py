"""The events of Pişti."""

from __future__ import annotations

from kozyr._engine.events import Teller, cards_event, dealt, drawn, handing_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kozyr._engine.events import Event
    from kozyr._games.pisti.game import Pisti
    from kozyr._games.pisti.moves import PistiMove


class PistiTeller(Teller):
    score_facts = ("score_breakdown",)
    news = ("centre", "deal", "capture", "reveal")

    def opening(self, game: Pisti) -> Iterator[Event]:
        yield cards_event("centre", game.pile, top=str(game.top_card))
        yield from handing_out("deal", dealt(game), game)
        if game.bottom_card:
            yield {"type": "bottom", "card": str(game.bottom_card)}

    def step(self, before: Pisti, seat: int, move: PistiMove, after: Pisti) -> Iterator[Event]:
        pile = before.pile | move.cards
        yield {}
        if before._captures(move.card):
            yield cards_event("capture", pile, seat=seat)
            old, new = before.score_breakdown()[seat], after.score_breakdown()[seat]
            if (old.pistis, old.jack_pistis) != (new.pistis, new.jack_pistis):
                yield {"type": "pisti", "seat": seat, "points": new.bonus - old.bonus}
        elif after.is_over():
            yield cards_event("sweep", pile, seat=after._sweeper())
        yield from handing_out("deal", drawn(before, after), after)
        if after.is_over():
            yield cards_event("reveal", after.face_down)

    def key_word(self, event: Event) -> str:
        return f"bottom={event['card']}" if event["type"] == "bottom" else super().key_word(event)


PART = PistiTeller()
