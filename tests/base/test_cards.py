"""Cards and card sets."""

import json
from collections.abc import Set

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kozyr import Card, CardSet, KozyrError, NotationError, Rank, Suit
from support import CARD_NAMES

masks = st.integers(0, 2**52 - 1)


def test_a_card_is_its_index():
    for index, name in enumerate(CARD_NAMES):
        card = Card(name)
        assert card is Card(index) is Card(card)
        assert (card, card.rank * 4 + card.suit, str(card), bool(card)) == (
            index,
            index,
            name,
            True,
        )
        assert (card.rank, card.suit) == (Rank(name[0]), Suit(name[1]))


def test_a_card_prints_as_its_name_unless_a_number_is_asked_for():
    card = Card("Td")
    assert (repr(card), f"{card}", f"{card:>3}", f"{card:d}") == ("Card('Td')", "Td", " Td", "33")
    assert json.dumps(card) == "33"


@pytest.mark.parametrize("bad", ["", "1c", "Tx", "Td Tc", 52, -1, 10**5000], ids=lambda _: "")
def test_what_is_no_card_is_refused(bad):
    with pytest.raises(NotationError):
        Card(bad)


@pytest.mark.parametrize("bad", [None, 1.0, True, b"Td", ["Td"], Suit("h")])
def test_a_card_of_the_wrong_type_is_refused(bad):
    with pytest.raises(TypeError):
        Card(bad)


def test_a_set_is_built_from_text_cards_or_a_mask():
    cards = CardSet("7d 6c")
    assert cards == CardSet(["6c", Card("7d")]) == CardSet.from_mask(1 << 16 | 1 << 21)
    assert (list(cards), str(cards), repr(cards)) == ([16, 21], "6c 7d", "CardSet('6c 7d')")
    assert isinstance(cards, Set)
    assert "6c" in cards
    assert not any(thing in cards for thing in ("6d", "junk", None, 99, -1))
    assert (cards | "As", cards - "6c") == (CardSet("6c 7d As"), CardSet("7d"))
    assert not CardSet()


def test_a_set_cannot_be_changed():
    cards = CardSet("6c")
    cards.__init__("7d")
    with pytest.raises(AttributeError):
        cards.mask = 0
    assert cards == CardSet("6c")


@pytest.mark.parametrize("mask", [-1, 2**52, 2**64, 2**200])
def test_a_mask_outside_the_deck_is_refused(mask):
    with pytest.raises(KozyrError, match="mask"):
        CardSet.from_mask(mask)


@settings(derandomize=True, database=None, deadline=None)
@given(masks, masks, st.booleans())
def test_a_set_behaves_as_a_frozenset(first, second, nested):
    a, b = CardSet.from_mask(first & second if nested else first), CardSet.from_mask(second)
    x, y = frozenset(a), frozenset(b)
    assert (list(a), len(a), hash(a)) == (sorted(x), len(x), hash(x))
    for left, right in (a, b), (a, y), (x, b):
        assert [left & right, left | right, left ^ right, left - right] == [
            x & y,
            x | y,
            x ^ y,
            x - y,
        ]
        assert [left <= right, left < right, left >= right] == [x <= y, x < y, x >= y]
        assert [left > right, left == right, left.isdisjoint(right)] == [x > y, x == y, not x & y]
