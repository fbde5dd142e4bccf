"""The events of Pişti."""

from __future__ import annotations

from kozyr._model.events import Teller, cards_event, dealt, drawn, handing_out
from kozyr._native import CardSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kozyr._games.pisti.game import Pisti
    from kozyr._games.pisti.moves import PistiMove
    from kozyr._model.events import Event


def _side(game: Pisti, side: int) -> Event:
    return {"seat": side} | ({"seats": game.rules.sides[side]} if game.rules.teams else {})


class PistiTeller(Teller):
    score_facts = ("score_breakdown",)
    news = ("centre", "deal", "capture", "reveal", "bluff_shown", "bluffs_revealed")

    def opening(self, game: Pisti) -> Iterator[Event]:
        yield cards_event("centre", game.pile, top=str(game.top_card))
        yield from handing_out("deal", dealt(game), game)
        if game.bottom_card:
            yield {"type": "bottom", "card": str(game.bottom_card)}

    def step(self, before: Pisti, seat: int, move: PistiMove, after: Pisti) -> Iterator[Event]:
        yield {}
        if move.kind == "bluff":
            return
        if move.kind == "challenge":
            yield cards_event("bluff_shown", CardSet([before.bluff_card or 0]), seat=before.bluffer)
        player = seat if before.bluffer is None else before.bluffer
        pile = before.pile | move.cards | filter(None, [before.bluff_card])
        if after.is_over() and not before._captures(min(move.cards)):
            yield cards_event("sweep", pile, **_side(after, after._sweeper()))
        elif not after.pile_size:
            yield cards_event("capture", pile, seat=player)
        scorer = seat if after.pile_size else player
        old, new = before.score_breakdown()[scorer], after.score_breakdown()[scorer]
        if (old.pistis, old.jack_pistis) != (new.pistis, new.jack_pistis):
            caught = {"caught": True} if after.pile_size else {}
            yield {"type": "pisti", "seat": scorer, "points": new.bonus - old.bonus, **caught}
        yield from handing_out("deal", drawn(before, after), after)
        if after.is_over():
            yield cards_event("reveal", after.face_down)
            for side in range(len(after.rules.sides)):
                if believed := after.believed & after.captured[side]:
                    yield cards_event("bluffs_revealed", believed, **_side(after, side))

    def is_quiet(self, before: Pisti, move: PistiMove, after: Pisti) -> bool:
        laid = after.pile_size > before.pile_size and before.bluffer is None
        return laid and super().is_quiet(before, move, after)

    def key_word(self, event: Event) -> str:
        return f"bottom={event['card']}" if event["type"] == "bottom" else super().key_word(event)


PART = PistiTeller()
