"""The exceptions."""

from __future__ import annotations

from kozyr._base.value import public
from kozyr._language.phrases import Phrase, phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._language.language import Language


@public
class KozyrError(ValueError):
    """A value that kozyr refuses. The call that raised it has changed nothing."""

    _phrase: Phrase | None = None
    _names: tuple[str, ...] | None = None

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        if len(args) == 1 and isinstance(args[0], dict) and "key" in args[0]:
            self._reword(args[0])

    @property
    def _words(self) -> Phrase | str:
        """For quoting in another phrase."""
        return self._phrase or str(self)

    def _field(self, name: str) -> Any:
        """Of its phrase, such as the `"key"`. None if it has no such."""
        return (self._phrase or {}).get(name)

    def _reword(self, words: Phrase) -> None:
        self._phrase, self.args = words, (self._worded(words, "en", None),)

    def _worded(self, words: object, language: str, viewer: int | None) -> str:
        from kozyr._language.wording import Wording

        return Wording(checked_language(language).code, self._names, viewer).write(words)

    def message(self, language: str = "en", *, viewer: int | None = None) -> str:
        """The error in a `language`, with "you" for the seat `viewer`.

        An error that only a program can cause, such as a bad number of threads, stays in English.
        """
        return self._worded(self._words, language, viewer)


@public
class NotationError(KozyrError):
    """Text that cannot be read as a card, a move, a position or a record."""

    _unfinished = False  # The text stops halfway through a card, which a further word might end.


@public
class PositionError(KozyrError):
    """A deck, a position or a seat that cannot be."""


@public
class RulesError(KozyrError):
    """An option, or a combination of options, that makes no sense.

    `str()` names options as code does, and `message` by their labels on a form.
    """

    @property
    def options(self) -> list[str]:
        """The names of the options at fault. Empty if the fault lies in no option."""
        from kozyr._language.wording import options_in

        words = self._phrase
        while words and isinstance(inner := words.get("error"), dict):
            words = inner
        return options_in(str(words["key"]), words) if words else []

    def message(self, language: str = "en", *, viewer: int | None = None) -> str:
        """The error in a `language`, with the labels of a form. No seat is named, so `viewer`
        changes nothing.
        """
        from kozyr._language.wording import FormWording

        return FormWording(checked_language(language).code).write(self._words)


@public
class NothingToUndoError(KozyrError, IndexError):
    """`pop` on an empty history."""


def checked_language(language: str) -> Language:
    from kozyr._language.language import LANGUAGES, code_of, language_coded

    if (code := code_of(language)) is None:
        shown = repr(language[:50]) if isinstance(language, str) else type(language).__name__
        raise KozyrError(f"unknown language {shown}: choose from {', '.join(LANGUAGES)}")
    return language_coded(code)


def unsound(fault: int) -> PositionError:
    from kozyr._base.verdicts import FAULTS

    return PositionError(phrase(f"fault.{FAULTS[fault]}"))
