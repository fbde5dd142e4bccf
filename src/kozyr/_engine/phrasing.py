"""How a game's moves are offered to a person, and typed by one."""

from __future__ import annotations

from typing import Any, ClassVar

from kozyr._base.alphabets import TO_LATIN, ten_or_ace, with_aces_for_t
from kozyr._base.arguments import bare, lower_case
from kozyr._base.cards import check_alphabets, texts
from kozyr._base.errors import KozyrError, NotationError
from kozyr._base.ink import Ink
from kozyr._base.languages import load
from kozyr._engine.moves import MAX_MOVE_TEXT, Move
from kozyr._engine.view import View


def _ace_looks_like_t(language: str) -> bool:
    return load(language).corners[-1].translate(TO_LATIN) == "T"


def refuse_doubtful_ten(typed: str, language: str) -> None:
    """For cards from no known hand, which could tell a ten from an ace."""
    if _ace_looks_like_t(language) and with_aces_for_t(typed) != typed:
        raise ten_or_ace(typed)


class Phrasing:
    module = "phrasing"
    help: str
    # How to ask someone at a real table for the unseen cards that an event shows, by its type.
    sights: ClassVar[dict[str, str]] = {"deal": "what you are dealt"}

    def deal_questions(self, rules: Any) -> dict[str, str]:
        """How to ask for each argument of `Tracker` that a deal needs, after the hand."""
        raise NotImplementedError

    def label(self, move: Any, ink: Ink) -> str:
        """The move in words, which `move_text` reads."""
        return ink.cards(texts(move.cards))

    def place_in_menu(self, move: Any) -> tuple[Any, ...]:
        return tuple(move.cards)

    def move_text(self, view: Any, typed: str) -> str:
        """What was typed, in lower case, as the text that `push` reads."""
        return typed

    def _could_mean_ace(self, view: View, text: str) -> bool:
        if (with_aces := with_aces_for_t(text)) == text:
            return False
        try:
            move = view.rules.move(self.move_text(view, with_aces))
        except KozyrError:
            return False
        aces = {card for card in move.cards if str(card.rank) == "A"}
        return aces <= set(view.hand) if aces else move in view.legal_moves()

    def read(self, view: View, typed: str, language: str) -> Move:
        """The move typed by someone who is shown cards in that language. It may be illegal."""
        if len(typed) > MAX_MOVE_TEXT:
            raise NotationError(f"a move's text may have at most {MAX_MOVE_TEXT} characters")
        check_alphabets(typed, None)
        text = lower_case(bare(typed))
        if _ace_looks_like_t(language) and self._could_mean_ace(view, text):
            raise ten_or_ace(typed)
        return view.rules.move(self.move_text(view, text))
