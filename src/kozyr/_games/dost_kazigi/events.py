"""The events of Dost Kazığı."""

from __future__ import annotations

from kozyr._model.events import Teller, cards_event, dealt, drawn, handing_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kozyr._games.dost_kazigi.game import DostKazigi
    from kozyr._games.dost_kazigi.moves import DostKazigiMove
    from kozyr._model.events import Event


class DostKazigiTeller(Teller):
    score_facts = ("score_breakdown",)
    news = ("centre", "deal")

    def opening(self, game: DostKazigi) -> Iterator[Event]:
        yield cards_event("centre", game.table, top=None)
        yield from handing_out("deal", dealt(game), game)

    def step(
        self, before: DostKazigi, seat: int, move: DostKazigiMove, after: DostKazigi
    ) -> Iterator[Event]:
        route = {"source": move.source, "destination": move.destination}
        yield route
        if move.destination is not None:
            moved = after.piles[move.destination] - before.piles[move.destination]
            yield cards_event(
                "penalty", moved, seat=seat, **route, penalties=after.score_breakdown()
            )
        yield from handing_out("deal", drawn(before, after), after)


PART = DostKazigiTeller()
