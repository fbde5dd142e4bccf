"""The errors for refused moves."""

from __future__ import annotations

from kozyr._base.arguments import brief
from kozyr._base.errors import KozyrError, NotationError
from kozyr._base.value import Named, public
from kozyr._language.phrases import Phrase, listed, phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


def _for_json(value: object) -> object:
    if isinstance(value, list):
        return [*map(_for_json, value)]
    return str(value) if isinstance(value, Named) else value


@public
class IllegalMoveError(KozyrError):
    """A move that the rules refuse. Its message states the rule.

    `reason` is a stable code, and `details` says what was refused. If a `Batch` refused the move,
    `slot` says in which game.
    """

    reason: str
    slot: int | None = None

    def __init__(self, reason: str, details: dict[str, Any] | None = None) -> None:
        self.reason, self._details = reason, details or {}
        super().__init__(self._checked_sentence())

    def _among(self, names: tuple[str, ...] | None) -> Self:
        if names:
            self._names = names
            self.args = (self.message(),)
        return self

    @property
    def details(self) -> dict[str, Any]:
        """What the refusal is about, for JSON: seats as numbers, and cards and moves as text."""
        return {name: _for_json(value) for name, value in self._details.items()}

    def _sentence(self) -> Phrase:
        labels = [move._label() for move in self._details.get("moves", ())]
        choice = {"moves": listed("or", *labels)} if labels else {}
        if self._details.get("protected"):  # No trump would do.
            choice["trump"] = None
        return phrase(f"refusal.{self.reason}", **self._details | choice)

    def _checked_sentence(self) -> str:
        try:
            return self.message()
        except (LookupError, AttributeError, TypeError):
            raise KozyrError(
                f"{brief(self.reason)} with {brief(self._details)} is no refusal of a move"
            ) from None

    @property
    def _words(self) -> Phrase:
        return self._phrase or self._sentence()

    def message(self, language: str = "en", *, viewer: int | None = None) -> str:
        """The rule in a `language`, with the players' names, and "you" for the seat `viewer`."""
        return self._worded(self._sentence(), language, viewer)

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in vars(self).items() if name != "_details"}
        return type(self), (self.reason, self._details), state | {"args": self.args}

    def __setstate__(self, state: dict[str, Any] | None) -> None:
        super().__setstate__(state)
        self._checked_sentence()  # The state replaces the reason, which would go unchecked.


@public
class ImpossibleMoveError(IllegalMoveError, NotationError):
    """Text that names no one move: `6c+7d`, which no position could allow, or words that fit
    several legal moves."""
