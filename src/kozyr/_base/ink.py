"""Cards as text, for a terminal or a string."""

from __future__ import annotations

from collections.abc import Iterable

from kozyr._base.cards import Card, Suit


class Ink:
    """Writes cards and emphasis, plainly or with a terminal's colours."""

    def __init__(self, colour: bool = False, language: str = "en") -> None:
        self.colour = colour
        self.language = language

    def styled(self, code: str, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour and text else text

    def strong(self, text: str) -> str:
        return self.styled("1", text)

    def faint(self, text: str) -> str:
        return self.styled("2", text)

    def suited(self, suit: Suit, text: str) -> str:
        # A white face keeps black suits readable on a dark terminal.
        return self.styled("31;107" if str(suit) in "dh" else "30;107", text)

    def card(self, text: str) -> str:
        card = Card(text)
        return self.suited(card.suit, card.symbol(self.language))

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(self.card, cards))

    def pile(self, cards: Iterable[str], top: str) -> str:
        """The top card comes last, in brackets."""
        return " ".join([*(self.card(c) for c in cards if c != top), f"[{self.card(top)}]"])
