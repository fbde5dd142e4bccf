"""Cards as people write them, and the three languages."""

import unicodedata

import pytest

import kozyr
from kozyr import Card, NotationError, parse_cards
from kozyr._language.language import LANGUAGES

DECK = [Card(number) for number in range(52)]


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("Td", "Td|td|TD|10d|10♦|♦10|10 ♦|10♢|10♦️|🃊|10б|karo onlu|KARO ONLUSU|Ten of Diamonds"),
        ("Qs", "Д♠|дп|дама пик|Пиковая дама|maça kızı|MAÇA KIZ|maca kiz|🂭"),
        ("Ac", "Т♣|тт|туз треф|туз крестей|sinek as|SİNEK ASI"),
        ("Jh", "В♥|валет червей|kupa vale|hJ"),
        ("Kc", "К♣|король треф|sinek papaz"),
        ("4h", "четвёрка червей|четверка червей|４h"),
    ],
)
def test_spellings(card, spellings):
    assert {str(Card(text)) for text in spellings.split("|")} == {card}


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_written_is_read(language):
    for write in Card.name, Card.symbol:
        written = [write(card, language) for card in DECK]
        assert [Card(text) for text in written] == DECK
        assert parse_cards(" ".join(written)) == parse_cards(", ".join(written).upper()) == DECK


def test_glyphs_are_the_cards_that_unicode_names():
    for card in DECK:
        assert unicodedata.name(card.glyph()) == f"PLAYING CARD {card.name().upper()}"
    assert parse_cards("".join(card.glyph() for card in DECK)) == DECK


def test_latin_t_is_an_ace_only_in_the_dialect():
    assert parse_cards("Bc Dd Kh Ts 10s", dialect="bdkt") == parse_cards("Jc Qd Kh As Ts")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Bc", "dialect='bdkt'"),
        ("🂬", "no knights"),
        ("🃏", "jokers"),
        ("1d", "not a card"),
        ("дама", "not a card"),
        ("", "not one card"),
        ("6c 7c", "not one card"),
        pytest.param("x" * 10_001, "at most", id="long"),
    ],
)
def test_what_is_no_card(text, message):
    with pytest.raises(NotationError, match=message):
        Card(text)


def test_unknown_languages_and_dialects():
    with pytest.raises(kozyr.KozyrError, match="en, ru, tr"):
        Card("Td").name("de")
    with pytest.raises(NotationError, match="unknown dialect"):
        Card("Td", dialect="skat")
