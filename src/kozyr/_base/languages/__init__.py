"""Card names and refusals in each language. A language is loaded when it is first used."""

from __future__ import annotations

from importlib import import_module

from kozyr._base.arguments import brief
from kozyr._base.errors import KozyrError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._base.languages.language import Language

LANGUAGES = ("en", "ru", "tr")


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
