"""The generator and the shuffle. Seeded deals may never change."""

from collections import Counter
from math import prod

import pytest

import kozyr
from support import CARD_NAMES, GAMES

GOLDEN, WORD = 0x9E3779B97F4A7C15, 2**64


def splitmix64(state):
    while True:
        state = word = (state + GOLDEN) % WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
        yield word ^ word >> 31


def shuffle(cards, words):
    """The shuffle of docs/architecture.md, in whole numbers of any size."""
    left = len(cards)
    while left > 1:
        fraction, bounds = next(words) >> 6, range(left, max(left - 8, 1), -1)
        for bound in bounds:
            choice, fraction = divmod(fraction * bound, 2**58)
            cards[choice], cards[bound - 1] = cards[bound - 1], cards[choice]
        left = len(cards) if fraction < 2**58 % prod(bounds) else bounds[-1] - 1


def expected_deck(rules, seed):
    words = splitmix64(next(splitmix64((seed ^ GOLDEN) - GOLDEN)))
    cards = CARD_NAMES[-getattr(rules, "deck_size", 52) :]
    while True:
        shuffle(cards, words)
        ranks = [card[0] for card in cards]
        if rules.name != "pisti" or (ranks[0] != "J" and ranks[-4:] != ["J"] * 4):
            return cards[::-1]


def test_the_model_generator_is_splitmix64():
    words = splitmix64(1234567)
    assert [next(words), next(words)] == [6457827717110365317, 3203168211198807973]


@pytest.mark.parametrize("line", ["pisti", "durak", "durak deck_size=24", "dost-kazigi"])
def test_seeded_decks_follow_the_model(line):
    rules = kozyr.parse_rules(line)
    for seed in [*range(300), 2**32, 2**63, 2**64 - 1]:
        assert [str(card) for card in rules.deal(seed).deck] == expected_deck(rules, seed)


def test_a_word_that_would_bias_the_shuffle_is_rejected():
    rules, seed = kozyr.DostKazigiRules(), 89987
    first = next(splitmix64(next(splitmix64((seed ^ GOLDEN) - GOLDEN)))) >> 6
    outcomes = prod(range(45, 53))
    assert first * outcomes % 2**58 < 2**58 % outcomes
    assert [str(card) for card in rules.deal(seed).deck] == expected_deck(rules, seed)


@pytest.mark.parametrize(
    ("name", "seed", "top"),
    [
        ("Pisti", 0, "Td Ks 5h Tc Jh 4c 5s Qs 9h Jc"),
        ("Pisti", 7, "8d As Kd 4d 3h 2d Qh Jh 7c 3s"),
        ("Pisti", 18446744073709551615, "Td Jh Qs Kh Kd 8h Th 9c 5d Jc"),
        ("Durak", 0, "Js Td 6h Kd 9s 7d 8h Qh Ts Ah"),
        ("Durak", 7, "Td Js 6h Ts Qc 7c Ks 9s 9c Jh"),
        ("Durak", 18446744073709551615, "Js 9d 6h Ac 6d 9h Jh Ts 8c Jd"),
        ("DostKazigi", 0, "Td Ks 5h Tc Jh 4c 5s Qs 9h Jc"),
        ("DostKazigi", 7, "8d As Kd 4d 3h 2d Qh Jh 7c 3s"),
        ("DostKazigi", 18446744073709551615, "Td Jh Qs Kh Kd 8h Th 9c 5d Jc"),
    ],
)
def test_seeded_deals_are_pinned(name, seed, top):
    assert " ".join(map(str, GAMES[name](seed=seed).deck[:10])) == top


@pytest.mark.parametrize("seeded", [True, False])
def test_every_card_is_as_likely_in_every_place(seeded):
    rules, deals = kozyr.DurakRules(deck_size=24), 12_000
    counts = Counter(
        place for n in range(deals) for place in enumerate(rules.deal(n if seeded else None).deck)
    )
    chi_square = sum((count - deals / 24) ** 2 / (deals / 24) for count in counts.values())
    # Its mean is 552 and its standard deviation 34.
    assert len(counts) == 24 * 24
    assert 350 < chi_square < 800


def test_an_unseeded_pisti_deck_has_no_jack_at_the_bottom():
    decks = {tuple(kozyr.Pisti().deck) for _ in range(300)}
    assert len(decks) == 300
    assert all(str(deck[-1].rank) != "J" for deck in decks)
