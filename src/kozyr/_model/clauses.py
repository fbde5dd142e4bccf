"""The clauses of a position line, in the one spelling that the core reads."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from kozyr import _native
from kozyr._base.arguments import brief, lower_case, number_in, written_number
from kozyr._base.cards import Card, Suit, parse_cards
from kozyr._base.errors import NotationError, PositionError
from kozyr._language.phrases import phrase
from kozyr._model.rules import Rules

_MOST_ENTRIES = 100  # An iterator may be endless.
_UNSEEN = re.compile(r"(\?\??)")


def _number(value: object, name: str) -> str:
    return "-" if value is None else str(number_in(value, name, 0, 10**15 - 1, PositionError))


def _entries(values: Any, name: str) -> Iterable[Any]:
    if isinstance(values, (str, bytes, _native.CardSet)):
        raise TypeError(f"{name} must be a list with an entry for each seat or side")
    return islice(values, _MOST_ENTRIES)


def _cards(cards: Any, dialect: str | None = None) -> str:
    return " ".join(map(str, parse_cards(cards, dialect=dialect)))


def written(rules: Rules, values: dict[str, Any]) -> str:
    """From Python values by name. A None, or a flag that is false, is left out."""
    forms, clauses = _native.clause_forms(rules, False), []
    for name, value in values.items():
        match forms[name]:
            case "suit":
                text = "-" if value is None else str(Suit(value))
            case form if value is None or (form == "flag" and not value):
                continue
            case "flag":
                text = ""
            case "card":
                text = str(Card(value))
            case "number":
                text = _number(value, name)
            case "numbers":
                text = " ".join(_number(each, name) for each in _entries(value, name))
            case "groups" if name in ("hands", "captured", "piles"):
                text = "/".join(map(_cards, _entries(value, name)))
            case _:
                text = _cards(value)
        clauses.append(f"{name.replace('_', '-')} {text}")
    return ";".join(clauses)


def _respelled(text: str, name: str, form: str, dialect: str | None, of_view: bool) -> str:
    if form == "flag" and text:
        raise NotationError(phrase("position.flag", text=brief(text)))
    if form == "groups":
        groups = (group.strip() for group in text.split("/"))
        return "/".join(_respelled(group, name, "cards", dialect, of_view) for group in groups)
    if text == "-" or form == "flag":
        return text
    if form.startswith("number"):
        words = text.replace(",", " ").split() if form == "numbers" else [text]
        return " ".join(_number(None if w == "-" else written_number(w), name) for w in words)
    if form == "suit":
        return str(Suit(text))
    parts = _UNSEEN.split(text) if of_view else [text]
    if form == "card" and not parts[1:]:
        return str(Card(text, dialect=dialect))
    return " ".join("??" if n % 2 else _cards(part, dialect) for n, part in enumerate(parts))


def respelled(rules: Rules, clauses: list[str], dialect: str | None, of_view: bool) -> str:
    """From clauses as people write them."""
    forms = {k.replace("_", "-"): form for k, form in _native.clause_forms(rules, of_view).items()}
    found: dict[str, str] = {}
    for clause in filter(str.strip, clauses):
        key, text = (*clause.split(maxsplit=1), "")[:2]
        key = lower_case(key).replace("_", "-").rstrip(":")
        if key not in forms:
            raise NotationError(
                phrase("position.unknown_clause", text=brief(key), known=tuple(forms))
            )
        if key in found:
            raise NotationError(phrase("position.clause_twice", name=key))
        try:
            found[key] = _respelled(text.strip(), key, forms[key], dialect, of_view)
        except NotationError as error:
            raise NotationError(
                phrase("position.in_clause", name=key, error=error._words)
            ) from None
    return ";".join(f"{key} {text}" for key, text in found.items())
