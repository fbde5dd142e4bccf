"""Events: what happened between one position of a game's history and the next.

They are read off the positions, so no rule is stated here. Each is first told in full; the
cards that a seat has not seen, by its own view of the position, are then struck out.
"""

from __future__ import annotations

from bisect import bisect_right
from itertools import groupby

from kozyr._arguments import number_in
from kozyr._native import CardSet
from kozyr._table import texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, SupportsIndex

    from kozyr._cards import Card
    from kozyr._dost_kazigi import DostKazigi
    from kozyr._durak import Durak
    from kozyr._game import Game
    from kozyr._moves import DostKazigiMove, DurakMove, PistiMove
    from kozyr._pisti import Pisti

    Event = dict[str, Any]


def _cards_event(kind: str, cards: CardSet, **fields: Any) -> Event:
    return {"type": kind, **fields, "count": len(cards), "cards": cards}


def _handing_out(kind: str, cards: list[Card], game: Game) -> Iterator[Event]:
    """An event for each run of `cards`, which have just left the stock, that one seat got."""
    holders = {card: seat for seat in range(game.rules.players) for card in game.hand(seat)}
    for seat, run in groupby(cards, holders.get):
        if seat is not None:
            yield _cards_event(kind, CardSet(run), seat=seat)


def _drawn(before: Game, after: Game) -> list[Card]:
    return before.stock[: before.stock_size - after.stock_size]


def _dealt(game: Game) -> list[Card]:
    return (game.deck or [])[: -game.stock_size or None]


def _pisti_opening(game: Pisti) -> Iterator[Event]:
    yield _cards_event("centre", game.pile, top=str(game.top_card))
    yield from _handing_out("deal", _dealt(game), game)
    if game.bottom_card:
        yield {"type": "bottom", "card": str(game.bottom_card)}


def _pisti_step(before: Pisti, seat: int, move: PistiMove, after: Pisti) -> Iterator[Event]:
    pile = before.pile | move.cards
    yield {}
    if before._captures(move.card):
        yield _cards_event("capture", pile, seat=seat)
        old, new = before.score_breakdown()[seat], after.score_breakdown()[seat]
        if (old.pistis, old.jack_pistis) != (new.pistis, new.jack_pistis):
            yield {"type": "pisti", "seat": seat, "points": new.bonus - old.bonus}
    elif after.is_over():
        yield _cards_event("sweep", pile, seat=after._sweeper())
    yield from _handing_out("deal", _drawn(before, after), after)
    if after.is_over():
        yield _cards_event("reveal", after.face_down)


def _dost_kazigi_opening(game: DostKazigi) -> Iterator[Event]:
    yield _cards_event("centre", game.table, top=None)
    yield from _handing_out("deal", _dealt(game), game)


def _dost_kazigi_step(
    before: DostKazigi, seat: int, move: DostKazigiMove, after: DostKazigi
) -> Iterator[Event]:
    route = {"source": move.source, "destination": move.destination}
    yield route
    if move.destination is not None:
        moved = after.piles[move.destination] - before.piles[move.destination]
        yield _cards_event("penalty", moved, seat=seat, **route, penalties=after.score_breakdown())
    yield from _handing_out("deal", _drawn(before, after), after)


def _bout(game: Durak) -> Event:
    return {"attacker": game.attacker, "defender": game.defender, "limit": game.limit}


def _durak_opening(game: Durak) -> Iterator[Event]:
    yield from _handing_out("deal", _dealt(game), game)
    yield {"type": "trump", "card": str((game.deck or [])[-1]), "suit": str(game.trump)}
    yield {"type": "bout", **_bout(game)}


def _durak_step(before: Durak, seat: int, move: DurakMove, after: Durak) -> Iterator[Event]:
    if move.kind == "beat":
        yield {"target": str(move.target or next(a for a, cover in before.table if not cover))}
    else:
        yield _bout(after) if move.kind in ("transfer", "show") else {}
    if after.table:
        return
    if after.discard != before.discard:
        yield _cards_event("discard", after.discard - before.discard)
    else:
        table = move.cards | [card for pair in before.table for card in pair if card]
        yield _cards_event("pick_up", table, seat=before.defender)
    yield from _handing_out("draw", _drawn(before, after), after)
    yield from ({"type": "out", "seat": gone} for gone in after.out if gone not in before.out)
    if not after.is_over():
        yield {"type": "bout", **_bout(after)}


# For each game: the events of the deal; and for a move, first the fields that the game adds
# to the `move` event, then the events that follow it.
_TELLERS: dict[str, tuple[Callable[..., Iterator[Event]], Callable[..., Iterator[Event]]]] = {
    "pisti": (_pisti_opening, _pisti_step),
    "durak": (_durak_opening, _durak_step),
    "dost-kazigi": (_dost_kazigi_opening, _dost_kazigi_step),
}
_SCORE_FACTS = ("scores", "returns", "score_breakdown", "fool", "stalemate")


def _told(game: Game, history: list[Any], moves_made: int) -> tuple[list[Event], Game]:
    """The events that lead to the position after `moves_made` moves, and that position."""
    opening, step = _TELLERS[game.rules.name]
    after = game._before(moves_made)
    if moves_made:
        seat, move = history[moves_made - 1]
        fields, *rest = step(game._before(moves_made - 1), seat, move, after)
        played = {"seat": seat, "move": str(move), "action": int(move), "kind": move.kind}
        told = [{"type": "move", **played, "cards": texts(move.cards), **fields}, *rest]
    else:
        told = [{"type": "start", "rules": str(game.rules), "dealer": game.dealer}]
        told += opening(after) if after.deck else [{"type": "position"}]
    if after.is_over():
        facts = after.view(None).to_dict()
        told.append({"type": "score", **{key: facts[key] for key in _SCORE_FACTS if key in facts}})
    return told, after


def _event_counts(original: Game, game: Game, history: list[Any]) -> list[int]:
    """How many events there are after each number of moves.

    They are kept on the game, so that polling retells only the moves that it asks for.
    """
    counted, counts = original._event_counts or ([], [])
    counts = list(counts) if history[: len(counted)] == counted else []
    for moves_made in range(len(counts), len(history) + 1):
        counts.append((counts[-1] if counts else 0) + len(_told(game, history, moves_made)[0]))
    original._event_counts = history, counts
    return counts


def events(original: Game, seat: SupportsIndex | None, since: int) -> list[Event]:
    since = number_in(since, "since", 0, 2**63 - 1)
    game = original.copy(history=True)
    viewer = game.view(seat).seat
    history = game.history
    counts = _event_counts(original, game, history) if since else []
    first = bisect_right(counts, since)
    index = counts[first - 1] if first else 0
    found = []
    for moves_made in range(first, len(history) + 1):
        told, position = _told(game, history, moves_made)
        view = position.view(viewer)
        for event in told:
            if isinstance(event.get("cards"), CardSet):
                event["cards"] = texts(event["cards"] - view.unseen)
            elif event["type"] == "position":
                event["view"] = view.to_dict()
            if index >= since:
                found.append({"index": index, "ply": position.ply, **event})
            index += 1
    return found


def information_key(game: Game, seat: SupportsIndex | None) -> str:
    """The other events, and the other fields, follow from those that are kept."""
    viewer = game.view(seat).seat
    words = [f"seat={'-' if viewer is None else viewer}"]
    for event in events(game, seat, 0):
        kind, cards = event["type"], "".join(event.get("cards", ()))
        if kind == "start":
            words.append(f"dealer={event['dealer']}")
        elif kind == "position":
            words.append(f"[{game._before(0).view(seat).sample(0).to_text()}]")
        elif kind == "move":
            words.append(f"{event['seat']}>{event['move']}")
        elif kind == "bout" and event["ply"] == 0:
            words.append(f"leader={event['attacker']}")
        elif kind in ("trump", "bottom"):
            words.append(f"{kind}={event['card']}")
        elif cards and kind in ("centre", "deal", "draw", "capture", "reveal"):
            words.append(f"{kind}{event.get('seat', '')}={cards}")
    return " ".join(words)
