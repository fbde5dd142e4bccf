"""The names of the games and their presets, as people write them."""

from functools import cache

from kozyr._base.arguments import bare
from kozyr._language.language import LANGUAGES, language_coded
from kozyr._language.words import fold
from kozyr._model.registry import games, titles

_MOST_WORDS = 6


def _key(words: list[str]) -> str:
    return fold("".join(map(bare, words))).replace("-", "").replace("_", "")


@cache
def _titles_by_key(*codes: str) -> dict[str, str]:
    names = [(title, title) for title in titles()]
    names += [(rules._title, title) for title, rules in games().items()]
    for language in map(language_coded, codes):
        for title, entry in language.read["games"].items():
            names += [(name, title) for name in language.forms(entry)]
    return {_key(name.split()): title for name, title in names}


def leading_titles(words: list[str]) -> tuple[list[str], list[str]]:
    """The different titles that the first words name, and the words after them."""
    found: list[str] = []
    while True:
        for length in range(min(len(words), _MOST_WORDS), 0, -1):
            title = _titles_by_key(*LANGUAGES).get(_key(words[:length]))
            if title is not None and title not in found:
                found, words = [*found, title], words[length:]
                break
        else:
            return found, words
