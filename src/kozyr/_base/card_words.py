"""The words for ranks and suits in all the languages, and the cards that one word holds."""

from __future__ import annotations

from kozyr._base.arguments import brief
from kozyr._base.errors import NotationError
from kozyr._language.language import LANGUAGES, Language, language_coded
from kozyr._language.words import Division, divide, fold, numbered

SUITS = numbered(["♣ ♧", "♦ ♢", "♥ ♡ ❤", "♠ ♤"])
_NUMBERS = numbered(map(str, range(2, 15)))
_DIALECTS = {None: _NUMBERS | numbered("tjqka", 8), "bdkt": _NUMBERS | numbered("bdkt", 9)}
_LONGEST = 16  # No longer word is looked for inside another.

# What may stand inside a card, between two cards, and anywhere but inside a card.
JOINERS, CONJUNCTIONS = {"-", "_"}, {"&", "+"}
SEPARATORS = {*",;.!'\"«»„“”‚‹›()[]{}", "card", "cardset"}  # The last two are in Python's lists.


def learn_cards(language: Language) -> None:
    """A word that is known already keeps its meaning."""
    corners = {word: n for word, n in numbered(language.corners).items() if not word.isascii()}
    ranks = numbered(language.words("ranks")) | corners
    SUITS.update(numbered(language.words("suits")) | numbered(language.suit_letters) | SUITS)
    for known in _DIALECTS.values():
        known.update(ranks | known)
    JOINERS.update(map(fold, language.forms(language.read["of"])))
    CONJUNCTIONS.update(map(fold, language.forms(language.read["and"])))


for _code in LANGUAGES:
    learn_cards(language_coded(_code))


def glyph_of(card: int) -> str:
    rank, suit = divmod(card, 4)
    # Unicode runs ace to jack, a knight, queen, king; and spades, hearts, diamonds, clubs.
    place = 1 if rank == 12 else rank + 2 + (rank >= 10)
    return chr(0x1F0A0 + 16 * (3 - suit) + place)


GLYPHS = {glyph_of(card): card for card in range(52)}


def ranks_in(dialect: str | None) -> dict[str, int]:
    if dialect not in _DIALECTS:
        raise NotationError(f"unknown dialect {brief(dialect)}: there is only 'bdkt'")
    return _DIALECTS[dialect]


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def rank_and_suit(first: str, second: str, ranks: dict[str, int]) -> tuple[str, str] | None:
    """The two words of a card, put in order."""
    if first in ranks and second in SUITS:
        return first, second
    # No Cyrillic letter comes before its rank, because Т is an ace as well as clubs.
    if first in SUITS and second in ranks and (first.isascii() or not _is_letter(first)):
        return second, first
    return None


def run_together(word: str, ranks: dict[str, int]) -> list[tuple[str, str]]:
    """The rank and suit of each card in a word such as `6c6d` or `kupa7`. Else it is empty."""

    def ends(start: int) -> list[int]:
        stops = range(start + 1, min(start + _LONGEST, len(word)) + 1)
        return [end for end in stops if word[start:end] in ranks or word[start:end] in SUITS]

    def cards_at(start: int) -> list[tuple[tuple[str, str], int]]:
        found = []
        for middle in ends(start):
            for end in ends(middle):
                first = word[start:middle]
                if not (card := rank_and_suit(first, word[middle:end], ranks)):
                    continue
                rank, suit = card
                # Or `kings` would be a spade, and `hack` two cards.
                short, alone = len(rank) <= 2, end - start == len(word)
                if not _is_letter(suit) or (short and (first == rank or alone)):
                    found.append((card, end))
        return found

    cards = divide(len(word), cards_at)
    return [] if isinstance(cards, Division) else cards
