"""Filling in a language's messages, for one table and one reader."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from kozyr._language.captions import harmless
from kozyr._language.language import language_coded
from kozyr._language.phrases import listed

FIELD = re.compile(r"\{(\w+)(?::([^}]*))?\}")
SEAT_FIELDS = "seat", "turn", "dealer", "attacker", "defender", "source", "destination", "receiver"


class Wording:
    """Seats are called by their `names`, and the `viewer` is "you"."""

    def __init__(
        self, language: str = "en", names: Sequence[str] | None = None, viewer: int | None = None
    ) -> None:
        self.language, self.names, self.viewer = language, names, viewer

    def say(self, key: str, **details: Any) -> str:
        message, language = language_coded(self.language).message(key)

        def filled(field: re.Match[str]) -> str:
            if field[1].startswith("_"):
                return self.option(field[1][1:])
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

        return FIELD.sub(filled, message)

    def write(self, value: Any) -> str:
        """A phrase, a card or a suit, a list of cards, a tuple of items, or plain text."""
        if isinstance(value, dict):
            return self.say(**value)
        if isinstance(value, (list, tuple)):
            return (" " if isinstance(value, list) else ", ").join(map(self.write, value))
        if hasattr(value, "symbol"):
            return self.symbol(value)
        return "-" if value is None else str(value)

    def option(self, name: str) -> str:
        return name

    def symbol(self, card_or_suit: Any) -> str:
        language = [self.language] if hasattr(card_or_suit, "rank") else []
        return str(card_or_suit.symbol(*language))

    def name(self, seat: int) -> str:
        given = self.names[seat] if self.names else ""
        return harmless(given) or self.say("word.seat", number=seat)

    def seat(self, seat: int) -> str:
        return self.say("word.you") if seat == self.viewer else self.name(seat)


class FormWording(Wording):
    """Options are called by their labels on a form, and not by their names in code."""

    def option(self, name: str) -> str:
        return self.say("word.option", label=self.say(f"option.{name}"))

    def say(self, key: str, **details: Any) -> str:
        name, bracket, entry = str(details.get("name")).partition("[")
        if name in options_in(key, details):
            details["name"] = self.option(name) + bracket + entry
        return super().say(key, **details)


def options_in(key: str, details: dict[str, Any]) -> list[str]:
    """Those that a message names, in its own text or as its `name`."""
    english = language_coded("en")
    named = [name[1:] for name, _ in FIELD.findall(english.message(key)[0]) if name[0] == "_"]
    given = str(details.get("name")).partition("[")[0]  # As in card_points['J'].
    return [name for name in (*named, given) if name in english.tables["option"]]
