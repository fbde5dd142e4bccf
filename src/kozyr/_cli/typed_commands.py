"""The words that are typed in place of a move, in any of the languages."""

from functools import cache

from kozyr._base.arguments import bare
from kozyr._language.language import LANGUAGES, language_coded
from kozyr._language.words import fold


@cache
def _commands(*codes: str) -> dict[str, str]:
    return {
        fold(form): name
        for language in map(language_coded, codes)
        for name, entry in language.read["commands"].items()
        for form in language.forms(entry)
    }


def command_of(typed: str) -> str | None:
    """Its key in the languages' table `read.commands`."""
    return _commands(*LANGUAGES).get(" ".join(fold(bare(typed)).removeprefix("/").split()))


def words_for(command: str) -> str:
    """A pattern for them, in folded text."""
    return "|".join(word for word, name in _commands(*LANGUAGES).items() if name == command)
