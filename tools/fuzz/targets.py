"""The targets. A check says whether its input was accepted, and raises on any fault."""

import io
import json
import pickle
import random
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import mutation
import pickled_state
import seeds
from survival import check_game, check_match, check_refusal, check_rules

import kozyr
from kozyr import KozyrError

DIALECTS = (None, "bdkt")
MOVE_TYPES = (kozyr.PistiMove, kozyr.DurakMove, kozyr.DostKazigiMove)
GAMES_IN_PLAY = [kozyr.from_text(line) for line in seeds.stored_positions()]


class Target(NamedTuple):
    check: Callable[[bytes], bool]
    seeds: Callable[[], Iterable[bytes]]
    mutate: Callable[[bytes, random.Random], bytes]


class Trickle(io.BytesIO):
    """A file that gives a few bytes at a time, as a socket may."""

    def read(self, size: int | None = -1) -> bytes:
        return super().read(1 + self.tell() % 97)


def attempt(read: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """What was read, or None after a proper refusal."""
    try:
        return read(*args, **options)
    except KozyrError as error:
        check_refusal(error)
        return None


def check_cards(data: bytes) -> bool:
    text = mutation.decoded(data)
    for kind in kozyr.Card, kozyr.Rank, kozyr.Suit, kozyr.CardSet:
        if (value := attempt(kind, text)) is not None:
            assert kind(str(value)) == value
    readings = [attempt(kozyr.parse_cards, text, dialect=dialect) for dialect in DIALECTS]
    for cards in filter(None, readings):
        for write in str, kozyr.Card.symbol, kozyr.Card.glyph, lambda card: card.name("tr"):
            assert kozyr.parse_cards(" ".join(map(write, cards[:52]))) == cards[:52]
    if readings[0] and len(text) < 1000:  # No card spans a separator.
        parts = text.replace(";", ",").split(",")
        apart = [kozyr.parse_cards(f"2c,{part},2c") for part in parts]
        assert [card for cards in apart for card in cards[1:-1]] == readings[0]
    return readings != [None, None]


def check_rules_line(data: bytes) -> bool:
    rules = attempt(kozyr.parse_rules, mutation.decoded(data))
    if rules is not None:
        check_rules(rules, random.Random(data))
    return rules is not None


def check_move(data: bytes) -> bool:
    text = mutation.decoded(data)
    moves = [attempt(kind, text, dialect=dialect) for kind in MOVE_TYPES for dialect in DIALECTS]
    for move in filter(None, moves):
        assert type(move)(str(move)) is type(move)(int(move)) is move
    for start in GAMES_IN_PLAY:
        seat = random.Random(data).choice([None, *start.awaited])
        game, move = start.copy(), attempt(start.parse_move, text, seat)
        assert (move in game.legal_moves(seat)) == bool(move)
        is_legal = game.is_legal(text, seat)
        attempt(game.push, text, seat)
        if is_legal:
            assert game.pop() is move
        assert game == start
    return any(moves)


def check_position(data: bytes) -> bool:
    text = mutation.decoded(data)
    game = attempt(kozyr.from_text, text) or attempt(kozyr.from_text, text, dialect="bdkt")
    if game is not None:
        check_game(game, random.Random(data))
    return game is not None


def check_view_line(data: bytes) -> bool:
    view = attempt(kozyr.view_from_text, mutation.decoded(data))
    if view is not None:
        assert kozyr.view_from_text(view.to_text()) == view
        check_game(view.sample(0), random.Random(data))
    return view is not None


def check_events(data: bytes) -> bool:
    try:
        seat, events = json.loads(data)
    except (ValueError, TypeError):
        return False
    try:
        tracker = attempt(kozyr.Tracker.from_events, events, seat)
    except TypeError:
        return False
    if tracker is not None and (sample := attempt(tracker.sample, 0)) is not None:
        assert sample.view(seat) == tracker.view
        assert pickle.loads(pickle.dumps(tracker)).view == tracker.view
    return tracker is not None


def check_record(data: bytes) -> bool:
    rng = random.Random(data)
    encoding = rng.choice([None, None, None, "cp1251", "cp1254"])
    whole, trickled = (
        attempt(list, kozyr.iter_records(file(data), encoding=encoding))
        for file in (io.BytesIO, Trickle)
    )
    written = whole and [kozyr.dumps(record) for record in whole]
    assert written == (trickled and [kozyr.dumps(record) for record in trickled])
    for record in (whole or [])[:2]:
        (check_match if isinstance(record, kozyr.Match) else check_game)(record, rng)
    return bool(whole)


def check_state(data: bytes) -> bool:
    try:
        value = attempt(pickled_state.restore, json.loads(data))
    except (pickled_state.MalformedError, json.JSONDecodeError, UnicodeDecodeError, TypeError):
        return False
    if value is None:
        return False
    rng = random.Random(data)
    if isinstance(value, kozyr.View):
        check_game(value.sample(0), rng)
    elif isinstance(value, kozyr.Game):
        check_game(value, rng)
    elif isinstance(value, kozyr.Match):
        check_match(value, rng)
    elif isinstance(value, kozyr.Rules):
        check_rules(value, rng)
    assert type(pickle.loads(pickle.dumps(value))) is type(value)
    return True


TARGETS = {
    "cards": Target(check_cards, seeds.cards, mutation.of_cards),
    "rules": Target(check_rules_line, seeds.rules, mutation.of_rules),
    "moves": Target(check_move, seeds.moves, mutation.of_move),
    "positions": Target(check_position, seeds.positions, mutation.of_position),
    "views": Target(check_view_line, seeds.views, mutation.of_position),
    "events": Target(check_events, seeds.events, mutation.of_events),
    "records": Target(check_record, seeds.records, mutation.of_record),
    "pickles": Target(check_state, pickled_state.seeds, pickled_state.mutate),
}
