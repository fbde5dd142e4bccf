"""A position on one line: the rules, then clauses such as `hands 6c 7d / 8h`, split by `;`."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.arguments import bare, brief, expect
from kozyr._base.cards import MAX_TEXT, check_alphabets
from kozyr._base.errors import NotationError, PositionError
from kozyr._base.value import public
from kozyr._language.phrases import phrase
from kozyr._model.rules_text import parse_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, TypeVar

    from kozyr._model.game import Game
    from kozyr._model.rules import Rules
    from kozyr._model.view import View

    Read = TypeVar("Read")


def _read(text: str, dialect: str | None, read: Callable[[Rules, str], Read | None]) -> Read:
    """The core reads a line as kozyr writes it. Any other is respelled first."""
    if type(text) is str and dialect is None and len(text) <= MAX_TEXT:
        title, _, rest = text.partition(";")
        if rest and (found := read(parse_rules(title), rest)) is not None:
            return found
    from kozyr._model.clauses import respelled

    expect(text, str, "a position", "a string")
    if len(text) > MAX_TEXT:
        raise NotationError(phrase("typed.too_long", count=MAX_TEXT))
    title, *clauses = bare(text).split(";")
    if clauses:
        rules = parse_rules(title)
        check_alphabets(";".join(clauses), dialect)
        of_view = read is _native.read_view
        if (found := read(rules, respelled(rules, clauses, dialect, of_view))) is not None:
            return found
    raise NotationError(phrase("position.not_position", text=brief(text)))


@public
def from_text(text: str, *, dialect: str | None = None) -> Game:
    """Read the `text` of a position line, and check that the position can be.

    `game.to_text()` writes such lines. `dialect` is as for `Card`.
    """
    return _read(text, dialect, _native.read_game)


@public
def view_from_text(text: str, *, dialect: str | None = None) -> View:
    """Read the `text` of a view's line, and check that the position can be.

    The cards that it does not name fill the places of `??`. Any others are out of play, but unseen.
    `dialect` is as for `Card`.
    """
    return _read(text, dialect, _native.read_view)


@public
def view_from_dict(data: Mapping[str, Any]) -> View:
    """The view whose `to_dict()` wrote `data`, also after a trip through JSON."""
    expect(data, dict, "a view's dict", "a dict")
    if not isinstance(data.get("line"), str):
        raise PositionError("a view's dict must have its 'line'")
    view = view_from_text(data["line"])
    if endings := {way: data[way] for way in ("conceded", "resigned", "finished") if way in data}:
        view = _native.state_of_view(view).ended(view.sample(0)._ended(endings)).view
    for key, value in view.to_dict().items():
        if key != "line" and data.get(key, value) != value:
            raise PositionError(f"that is not the dict of any view: its {key!r} does not fit")
    return view


def is_view_line(text: str) -> bool:
    return "??" in text or any(
        clause.lower().split()[:1] == ["seat"] for clause in bare(text).split(";")[1:]
    )
