"""Rulings that engines tend to get wrong. Hearts are trumps, and seat 0 attacks seat 1."""

import pytest

from kozyr import (
    CardSet,
    DostKazigi,
    Durak,
    DurakRules,
    IllegalMoveError,
    Pisti,
    PistiRules,
    PositionError,
    playouts,
)
from support import CARD_NAMES, played, texts


def durak(*hands, stock="", **options):
    rules = DurakRules(players=len(hands), **options)
    return Durak.from_position(hands, "h", stock=stock, rules=rules)


def test_throw_ins_after_a_take_keep_to_the_limit():
    game = played(durak("7c 7d 7s As", "8c 9s"), "7c take 7d")
    assert (game.hand(0), game.table) == (CardSet("7s As"), [])


def test_the_limit_comes_from_the_hand_at_the_start():
    assert played(durak("7c 7s", "8c 9s"), "7c beat:8c").is_legal("7s")


def test_a_transfer_brings_the_new_defenders_limit():
    game = durak("7c 7s", "7d 8c 9c Tc Jc Qc", "8d 9d", transfer=True, free_order=True)
    with pytest.raises(IllegalMoveError) as refusal:
        played(game, "7c transfer:7d").push("7s", 0)
    assert (refusal.value.reason, game.limit) == ("over_limit", 2)


def test_there_is_no_transfer_to_an_empty_hand():
    game = played(durak("7c", "7d 9s", transfer=True), "7c")
    assert texts(game.legal_moves()) == {"take"}
    assert played(game, "take").scores() == [0, 1]


def test_a_seat_that_draws_the_last_card_is_not_out():
    game = played(durak("7c", "8c 9c", stock="6h"), "7c beat:8c")
    assert (game.hand(0), game.exposed(0), game.out) == (CardSet("6h"), CardSet("6h"), [])


def test_the_lead_passes_over_a_seat_that_is_out():
    game = played(durak("7c 8d", "", "9s Ts"), "7c take pass")
    assert (game.attacker, game.defender) == (0, 2)


@pytest.mark.parametrize(("draws", "returns"), [(True, [0, 0]), (False, [1, -1])])
def test_going_out_together(draws, returns):
    game = played(durak("7c", "8c", draws=draws), "7c beat:8c")
    assert (game.is_over(), game.returns()) == (True, returns)


def test_with_six_players_the_dealer_holds_the_shown_trump():
    game = Durak(DurakRules(players=6), seed=1)
    assert (game.stock, game.trump, list(game.exposed(5))) == (
        [],
        game.deck[-1].suit,
        game.deck[-1:],
    )


def test_a_seat_with_nothing_to_throw_in_is_still_asked():
    game = played(durak("7c As", "8c 9c", "Ks"), "7c beat:8c pass")
    assert (game.turn, texts(game.legal_moves())) == (2, {"pass"})


def test_a_cycle_repeats_the_key_and_ends_in_stalemate():
    game = durak("6s 6d Ac As", "7s 7d Kc Ks", transfer=True, stalemate_bouts=8)
    key = game.key()
    cycle = "6s take pass 6d transfer:6s take 7s take pass 7d transfer:7s take"
    assert played(game, cycle).key() == key
    assert (game.idle_bouts, game.is_over()) == (4, False)
    played(game, cycle)
    assert (game.is_stalemate(), game.returns(), game.fool) == (True, [0, 0], None)


def test_a_random_game_of_durak_averages_105_7_moves():
    result = playouts(DurakRules(), 400_000, seed=3)
    assert result.moves / result.games == pytest.approx(105.7, abs=0.2)


@pytest.mark.parametrize(
    ("lone", "card", "points"), [("Td", "Jc", 4), ("Ad", "Ac", 12), ("Jd", "Jc", 22)]
)
def test_capturing_a_lone_card(lone, card, points):
    game = Pisti.from_position([f"{card} 3c", "4c 5c"], pile=lone)
    assert played(game, card).scores() == [points, 0]


@pytest.mark.parametrize(("allowed", "bonus"), [(False, 0), (True, 10)])
def test_the_last_play_earns_a_bonus_only_by_option(allowed, bonus):
    rules = PistiRules(players=2, last_card_pisti=allowed)
    game = played(Pisti.from_position(["7d", "7c"], rules=rules), "7d 7c")
    score = game.score_breakdown()[1]
    assert (score.bonus, score.card_points, score.majority) == (bonus, 0, 3)
    assert score.total == game.scores()[1]


def test_face_down_cards_count_towards_the_pile():
    game = Pisti.from_position(["7c 3c", "4c 5c"], pile="7d", face_down="8s")
    assert played(game, "7c").score_breakdown()[0].pistis == 0


def test_without_any_capture_the_dealer_sweeps():
    game = played(Pisti.from_position(["3c", "4c"], pile="Td"), "3c 4c")
    assert game.scores() == [0, 6]


def deck_with(top, bottom="9s"):
    ends = [*top.split(), bottom]
    return [*ends[:-1], *(card for card in CARD_NAMES if card not in ends), bottom]


def test_jacks_in_the_centre_are_turned_over():
    view = Pisti(deck=deck_with("Jc Jd 5h 6h")).view(None)
    assert (view.pile, str(view.top_card), view.pile_size) == (CardSet("Jc Jd 5h"), "5h", 4)


@pytest.mark.parametrize(
    ("deck", "fault"), [(deck_with("", "Js"), "bottom"), (deck_with("Jc Jd Jh Js"), "centre")]
)
def test_a_pisti_deck_that_would_be_shuffled_again_is_refused(deck, fault):
    with pytest.raises(PositionError, match=fault):
        Pisti(deck=deck)


def test_staking_and_the_friends_stake():
    game = DostKazigi.from_position(["7d", "7c", "2c"], table="7s 7h")
    assert played(game, "7d:table-1").score_breakdown() == [0, 21, 0]
    assert played(game, "7c:1-2").score_breakdown() == [0, 0, 28]


def test_a_card_can_match_two_piles():
    game = DostKazigi.from_position(["7d", "2c", "3c"], piles=["", "7c", "7h"])
    assert texts(game.legal_moves()) == {"7d", "7d:1-2", "7d:2-1"}


def test_keys_differ_when_trumps_and_low_cards_change_together():
    rules, hands = DurakRules(deck_size=52), [CardSet.from_mask(256 + low) for low in range(32)]
    games = [Durak.from_position([h, "As"], trump, rules=rules) for h in hands for trump in "cdhs"]
    assert len({game.key() for game in games}) == 128
