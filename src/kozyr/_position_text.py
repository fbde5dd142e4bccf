"""A position on one line: the rules, then clauses such as `hands 6c 7d / 8h`, split by `;`.

Lines are promised to stay readable, so clauses may be added but never changed.
"""

from __future__ import annotations

from kozyr import _native
from kozyr._arguments import brief, expect, lower_case, written_number, written_numbers
from kozyr._cards import MAX_TEXT, Card, parse_cards
from kozyr._errors import NotationError, PositionError
from kozyr._rules import parse_rules
from kozyr._value import public

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from kozyr._dost_kazigi import DostKazigi
    from kozyr._durak import Durak
    from kozyr._game import Game
    from kozyr._pisti import Pisti


def _words(values: Iterable[object]) -> str:
    return " ".join("-" if value is None else str(value) for value in values)


def _groups(groups: Iterable[Iterable[Card]]) -> str:
    return " / ".join(_words(cards) or "-" for cards in groups)


def _top_last(cards: Iterable[Card], top: Card | None) -> list[Card]:
    return sorted(cards, key=lambda card: card == top)


def _pisti_clauses(game: Pisti) -> dict[str, Any]:
    sides = len(game.rules.sides)
    scores = game.score_breakdown()[:sides]
    pistis, jack_pistis = [s.pistis for s in scores], [s.jack_pistis for s in scores]
    return {
        "pile": _words(_top_last(game.pile, game.top_card)),
        "face-down": _words(game.face_down),
        "captured": any(game.captured) and _groups(game.captured[:sides]),
        "pistis": any(pistis) and _words(pistis),
        "jack-pistis": any(jack_pistis) and _words(jack_pistis),
        "last-capture": game.last_capture,
        "bottom-card": game.bottom_card,
    }


def _dost_kazigi_clauses(game: DostKazigi) -> dict[str, Any]:
    return {
        "table": _words(game.table),
        "piles": any(game.piles) and _groups(map(_top_last, game.piles, game.top_cards)),
        "givers": any(seat is not None for seat in game.givers) and _words(game.givers),
    }


def _durak_clauses(game: Durak) -> dict[str, Any]:
    position, defender, first_bout, first_discard = game._bookkeeping()
    known = [card for seat in range(game.rules.players) for card in game.exposed(seat)]
    return {
        "trump": game.trump,
        "attacker": game.attacker,
        "defender": defender,
        "position": position != game.attacker and position,
        "leader": game.leader != game.attacker and game.leader,
        "table": _words(f"{cover}/{card}" if cover else card for card, cover in game.table),
        "taking": game.taking,
        "trump-shown": game.trump_shown,
        "passed": _words(game.passed),
        "out": _words(game.out),
        "known": _words(sorted(known)),
        "first-bout": first_bout,
        "first-discard": first_discard,
        "idle-bouts": game.idle_bouts or None,
    }


def _seats_or_none(text: str) -> list[int | None]:
    words = text.replace(",", " ").split()
    return [None if word == "-" else written_number(word) for word in words]


def _card(text: str, dialect: str | None) -> Card:
    return Card(text, dialect=dialect)


def _cards(text: str, dialect: str | None) -> list[Card]:
    return [] if text.strip() == "-" else parse_cards(text, dialect=dialect)


def _card_groups(text: str, dialect: str | None) -> list[list[Card]]:
    return [_cards(group, dialect) for group in text.split("/")]


def _bout(text: str, dialect: str | None) -> list[tuple[Card, Card | None]]:
    """Attack cards, each after its cover and a slash if it is beaten."""
    table: list[tuple[Card, Card | None]] = []
    for number, cards in enumerate(_card_groups(text, dialect)):
        if number:
            if not cards or not table or table[-1][1]:
                raise NotationError("a beaten card is written after its cover, as in 7s/6s")
            table[-1] = cards.pop(0), table[-1][0]
        table += [(card, None) for card in cards]
    return table


_CARD_READERS = (_card, _cards, _card_groups, _bout)


def _flag(text: str) -> bool:
    if text:
        raise NotationError(f"it stands alone, without {brief(text)}")
    return True


_COMMON = {"hands": _card_groups, "stock": _cards, "dealer": written_number, "ply": written_number}
_FORMATS: dict[str, tuple[Callable[[Any], dict[str, Any]], Callable[..., None], dict[str, Any]]] = {
    "pisti": (
        _pisti_clauses,
        _native.compose_pisti,
        {"pile": _cards, "face-down": _cards, "captured": _card_groups, "bottom-card": _card}
        | dict.fromkeys(("pistis", "jack-pistis"), written_numbers)
        | {"last-capture": written_number},
    ),
    "dost-kazigi": (
        _dost_kazigi_clauses,
        _native.compose_dost_kazigi,
        {"table": _cards, "piles": _card_groups, "givers": _seats_or_none},
    ),
    "durak": (
        _durak_clauses,
        _native.compose_durak,
        {"trump": str, "table": _bout, "known": _cards}
        | dict.fromkeys(("passed", "out"), written_numbers)
        | dict.fromkeys(
            ("attacker", "defender", "position", "leader", "idle-bouts"), written_number
        )
        | dict.fromkeys(("taking", "trump-shown", "first-bout", "first-discard"), _flag),
    ),
}


def to_text(game: Game) -> str:
    clauses = {
        "hands": _groups(game.hand(seat) for seat in range(game.rules.players)),
        "turn": "-" if game.turn is None else game.turn,
        **_FORMATS[game.rules.name][0](game),
        "stock": _words(game.stock),
        "dealer": game.dealer,
        "ply": game.ply,
    }
    written = [
        key if value is True else f"{key} {value}"
        for key, value in clauses.items()
        if value is not None and value is not False and value != ""
    ]
    return "; ".join([str(game.rules), *written])


def _read_clauses(
    clauses: list[str], readers: dict[str, Any], dialect: str | None
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for clause in filter(str.strip, clauses):
        key, text = (*clause.split(maxsplit=1), "")[:2]
        key = lower_case(key).replace("_", "-").rstrip(":")
        if key not in readers:
            raise NotationError(f"unknown clause {brief(key)}: there are {', '.join(readers)}")
        name = key.replace("-", "_")
        if name in values:
            raise NotationError(f"the clause {key!r} is given twice")
        try:
            read, text = readers[key], text.strip()
            values[name] = read(text, dialect) if read in _CARD_READERS else read(text)
        except NotationError as error:
            raise NotationError(f"in the clause {key!r}: {error}") from None
    return values


@public
def from_text(text: str, *, dialect: str | None = None) -> Game:
    """Read a line written by `game.to_text()`, and check that the position can be."""
    expect(text, str, "a position", "a string")
    if len(text) > MAX_TEXT:
        raise NotationError(f"a position may have at most {MAX_TEXT} characters")
    title, *clauses = text.lstrip("\ufeff").split(";")
    if not clauses:
        raise NotationError(
            f"{brief(text)} is not a position, such as 'durak; hands 6c / 7c; trump h'"
        )
    rules = parse_rules(title)
    _, compose, readers = _FORMATS[rules.name]
    values = _read_clauses(clauses, _COMMON | {"turn": _seats_or_none} | readers, dialect)
    for needed in ("hands", "trump") if rules.name == "durak" else ("hands",):
        if needed not in values:
            raise NotationError(f"the position needs the clause {needed!r}")
    turn = values.pop("turn", None)
    if rules.name == "durak" and turn != [None]:
        values.setdefault("attacker", turn[0] if turn and not values.get("table") else 0)
    game = rules._game_type.__new__(rules._game_type)
    compose(game, rules, **values)
    if turn not in (None, [game.turn]):
        actual = "the game is over" if game.turn is None else f"it is seat {game.turn}'s turn"
        raise PositionError(f"the clause 'turn' does not fit the position, in which {actual}")
    return game
