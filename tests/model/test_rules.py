"""Rule options: their defaults, their text, and what is refused."""

import itertools
import random

import pytest

import kozyr
from kozyr import DostKazigiRules, DurakRules, PistiRules, Rules, RulesError, parse_rules
from support import GAMES, RULES, random_rules


def test_the_defaults():
    assert (PistiRules().teams, PistiRules(players=3).teams) == (True, False)
    assert PistiRules().card_points == {"J": 1, "A": 1, "2c": 2, "Td": 3}
    assert list(DostKazigiRules().penalties.values()) == [*range(2, 11), 10, 10, 10, 11]
    assert (PistiRules().target, DostKazigiRules().hands, DurakRules().games) == (151, 5, None)


def test_rules_are_one_line():
    assert str(DurakRules(transfer=True, players=3)) == "durak players=3 transfer=true"
    assert str(PistiRules(teams=False)) == "pisti teams=false"
    assert parse_rules("podkidnoy") == DurakRules()
    assert parse_rules(" Perevodnoy  players = 3") == DurakRules(players=3, transfer=True)
    assert parse_rules("dost-kazığı") == parse_rules("DOST_KAZIGI") == DostKazigiRules()
    assert parse_rules("PİŞTİ") == PistiRules()


@pytest.mark.parametrize("name", RULES)
def test_any_rules_read_back_and_deal_their_game(name):
    rng = random.Random(name)
    for _ in range(200):
        rules = random_rules(name, rng)
        again = parse_rules(str(rules))
        assert (again, hash(again), again.options()) == (rules, hash(rules), rules.options())
        assert type(rules)(**rules.options()) == rules
        assert type(rules.deal()) is GAMES[name]
        roomy = ("free_order", "trump_exchange", "stack_lays")
        options = rules.options()
        if not any(map(options.get, roomy)) and options.get("deliver") != "next":
            assert rules.num_actions <= 1024


def test_a_point_table_is_compared_by_what_each_card_is_worth():
    by_rank = PistiRules(card_points={"T": 1, "Td": 3, "A": 0})
    assert by_rank == PistiRules(card_points={"Tc": 1, "10d": 3, "Th": 1, "Ts": 1})
    table = {"J": 1}
    rules = PistiRules(card_points=table)
    table["J"] = 2
    assert rules.card_points == {"J": 1}


def test_rules_are_frozen_and_keyword_only():
    rules = DurakRules()
    for change in (
        lambda: setattr(rules, "players", 3),
        lambda: delattr(rules, "players"),
        lambda: rules.__init__(players=3),
    ):
        with pytest.raises(AttributeError):
            change()
    with pytest.raises(TypeError):
        DurakRules(3)
    with pytest.raises(TypeError):
        Rules()
    assert rules.replace(players=3) == DurakRules(players=3) != rules == DurakRules()
    assert PistiRules().replace(players=2) == PistiRules(players=2)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("durak players=1", "players must be from 2 to 6"),
        ("durak players=5 deck_size=24", "need 30 cards"),
        ("durak deck_size=30", "multiple of 4"),
        ("durak deck_size=4 hand_size=1", "8 to 52"),
        ("durak deck_size=56", "8 to 52"),
        ("durak hand_size=0", "1 to 13"),
        ("durak hand_size=14", "1 to 13"),
        ("durak players=3 hand_size=13", "hand_size is 13, so they need 39 cards, but deck_size"),
        ("durak trumps=x", "one of turned, none, c, d, h, s"),
        ("durak protected_suit=turned", "protected_suit must be one of"),
        ("japanese trumps=h", "contradicts"),
        ("dost-kazigi-next-seat penalties=3:1", "contradicts"),
        ("dost-kazigi must_match=true", "card"),
        ("durak teams=true players=3", "four or six"),
        ("durak show_transfer=true", "needs transfer"),
        ("durak attack_limit=0", "attack_limit"),
        ("durak attack_limit=4 first_discard_limit=5", "cannot be above"),
        ("durak throwers=some", "neighbours"),
        ("durak stalemate_bouts=0", "stalemate_bouts"),
        ("durak games=0", "at least 1"),
        ("durak transfer=maybe", "true or false"),
        ("durak players", "needs a value"),
        ("durak players=2 players=3", "twice"),
        ("durak target=101", "no option 'target'"),
        ("podkidnoy transfer=true", "contradicts"),
        ("pisti players=3 teams=true", "four players"),
        ("pisti pisti_points=256", "0 to 255"),
        ("pisti card_points=X:1", "neither a card nor a rank"),
        ("pisti card_points=T:1,10:2", "twice"),
        ("dost-kazigi players=2 teams=true", "four players"),
        ("dost-kazigi penalties=A:300", "0 to 255"),
        ("dost-kazigi hands=-1", "whole number"),
        ("bridge", "unknown game"),
        ("", "unknown game"),
    ],
)
def test_senseless_rules_are_refused(line, fault):
    with pytest.raises(RulesError, match=fault):
        parse_rules(line)


@pytest.mark.parametrize(
    "options",
    [{"players": "4"}, {"players": 4.0}, {"players": True}, {"teams": 1}, {"card_points": [1]}],
)
def test_an_option_of_the_wrong_type_is_refused(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        PistiRules(**options)


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("durak show_transfer=true", ["show_transfer", "transfer"]),
        ("durak hand_size=20", ["hand_size"]),
        ("pisti jack_on_lone_card=yes", ["jack_on_lone_card"]),
        ("pisti players=3 teams=true", ["teams", "players"]),
        ("pisti card_points=J:300", ["card_points"]),
        ("poker", []),
    ],
)
def test_a_refusal_tells_a_form_what_is_at_fault(line, options):
    with pytest.raises(kozyr.RulesError) as caught:
        kozyr.parse_rules(line)
    assert caught.value.options == options
    for name, language in itertools.product(options, ["en", "ru", "tr"]):
        form = kozyr.parse_rules(line.split()[0]).describe_options(language)
        (label,) = (each["label"] for each in form if each["name"] == name)
        assert label in caught.value.message(language)
        assert name in str(caught.value)
        assert "_" not in name or name not in caught.value.message(language)
