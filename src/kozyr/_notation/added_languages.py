"""Adding a language from a user's own file."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kozyr._base.card_words import learn_cards
from kozyr._base.errors import KozyrError
from kozyr._base.value import public
from kozyr._language.language import ADDED, LANGUAGES, Language, language_coded
from kozyr._language.wording import FIELD, SEAT_FIELDS

_NOT_MESSAGES = "grammar", "endings", "cards", "read"
_PATTERNS = "instrumental", "plural_corner", "seat_number"
_MOST_BYTES = 1_000_000


def _entries(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _entries(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _merged(english: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    inner = (name for name in own if isinstance(english.get(name), dict))
    return english | own | {name: _merged(english[name], own[name]) for name in inner}


def _fault(key: str, value: Any, model: Any, plurals: int) -> str | None:
    """`model` is the English entry."""
    if model is None:
        return "is no entry of a language"
    is_list = isinstance(value, list)
    if type(value) is not type(model) or (is_list and not all(type(v) is str for v in value)):
        return f"must be written as in English, such as {str(model)[:40]!r}"
    if key.startswith("cards.") and key != "cards.suit_letters":
        value, model = value.split(), model.split()
    if key.startswith("cards.") or (is_list and key != "grammar.plurals"):
        return None if len(value) == len(model) else f"must have {len(model)} parts"
    return None if key.startswith(_NOT_MESSAGES) else _message_fault(key, value, model, plurals)


def _message_fault(key: str, value: str, model: str, plurals: int) -> str | None:
    if re.search("[{}]", FIELD.sub("", value)):
        return "has a brace that is not part of a field"
    lacking = dict(FIELD.findall(model)).keys() - dict(FIELD.findall(value))
    if lacking and key.startswith("label."):  # Different moves would get the same button.
        return f"needs the field {{{min(lacking)}}}"
    for name, forms in FIELD.findall(value):
        due = 3 if name == "seats" else 2 if name in (*SEAT_FIELDS, "trump") else plurals + 1
        if name not in dict(FIELD.findall(model)):
            return f"has no field {{{name}}}"
        if forms and forms.count("|") + 1 != due:
            return f"must give {due} forms of {{{name}}}"
    return None


def _checked(code: str, own: dict[str, Any]) -> Language:
    english = language_coded("en").tables
    models = dict(_entries(english))
    plurals = len(dict(_entries(own)).get("grammar.plurals", "1"))
    for key, value in _entries(own):
        model = models.get(key, "" if key.startswith(("endings.", "read.games.")) else None)
        if fault := _fault(key, value, model, plurals):
            raise ValueError(f"{key} {fault}")
    language = Language(code, _merged({name: english[name] for name in _NOT_MESSAGES}, own))
    grammar = language.tables["grammar"]
    for pattern in *grammar["plurals"], *(grammar[name] for name in _PATTERNS):
        re.compile(pattern)
    for key, value in [*_entries(language.read, "read."), ("grammar.names", grammar["names"])]:
        try:
            language.forms(",".join(value) if isinstance(value, list) else value)
        except KeyError as error:
            raise ValueError(f"{key} needs the endings {error}") from None
    return language


@public
def add_language(path: str | os.PathLike[str]) -> str:
    """Add the language in the file at `path` to this process, and return its code.

    The code is the file's name, such as `"uk"` for `uk.toml`. Whatever it leaves out is in English.
    """
    file = Path(path)
    try:
        if not re.fullmatch("[a-z]{2,8}", code := file.stem.lower()):
            raise ValueError("its name must be a language's code, as in uk.toml")
        with file.open("rb") as opened:
            if len(data := opened.read(_MOST_BYTES + 1)) > _MOST_BYTES:
                raise ValueError(f"it may have at most {_MOST_BYTES} bytes")
        language = _checked(code, tomllib.loads(data.decode("utf-8-sig")))
        if code in LANGUAGES and language.tables != language_coded(code).tables:
            raise ValueError(f"there is a language {code!r} already")
    except (OSError, ValueError, TypeError, re.error) as error:
        raise KozyrError(f"cannot add the language of {file}: {error}") from None
    if code not in LANGUAGES:
        ADDED[code], language.file = language, str(file)
        learn_cards(language)
        LANGUAGES.append(code)
    return code
