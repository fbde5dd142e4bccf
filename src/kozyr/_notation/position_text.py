"""A position on one line: the rules, then clauses such as `hands 6c 7d / 8h`, split by `;`.

Lines are promised to stay readable, so clauses may be added but never changed.
"""

from __future__ import annotations

from kozyr._base.arguments import bare, brief, expect, lower_case
from kozyr._base.cards import MAX_TEXT, check_alphabets
from kozyr._base.errors import NotationError, PositionError
from kozyr._base.value import public
from kozyr._language.phrases import phrase
from kozyr._model.rules_text import parse_rules
from kozyr._notation.clauses import (
    cards_clause,
    groups_clause,
    number_clause,
    seats_clause,
    write_groups,
    write_words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, ClassVar

    from kozyr._model.game import Game
    from kozyr._model.rules import Rules

    Reader = Callable[[str, str | None], Any]


class Notation:
    """A game's own clauses."""

    module = "notation"
    # By clause. Each reader gets the clause's text and the dialect.
    readers: ClassVar[dict[str, Reader]]

    def clauses(self, game: Any) -> dict[str, Any]:
        """True is written as the key alone. None, False and "" are left out."""
        raise NotImplementedError

    def compose(self, game: Game, rules: Rules, values: dict[str, Any], turn: Any) -> None:
        """Fill an empty game from the clauses' values. `turn` is checked afterwards."""
        raise NotImplementedError


_COMMON: dict[str, Reader] = {
    "hands": groups_clause,
    "stock": cards_clause,
    "dealer": number_clause,
    "ply": number_clause,
    "turn": seats_clause,
}


def to_text(game: Game) -> str:
    clauses = {
        "hands": write_groups(game.hand(seat) for seat in range(game.rules.players)),
        "turn": "-" if game.turn is None else game.turn,
        **game.rules._part(Notation).clauses(game),
        "stock": write_words(game.stock),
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
    clauses: list[str], readers: dict[str, Reader], dialect: str | None
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for clause in filter(str.strip, clauses):
        key, text = (*clause.split(maxsplit=1), "")[:2]
        key = lower_case(key).replace("_", "-").rstrip(":")
        if key not in readers:
            raise NotationError(
                phrase("position.unknown_clause", text=brief(key), known=tuple(readers))
            )
        name = key.replace("-", "_")
        if name in values:
            raise NotationError(phrase("position.clause_twice", name=key))
        try:
            values[name] = readers[key](text.strip(), dialect)
        except NotationError as error:
            raise NotationError(
                phrase("position.in_clause", name=key, error=error._words)
            ) from None
    return values


@public
def from_text(text: str, *, dialect: str | None = None) -> Game:
    """Read a line written by `game.to_text()`, and check that the position can be."""
    expect(text, str, "a position", "a string")
    if len(text) > MAX_TEXT:
        raise NotationError(phrase("typed.too_long", count=MAX_TEXT))
    title, *clauses = bare(text).split(";")
    if not clauses:
        raise NotationError(phrase("position.not_position", text=brief(text)))
    rules = parse_rules(title)
    check_alphabets(";".join(clauses), dialect)
    notation = rules._part(Notation)
    values = _read_clauses(clauses, _COMMON | notation.readers, dialect)
    if "hands" not in values:
        raise NotationError(phrase("position.no_clause", name="hands"))
    turn = values.pop("turn", None)
    game = rules._game_type.__new__(rules._game_type)
    notation.compose(game, rules, values, turn)
    if turn not in (None, [game.turn]):
        key = "position.no_turn" if game.turn is None else "position.wrong_turn"
        raise PositionError(phrase(key, turn=game.turn))
    return game
