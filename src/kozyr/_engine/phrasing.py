"""How a game's moves are offered to a person, and typed by one."""

from __future__ import annotations

from typing import Any

from kozyr._base.cards import texts
from kozyr._base.ink import Ink


class Phrasing:
    module = "phrasing"
    help: str

    def label(self, move: Any, ink: Ink) -> str:
        """The move in words, which `move_text` reads."""
        return ink.cards(texts(move.cards))

    def place_in_menu(self, move: Any) -> tuple[Any, ...]:
        return tuple(move.cards)

    def move_text(self, view: Any, typed: str) -> str:
        """What was typed, in lower case, as the text that `push` reads."""
        return typed
