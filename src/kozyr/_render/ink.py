"""Words and cards as text, for a terminal or a string."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from kozyr._base.cards import Card, top_last
from kozyr._base.errors import checked_language
from kozyr._language.captions import shortened
from kozyr._language.wording import Wording


class Ink(Wording):
    """Writes messages, cards and emphasis, plainly or with a terminal's colours."""

    def __init__(
        self,
        colour: bool = False,
        language: str = "en",
        names: Sequence[str] | None = None,
        viewer: int | None = None,
    ) -> None:
        super().__init__(checked_language(language).code, names, viewer)
        self.colour = colour

    def at_table(self, names: Sequence[str] | None, viewer: int | None = None) -> Ink:
        return Ink(self.colour, self.language, names, viewer)

    def for_picture(self) -> Ink:
        """A picture has little room for a name, and calls the viewer by its own."""
        return self.at_table(self.names and [*map(shortened, self.names)])

    def plain(self) -> Ink:
        return Ink(False, self.language, self.names, self.viewer)

    def styled(self, code: str, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour and text else text

    def strong(self, text: str) -> str:
        return self.styled("1", text)

    def faint(self, text: str) -> str:
        return self.styled("2", text)

    def symbol(self, card_or_suit: Any) -> str:
        red = str(card_or_suit)[-1] in "dh"
        # A white face keeps black suits readable on a dark terminal.
        return self.styled("31;107" if red else "30;107", super().symbol(card_or_suit))

    def card(self, text: str) -> str:
        return self.symbol(Card(text))

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(self.card, cards))

    def pile(self, cards: Iterable[str], top: str | None) -> str:
        """The top card comes last, in brackets."""
        ordered = top_last(cards, top)
        return " ".join(f"[{self.card(c)}]" if c == top else self.card(c) for c in ordered)
