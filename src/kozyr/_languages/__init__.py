"""Card names and refusals in each language. A language is loaded when it is first used."""

from __future__ import annotations

from importlib import import_module

from kozyr._arguments import brief
from kozyr._errors import KozyrError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LANGUAGES = ("en", "ru", "tr")


class Language:
    """The spellings are rows of words in rank or suit order; the first row is for writing."""

    def __init__(
        self,
        *,
        corners: str,
        rank_spellings: tuple[str, ...],
        suit_spellings: tuple[str, ...],
        card_name: Callable[[int, int], str],
        refusals: dict[str, str],
    ) -> None:
        self.corners = corners.split()
        self.suits = suit_spellings[0].split()
        self.rank_spellings = rank_spellings
        self.suit_spellings = suit_spellings
        self.card_name = card_name
        self.refusals = refusals


_loaded: dict[str, Language] = {}


def load(language: str) -> Language:
    if language not in LANGUAGES:
        raise KozyrError(f"unknown language {brief(language)}: choose from {', '.join(LANGUAGES)}")
    if language not in _loaded:
        _loaded[language] = import_module(f"{__name__}.{language}").LANGUAGE
    return _loaded[language]


def sentence(reason: str, details: dict[str, Any], language: str) -> str:
    """A refusal's sentence. A detail that is a list of cards is written in the language."""
    refusals = load(language).refusals
    try:
        written = {
            name: " ".join(c.symbol(language) for c in value) if type(value) is list else value
            for name, value in details.items()
        }
        return refusals[reason].format_map(written)
    except (KeyError, AttributeError):
        raise KozyrError(f"{brief(reason)} with {brief(details)} is no refusal of a move") from None
