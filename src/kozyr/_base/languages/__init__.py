"""Card names and refusals in each language. A language is loaded when it is first used."""

from __future__ import annotations

from importlib import import_module

from kozyr._base.arguments import bare, brief, lower_case
from kozyr._base.errors import KozyrError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._base.languages.language import Language

LANGUAGES = ("en", "ru", "tr")


_loaded: dict[str, Language] = {}


def code_of(language: str) -> str | None:
    """The code for a tag or a locale, such as `ru-RU` or `tr_TR.UTF-8`, or for a name."""
    name = lower_case(bare(language[:100])).replace("_", "-").replace(".", "-").partition("-")[0]
    if name in LANGUAGES:
        return name
    from kozyr._base.words import fold

    return next((code for code in LANGUAGES if fold(name) in map(fold, load(code).names)), None)


def load(language: str) -> Language:
    code = language if language in LANGUAGES else isinstance(language, str) and code_of(language)
    if not code:
        raise KozyrError(f"unknown language {brief(language)}: choose from {', '.join(LANGUAGES)}")
    if code not in _loaded:
        _loaded[code] = import_module(f"{__name__}.{code}").LANGUAGE
    return _loaded[code]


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
