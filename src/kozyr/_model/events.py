"""Events: what happened between one position of a game's history and the next.

They are read off the positions, so no rule is stated here. Each is first told in full; the
cards that a seat has not seen, by its own view of the position, are then struck out.
"""

from __future__ import annotations

import re
from itertools import groupby

from kozyr._base.arguments import number_in
from kozyr._base.cards import texts
from kozyr._native import CardSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, SupportsIndex

    from kozyr._base.cards import Card
    from kozyr._model.game import Game
    from kozyr._model.view import View

    Event = dict[str, Any]

ENDINGS = {"concede": "conceded", "resign": "resigned", "finish": "finished"}


def cards_event(kind: str, cards: CardSet, **fields: Any) -> Event:
    return {"type": kind, **fields, "count": len(cards), "cards": cards}


def handing_out(kind: str, cards: list[Card], game: Game) -> Iterator[Event]:
    """An event for each run of `cards`, which have just left the stock, that one seat got."""
    holders = {card: seat for seat in range(game.rules.players) for card in game.hand(seat)}
    for seat, run in groupby(cards, holders.get):
        if seat is not None:
            yield cards_event(kind, CardSet(run), seat=seat)


def drawn(before: Game, after: Game) -> list[Card]:
    return before.stock[: before.stock_size - after.stock_size]


def dealt(game: Game) -> list[Card]:
    return (game.deck or [])[: -game.stock_size or None]


class Teller:
    """A game's own events. Their `cards` are a `CardSet`, in full."""

    module = "events"
    score_facts: tuple[str, ...] = ()  # What the `score` event takes from a view's dict.
    # The types whose cards tell a seat what the moves do not.
    news: tuple[str, ...] = ()

    def opening(self, game: Any) -> Iterator[Event]:
        """The events of the deal."""
        raise NotImplementedError

    def step(self, before: Any, seat: int, move: Any, after: Any) -> Iterator[Event]:
        """First the fields that the game adds to the `move` event, then the events that follow."""
        raise NotImplementedError

    def is_quiet(self, before: Any, move: Any, after: Any) -> bool:
        """Whether a move is sure to be all that there is to see of it, which saves telling it."""
        return bool(before.stock_size == after.stock_size)

    def key_word(self, event: Event) -> str:
        """What an information key keeps of one of the game's events."""
        cards = "".join(event["cards"]) if event["type"] in self.news else ""
        return cards and f"{event['type']}{event.get('seat', '')}={cards}"


def _told(game: Game, history: list[Any], moves_made: int) -> tuple[list[Event], Game]:
    """The events that lead to the position after `moves_made` moves, and that position."""
    teller = game.rules._part(Teller)
    after = game._before(moves_made)
    if moves_made:
        seat, move = history[moves_made - 1]
        fields, *rest = teller.step(game._before(moves_made - 1), seat, move, after)
        played = {"seat": seat, "move": str(move), "action": int(move), "kind": move.kind}
        told = [{"type": "move", **played, "cards": move.cards, **fields}, *rest]
    else:
        told = [{"type": "start", "rules": str(game.rules), "dealer": game.dealer}]
        told += teller.opening(after) if after.deck else [{"type": "position"}]
    if after.is_over():
        told.append(_score(after))
    return told, after


def _score(game: Game) -> Event:
    facts = game.view(None)._facts()
    keys = ["scores", "returns", *game.rules._part(Teller).score_facts]
    keys += ["sides"] * (game.rules.teams and "score_breakdown" in keys)
    return {"type": "score", **{key: facts[key] for key in keys}}


def ending_events(game: Game) -> list[list[Event]]:
    """Without their numbers: the events of each thing that has closed the table."""
    return [
        [{"ply": game.ply, "type": kind} | ({} if seat is True else {"seat": seat})]
        + ([{"ply": game.ply, **_score(game)}] if kind == "concede" else [])
        for kind, way in ENDINGS.items()
        if (seat := game._endings.get(way)) is not None
    ]


def ending_of(event: Event) -> dict[str, int]:
    """What the event adds to a game's `_endings`."""
    kind = event["type"]
    return {ENDINGS[kind]: kind == "finish" or event["seat"]} if kind in ENDINGS else {}


def _masked_line(view: View) -> Event:
    """A position line in which `?n` stands for some unseen card, and the mask of all those."""
    names = {str(card): f"?{n}" for n, card in enumerate(view.unseen)}
    rules, mark, clauses = view.sample(0).to_text().partition(";")
    masked = re.sub(r"\w+", lambda word: names.get(word[0], word[0]), clauses)
    return {"line": rules + mark + masked, "unseen_mask": view.unseen.mask}


def _as_seen(event: Event, view: View) -> Event:
    if event["type"] == "position":
        return event | {"view": view.to_dict(), **_masked_line(view)}
    if "cards" not in event:
        return event
    seen = event["cards"] - view.unseen
    if event["type"] == "move" and seen != event["cards"]:  # Its text and id would name the card.
        event = event | {"move": event["kind"], "action": None}
    return event | {"cards": texts(seen)}


def events_of_move(
    game: Game, history: list[Any], made: int, seat: int | None
) -> tuple[list[Event], View]:
    """Without their numbers: a seat's events of one move, or for 0 of the start; and its view."""
    told, position = _told(game, history, made)
    view = position.view(seat)
    return [{"ply": position.ply, **_as_seen(event, view)} for event in told], view


def events(original: Game, seat: SupportsIndex | None, since: int) -> list[Any]:
    """The game keeps count of its moves' events, so a poll retells only those that it asks for."""
    since = number_in(since, "since", 0, 2**63 - 1)
    game, skipped, index, pops = original._since_event(since)
    viewer = game.view(seat).seat
    history = game.history
    found = []
    for moves_made in range(1 if skipped else 0, len(history) + 1):
        for event in events_of_move(game, history, moves_made, viewer)[0]:
            if index >= since:
                found.append({"index": index, **event})
            index += 1
        if moves_made:
            original._count_events(skipped + moves_made - 1, index, pops)
    last = enumerate((event for group in ending_events(game) for event in group), index)
    return found + [{"index": number, **event} for number, event in last if number >= since]
