"""Writing and reading the values of a position line's clauses."""

from __future__ import annotations

from collections.abc import Iterable

from kozyr._base.arguments import brief, written_number, written_numbers
from kozyr._base.cards import Card, parse_cards
from kozyr._base.errors import NotationError
from kozyr._language.phrases import phrase


def write_words(values: Iterable[object]) -> str:
    return " ".join("-" if value is None else str(value) for value in values)


def write_groups(groups: Iterable[Iterable[Card]]) -> str:
    return " / ".join(write_words(cards) or "-" for cards in groups)


def number_clause(text: str, dialect: str | None) -> int:
    return written_number(text)


def numbers_clause(text: str, dialect: str | None) -> list[int]:
    return written_numbers(text)


def seats_clause(text: str, dialect: str | None) -> list[int | None]:
    words = text.replace(",", " ").split()
    return [None if word == "-" else written_number(word) for word in words]


def card_clause(text: str, dialect: str | None) -> Card:
    return Card(text, dialect=dialect)


def cards_clause(text: str, dialect: str | None) -> list[Card]:
    return [] if text.strip() == "-" else parse_cards(text, dialect=dialect)


def groups_clause(text: str, dialect: str | None) -> list[list[Card]]:
    return [cards_clause(group, dialect) for group in text.split("/")]


def flag_clause(text: str, dialect: str | None) -> bool:
    if text:
        raise NotationError(phrase("position.flag", text=brief(text)))
    return True
