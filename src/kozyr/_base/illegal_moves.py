"""The errors for refused moves, which speak every language."""

from __future__ import annotations

from kozyr._base.errors import KozyrError, NotationError
from kozyr._base.value import public

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@public
class IllegalMoveError(KozyrError):
    """A move that the rules refuse.

    `reason` is a stable code, and the message is a sentence that states the rule. In a
    `Batch`, `slot` says which game refused it.
    """

    reason: str
    slot: int | None = None

    def __init__(self, reason: str, details: dict[str, Any] | None = None) -> None:
        self.reason = reason
        self._details = details or {}
        super().__init__(self.message())

    def message(self, language: str = "en") -> str:
        """The sentence in English (`"en"`), Russian (`"ru"`) or Turkish (`"tr"`)."""
        from kozyr._base.languages import sentence

        return sentence(self.reason, self._details, language)

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in vars(self).items() if name != "_details"}
        return type(self), (self.reason, self._details), state | {"args": self.args}

    def __setstate__(self, state: dict[str, Any] | None) -> None:
        super().__setstate__(state)
        self.message()  # The state replaces the reason, which would otherwise go unchecked.


@public
class ImpossibleMoveError(IllegalMoveError, NotationError):
    """Text such as `6c+7d`: it names no move, because no position could allow it."""
