"""Reading a language's file. docs/topics/languages.md describes it."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pkgutil import get_data
from typing import Any

from kozyr._language.words import fold

LANGUAGES = ["en", "ru", "tr"]  # `add_language` appends to it.
ADDED: dict[str, Language] = {}


class Language:
    file: str | None = None  # Of one that was added.

    def __init__(self, code: str, tables: dict[str, Any]) -> None:
        self.code, self.tables = code, tables
        self.read: dict[str, Any] = self.tables["read"]
        cards = self.tables["cards"]
        self.corners: list[str] = cards["corners"].split()
        self.suits: list[str] = cards["suits"].split()
        self.suit_letters: str = cards["suit_letters"]

    def message(self, key: str) -> tuple[str, Language]:
        """And the language that it is in, which is English if this one lacks it."""
        found: Any = self.tables
        for part in key.split("."):
            if part not in found and self.code != "en":
                return language_coded("en").message(key)
            found = found[part]
        return str(found), self

    def plural_form(self, count: int) -> int:
        patterns = self.tables["grammar"]["plurals"]
        fitting = (n for n, pattern in enumerate(patterns) if re.search(pattern, str(count)))
        return next(fitting, len(patterns))

    def card_name(self, rank: int, suit: int) -> str:
        ranks, suits = (self.tables["cards"][name].split() for name in ("ranks", "of_suits"))
        return self.message("word.card")[0].format(rank=ranks[rank], suit=suits[suit])

    def forms(self, entry: str) -> list[str]:
        """What an entry of `read` lists. `stem+name` is the stem with each of those endings."""
        items = (item.strip().partition("+") for item in entry.split(",") if item)
        return [
            stem + ending.strip("-")
            for stem, _, name in items
            for ending in (self.tables["endings"][name] if name else "-").split()
        ]

    def words(self, name: str) -> list[str]:
        """For each rank or suit, all that is read as it, with spaces between."""
        return [" ".join(self.forms(entry)) for entry in self.read[name]]


@cache
def language_coded(code: str) -> Language:
    if code in ADDED:
        return ADDED[code]
    return Language(code, tomllib.loads((get_data(__name__, f"{code}.toml") or b"").decode()))


def code_of(language: object) -> str | None:
    """The code for a tag or a locale, such as `ru-RU` or `tr_TR.UTF-8`, or for a name."""
    if not isinstance(language, str):
        return None
    if language in LANGUAGES:
        return language
    name = re.split("[-_.]", fold(language[:100]))[0].strip(" \t\r\n'\"«»“”()[]!")
    if name in LANGUAGES:
        return name
    for known in map(language_coded, LANGUAGES):
        if name in known.forms(fold(known.tables["grammar"]["names"])):
            return known.code
    return None
