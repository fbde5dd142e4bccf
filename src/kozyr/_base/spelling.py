"""Reading cards as people write them. Cards, ranks and suits are plain numbers here."""

from __future__ import annotations

import unicodedata

from kozyr._base.arguments import brief
from kozyr._base.errors import NotationError
from kozyr._base.languages import LANGUAGES, load

_SEPARATORS = str.maketrans(",;", "  ")


def glyph_of(card: int) -> str:
    rank, suit = divmod(card, 4)
    # Unicode runs ace to jack, a knight, queen, king; and spades, hearts, diamonds, clubs.
    place = 1 if rank == 12 else rank + 2 + (rank >= 10)
    return chr(0x1F0A0 + 16 * (3 - suit) + place)


def fold(text: str) -> str:
    """Lower case, without accents, emoji selectors or invisible marks."""
    if text.isascii():
        return text.lower()
    # A letter at a time, because normalising a run of accents takes quadratic time.
    letters = "".join(unicodedata.normalize("NFKD", c) for c in text).casefold().replace("ı", "i")
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def _numbered(*rows: str, first: int = 0) -> dict[str, int]:
    return {fold(word): first + n for row in rows for n, word in enumerate(row.split())}


_NUMBERS = _numbered("2 3 4 5 6 7 8 9 10")
_CYRILLIC_COURT = _numbered("в д к т", first=9)
_RANK_WORDS = _numbered(*(row for name in LANGUAGES for row in load(name).rank_spellings))
_SUIT_WORDS = _numbered(
    "♣ ♦ ♥ ♠", "♧ ♢ ♡ ♤", *(row for name in LANGUAGES for row in load(name).suit_spellings)
)
_SUITS = _SUIT_WORDS | _numbered("c d h s", "т б ч п")
# Only these may come before the rank: Cyrillic Т is an ace as well as clubs.
_LEADING_SUITS = _SUIT_WORDS | _numbered("c d h s")
_DIALECTS = {
    None: _NUMBERS | _CYRILLIC_COURT | _RANK_WORDS | _numbered("t j q k a", first=8),
    "bdkt": _NUMBERS | _CYRILLIC_COURT | _RANK_WORDS | _numbered("b d k t", first=9),
}
_GLYPHS = {glyph_of(card): card for card in range(52)}


def read_rank(text: str) -> int:
    rank = _DIALECTS[None].get(fold(text).strip())
    if rank is None:
        raise NotationError(f"{brief(text)} is not a rank: the ranks are 2 to 9, T, J, Q, K and A")
    return rank


def read_suit(text: str) -> int:
    suit = _SUITS.get(fold(text).strip())
    if suit is None:
        raise NotationError(f"{brief(text)} is not a suit: the suits are c, d, h and s")
    return suit


def _pair(first: str, second: str, ranks: dict[str, int]) -> int | None:
    if first in ranks and second in _SUITS:
        return ranks[first] * 4 + _SUITS[second]
    if first in _LEADING_SUITS and second in ranks:
        return ranks[second] * 4 + _LEADING_SUITS[first]
    return None


def _one_word(word: str, ranks: dict[str, int]) -> int | None:
    if word in _GLYPHS:
        return _GLYPHS[word]
    for cut in (1, 2) if len(word) <= 3 else ():
        card = _pair(word[:cut], word[cut:], ranks)
        if card is not None:
            return card
    return None


def _unreadable(word: str, dialect: str | None) -> NotationError:
    hint = "write a rank and a suit, such as 'Td' or '10♦'"
    if any(0x1F0A0 <= ord(letter) <= 0x1F0FF for letter in word):
        hint = "the deck has no knights or jokers"
    elif dialect is None and _one_word(fold(word), _DIALECTS["bdkt"]) is not None:
        hint = "B, D, K and T for jack to ace need dialect='bdkt'"
    return NotationError(f"{brief(word)} is not a card: {hint}")


def read_cards(text: str, dialect: str | None) -> list[int]:
    if dialect not in _DIALECTS:
        raise NotationError(f"unknown dialect {brief(dialect)}: there is only 'bdkt'")
    ranks = _DIALECTS[dialect]
    spaced = "".join(f" {c} " if c in _GLYPHS else c for c in text.translate(_SEPARATORS))
    written = [word for word in spaced.split() if fold(word) not in ("", "of")]
    words = [fold(word) for word in written]
    cards: list[int] = []
    at = 0
    while at < len(words):
        card = _pair(words[at], words[at + 1], ranks) if at + 1 < len(words) else None
        at += 1 if card is None else 2
        if card is None:
            card = _one_word(words[at - 1], ranks)
        if card is None:
            raise _unreadable(written[at - 1], dialect)
        cards.append(card)
    return cards
