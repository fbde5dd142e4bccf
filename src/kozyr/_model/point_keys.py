"""The keys of a table of points: each is a rank or a card."""

from __future__ import annotations

from kozyr._base.arguments import bare, brief, expect
from kozyr._base.cards import CARDS, RANKS, Card, Rank, check_alphabets
from kozyr._base.errors import NotationError, RulesError
from kozyr._language.phrases import phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_AS_WRITTEN: dict[str, Rank | Card] = {str(key): key for key in RANKS}
_AS_WRITTEN |= {str(key): key for key in CARDS}


def _rank_or_card(name: str, key: str, others: list[str], rank: Rank, card: Card) -> Rank | Card:
    """`as` is the ace of spades, and Turkish for any ace. The other keys may tell which."""
    from kozyr._base.spelling import in_language_of

    among_words, canonical = in_language_of(bare(key), others), bare(key) == str(card)
    if among_words != canonical:
        return card if canonical else rank
    lettered = (other.capitalize() for other in others if other.isalpha())
    if not among_words and any(
        other == str(rank) or type(_AS_WRITTEN.get(other)) is Card for other in lettered
    ):
        return card
    raise RulesError(
        phrase("rules.rank_or_card", text=brief(key), name=name, rank=str(rank), card=card)
    )


def _read_key(name: str, key: Any, texts: list[str]) -> Rank | Card:
    if isinstance(key, (Rank, Card)):
        return key
    expect(key, str, f"a key of {name}", "a card or a rank, such as 'Td' or 'T'")
    readings: list[Any] = []
    for kind in Rank, Card:
        try:
            readings.append(kind(key))
        except NotationError as error:
            cause = error
    if not readings:
        raise RulesError(phrase("rules.bad_key", text=brief(key), name=name, cause=cause._words))
    found: Rank | Card = readings[0]
    others = [text for text in texts if text != key]
    return _rank_or_card(name, key, others, *readings) if readings[1:] else found


def read_keys(name: str, keys: list[Any]) -> list[Rank | Card]:
    if all(isinstance(key, str) and key in _AS_WRITTEN for key in keys):
        return [_AS_WRITTEN[key] for key in keys]
    texts = [key[:100] for key in keys if isinstance(key, str)]
    try:
        check_alphabets(",".join(texts), None)
    except NotationError as error:
        raise RulesError(phrase("record.located", place=name, error=error._words)) from None
    return [_read_key(name, key, texts) for key in keys]
