"""Filling in a language's messages, for one table and one reader."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from kozyr._language.captions import harmless
from kozyr._language.language import language_coded
from kozyr._language.phrases import listed

_FIELD = re.compile(r"\{(\w+)(?::([^}]*))?\}")
SEAT_FIELDS = "seat", "turn", "dealer", "attacker", "defender", "source", "destination", "receiver"


class Wording:
    """Seats are called by their `names`, and the `viewer` is "you"."""

    def __init__(
        self, language: str = "en", names: Sequence[str] | None = None, viewer: int | None = None
    ) -> None:
        self.language, self.names, self.viewer = language, names, viewer

    def say(self, key: str, **details: Any) -> str:
        language = language_coded(self.language)

        def filled(field: re.Match[str]) -> str:
            name, value = field[1], details[field[1]]
            if name in SEAT_FIELDS:
                text, form = self.seat(value), int(value == self.viewer)
            elif name == "seats":
                text = self.write(listed("and", *map(self.seat, value)))
                form = 2 if value[1:] else int(value[0] == self.viewer)
            elif name == "trump":
                text, form = self.write(value), int(value is None)
            else:
                text, form = self.write(value), language.plural_form(value) if field[2] else 0
            return field[2].split("|")[form].replace("#", text) if field[2] else text

        return _FIELD.sub(filled, language.message(key))

    def write(self, value: Any) -> str:
        """A phrase, a card or a suit, a list of cards, a tuple of items, or plain text."""
        if isinstance(value, dict):
            return self.say(**value)
        if isinstance(value, (list, tuple)):
            return (" " if isinstance(value, list) else ", ").join(map(self.write, value))
        if hasattr(value, "symbol"):
            return self.symbol(value)
        return "-" if value is None else str(value)

    def symbol(self, card_or_suit: Any) -> str:
        language = [self.language] if hasattr(card_or_suit, "rank") else []
        return str(card_or_suit.symbol(*language))

    def name(self, seat: int) -> str:
        given = self.names[seat] if self.names else ""
        return harmless(given) or self.say("word.seat", number=seat)

    def seat(self, seat: int) -> str:
        return self.say("word.you") if seat == self.viewer else self.name(seat)
