"""The events of Durak."""

from __future__ import annotations

from kozyr._model.events import Teller, cards_event, dealt, drawn, handing_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kozyr._games.durak.game import Durak
    from kozyr._games.durak.moves import DurakMove
    from kozyr._model.events import Event


def _bout(game: Durak) -> Event:
    return {"attacker": game.attacker, "defender": game.defender, "limit": game.limit}


class DurakTeller(Teller):
    score_facts = ("fool", "stalemate")
    news = ("deal", "draw")

    def opening(self, game: Durak) -> Iterator[Event]:
        yield from handing_out("deal", dealt(game), game)
        turned = (game.deck or [])[-1:] if game.rules.trumps == "turned" else []
        yield from (
            {"type": "trump", "card": str(card), "suit": str(game.trump)} for card in turned
        )
        if card := game._shown_lowest_trump():
            yield {"type": "lowest_trump", "seat": game.leader, "card": str(card)}
        yield {"type": "bout", **_bout(game)} | ({"appointed": True} if game._appointed else {})

    def step(self, before: Durak, seat: int, move: DurakMove, after: Durak) -> Iterator[Event]:
        if move.kind == "exchange":
            yield {"given": str(after.trump_card), "taken": str(before.trump_card)}
            return
        if move.kind == "beat":
            yield {"target": str(move.target or before._oldest_open())}
        else:
            yield _bout(after) if move.kind in ("transfer", "show") else {}
        if after.table:
            return
        if after.discard != before.discard:
            yield cards_event("discard", after.discard - before.discard)
        else:
            table = move.cards | [card for pair in before.table for card in pair if card]
            yield cards_event("pick_up", table, seat=before.defender)
        yield from handing_out("draw", drawn(before, after), after)
        yield from ({"type": "out", "seat": gone} for gone in after.out if gone not in before.out)
        if not after.is_over():
            yield {"type": "bout", **_bout(after)}

    def key_word(self, event: Event) -> str:
        if event["type"] == "bout" and event["ply"] == 0:
            return f"leader={event['attacker']}"
        return f"{event['type']}={event['card']}" if "card" in event else super().key_word(event)


PART = DurakTeller()
