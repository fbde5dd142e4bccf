"""Letters that look the same in Latin and Cyrillic."""

import re
import unicodedata
from collections.abc import Callable

from kozyr._base.arguments import brief
from kozyr._base.card_words import SUITS, ranks_in, run_together
from kozyr._base.errors import NotationError
from kozyr._language.phrases import Phrase, phrase
from kozyr._language.words import tokenize

_CYRILLIC, _LATIN = "АВЕКМНОРСТУХЅЈавекмнорстухѕј", "ABEKMHOPCTYXSJabekmhopctyxsj"
TO_LATIN = str.maketrans(_CYRILLIC + "ΑΚΤ", _LATIN + "AKT")
_TO_CYRILLIC = str.maketrans(_LATIN, _CYRILLIC)
_MIX_UPS = {"CYRILLIC": "typed.not_latin", "LATIN": "typed.not_cyrillic", "GREEK": "typed.greek"}


def look_alike(word: str, readable: Callable[[str], bool]) -> Phrase | None:
    """A hint, if the word could be read with its letters from the other alphabet."""
    for table in TO_LATIN, _TO_CYRILLIC:
        if (meant := word.translate(table)) != word and readable(meant):
            typed, wanted = next((a, b) for a, b in zip(word, meant, strict=True) if a != b)
            key = _MIX_UPS[unicodedata.name(typed).split()[0]]
            return phrase(key, typed=repr(typed), wanted=repr(wanted))
    return None


def ten_or_ace(written: str) -> NotationError:
    return NotationError(phrase("typed.ten_or_ace", text=brief(written)))


def _is_cyrillic(word: str) -> bool:
    return "а" <= word[:1] <= "я"


def _parts(word: str) -> list[tuple[str, str]]:
    ranks = ranks_in(None)
    if word in ranks or word in SUITS:
        return [(word, "") if word in ranks else ("", word)]
    return run_together(word, ranks)


def with_aces_for_t(text: str) -> str:
    """The text in the eyes of someone who takes the Latin T for an ace."""
    for token in set(tokenize(text)):
        if any(rank == "t" for rank, _ in _parts(token.folded)):
            ace = token.written.replace("T", "A").replace("t", "a")
            text = ace.join(re.split(rf"(?<!\w){re.escape(token.written)}(?!\w)", text))
    return text


class AlphabetWatch:
    """Refuses a Latin T among Cyrillic cards, in texts that belong together.

    `Ts` is how kozyr writes a ten, so it is doubted only beside the likes of `Дs`.
    """

    def __init__(self) -> None:
        # By whether the card's suit is in Latin letters.
        self._tens: dict[bool, str] = {}
        self._cyrillic: set[bool] = set()

    def see(self, text: str) -> None:
        for token in dict.fromkeys(tokenize(text, ranks_in(None))):
            for rank, suit in _parts(token.folded):
                latin_suit = suit.isalpha() and suit.isascii()
                if rank == "t":
                    self._tens.setdefault(latin_suit, token.written)
                if _is_cyrillic(rank) or _is_cyrillic(suit):
                    self._cyrillic |= {False, latin_suit}
        for latin_suit, written in self._tens.items():
            if latin_suit in self._cyrillic:
                raise ten_or_ace(written)
