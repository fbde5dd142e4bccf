"""Cards, ranks and suits."""

from __future__ import annotations

from itertools import islice

from kozyr._base.arguments import brief, number_in
from kozyr._base.errors import NotationError, checked_language
from kozyr._base.value import Named, public
from kozyr._language.phrases import phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import SupportsIndex, TypeAlias, TypeVar

    T = TypeVar("T")
    CardLike: TypeAlias = str | SupportsIndex
    CardsLike: TypeAlias = str | Iterable[CardLike]

RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
MAX_TEXT = 10_000
MAX_LISTED_CARDS = 1000


def _within_limit(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise NotationError(phrase("typed.too_long", count=MAX_TEXT))
    return text


def has_cyrillic(text: str) -> bool:
    return not text.isascii() and any("А" <= c <= "я" for c in set(text))


def check_alphabets(text: str, dialect: str | None) -> None:
    """Refuse a Latin T among Cyrillic cards. The text may hold other things too."""
    if dialect is None and has_cyrillic(text):
        from kozyr._base.alphabets import AlphabetWatch

        AlphabetWatch().see(text)


def check_alphabets_across(items: Iterable[object], dialect: str | None) -> None:
    """The same, for the texts among some items or in lists among them."""
    flat = (part for item in items for part in (item if isinstance(item, list | tuple) else [item]))
    written = [part for part in islice(flat, MAX_LISTED_CARDS) if isinstance(part, str)]
    check_alphabets(",".join(map(_within_limit, dict.fromkeys(written))), dialect)


@public
class Rank(Named):
    """A rank, from 0 for the two to 12 for the ace. `rank` is that number or its letter."""

    __slots__ = ()

    def __new__(cls, rank: str | SupportsIndex) -> Rank:
        if not isinstance(rank, str):
            return RANKS[number_in(rank, "a rank", 0, 12, NotationError)]
        if len(rank) == 1 and rank in RANK_LETTERS:
            return RANKS[RANK_LETTERS.index(rank)]
        from kozyr._base.spelling import read_rank

        return RANKS[read_rank(_within_limit(rank))]

    def __str__(self) -> str:
        return RANK_LETTERS[self]


@public
class Suit(Named):
    """A suit, from 0 to 3 for clubs, diamonds, hearts and spades. `suit` is that or its letter."""

    __slots__ = ()

    def __new__(cls, suit: str | SupportsIndex) -> Suit:
        if isinstance(suit, Card):
            raise TypeError(f"a suit is wanted, such as {str(suit.suit)!r}, not the card {suit}")
        if not isinstance(suit, str):
            return SUITS[number_in(suit, "a suit", 0, 3, NotationError)]
        if len(suit) == 1 and suit in SUIT_LETTERS:
            return SUITS[SUIT_LETTERS.index(suit)]
        from kozyr._base.spelling import read_suit

        return SUITS[read_suit(_within_limit(suit))]

    def __str__(self) -> str:
        return SUIT_LETTERS[self]

    def symbol(self) -> str:
        """One of `♣ ♦ ♥ ♠`."""
        return SUIT_SYMBOLS[self]

    def name(self, language: str = "en") -> str:
        """The suit's name in a `language`."""
        return checked_language(language).suits[self]


@public
class Card(Named):
    """A card. It is an `int`, `rank * 4 + suit`, that is always true.

    `card` is its text or its number, as in `Card("Td")`, `Card("10♦")` or `Card(33)`. The `dialect`
    `"bdkt"` reads the Latin letters B, D, K and T as jack to ace.
    """

    __slots__ = ()

    def __new__(cls, card: CardLike, *, dialect: str | None = None) -> Card:
        if not isinstance(card, str):
            if type(card) is not Card and isinstance(card, Named):
                raise TypeError(f"a card is wanted, not {card!r}")
            return CARDS[number_in(card, "a card that is not text", 0, 51, NotationError)]
        cards = parse_cards(card, dialect=dialect)
        if len(cards) != 1:
            raise NotationError(phrase("typed.not_one_card", text=brief(card)))
        return cards[0]

    @property
    def rank(self) -> Rank:
        """From 0 for the two to 12 for the ace."""
        return RANKS[self >> 2]

    @property
    def suit(self) -> Suit:
        """From 0 to 3: clubs, diamonds, hearts, spades."""
        return SUITS[self & 3]

    def __str__(self) -> str:
        return RANK_LETTERS[self >> 2] + SUIT_LETTERS[self & 3]

    def symbol(self, language: str = "en") -> str:
        """The card as its corner shows it in a `language`: `Q♠`, or in Russian `Д♠`."""
        return checked_language(language).corners[self >> 2] + SUIT_SYMBOLS[self & 3]

    def name(self, language: str = "en") -> str:
        """The whole name in a `language`, such as `queen of spades`."""
        return checked_language(language).card_name(self >> 2, self & 3)

    def glyph(self) -> str:
        """The Unicode playing card, such as `🂭`."""
        from kozyr._base.card_words import glyph_of

        return glyph_of(self)


RANKS = tuple(int.__new__(Rank, rank) for rank in range(13))
SUITS = tuple(int.__new__(Suit, suit) for suit in range(4))
CARDS = tuple(int.__new__(Card, card) for card in range(52))
_TEXTS = tuple(map(str, CARDS))
_BY_TEXT = dict(zip(_TEXTS, CARDS, strict=True))


@public
def parse_cards(cards: CardsLike, *, dialect: str | None = None) -> list[Card]:
    """List the `cards` of a text or an iterable, in their order and with any repeats.

    `dialect` is as for `Card`.
    """
    if isinstance(cards, str):
        words = _within_limit(cards).split()
        if dialect is None and all(word in _BY_TEXT for word in words):
            return [_BY_TEXT[word] for word in words]
        from kozyr._base.spelling import read_cards

        found = [CARDS[card] for card in read_cards(cards, dialect)]
        check_alphabets(cards, dialect)
        return found
    if isinstance(cards, (bytes, bytearray)) or not (
        hasattr(cards, "__iter__") or hasattr(cards, "__getitem__")
    ):
        raise TypeError(f"cards must be text or an iterable of cards, not {type(cards).__name__}")
    listed = list(islice(cards, MAX_LISTED_CARDS + 1))
    if len(listed) > MAX_LISTED_CARDS:
        raise NotationError(f"a list of cards may have at most {MAX_LISTED_CARDS}")
    # The core trusts these, and `int.__new__` can make a Card of any number.
    found = [c if type(c) is Card and 0 <= c < 52 else Card(c, dialect=dialect) for c in listed]
    if found != listed:  # Some were text.
        check_alphabets_across(listed, dialect)
    return found


def texts(cards: Iterable[Card]) -> list[str]:
    return [_TEXTS[card] for card in cards]


def text_or_none(card: Card | Suit | None) -> str | None:
    return None if card is None else str(card)


def top_last(cards: Iterable[T], top: T | None) -> list[T]:
    return sorted(cards, key=lambda card: card == top)


def symbols(cards: Iterable[Card]) -> str:
    return " ".join(card.symbol() for card in cards)
