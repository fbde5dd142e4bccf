"""Hold the reference implementation to the known answers, so that it can judge the library."""

import json
import random
from pathlib import Path

import pytest

import reference
from reference import DostKazigi, Durak, Pisti
from reference.cards import new_deck, points

DATA = Path(__file__).parent / "data"
MAX_PERFT_COUNT = 6000  # the reference is slow, and deeper counts are left to the library


def cases(name):
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [
        pytest.param(case, id=f"{Path(name).stem}-{number}-{case.get('game', 'Durak')}")
        for number, case in enumerate(map(json.loads, lines), start=1)
    ]


def deal(case):
    return reference.GAMES[case["game"]](case["rules"], case["deck"].split(), case.get("dealer"))


@pytest.mark.parametrize("case", cases("games.jsonl") + cases("house-games.jsonl"))
def test_recorded_game(case):
    game = deal(case)
    for number, step in enumerate(case["steps"]):
        turn, seat, count, move = step.split()
        moves = game.legal_moves(int(seat))
        where = f"step {number}: {step}"
        assert game.turn == int(turn), where
        assert len(moves) == int(count), where
        assert move in moves, where
        game.push(move, int(seat))
    assert game.is_over()
    assert game.scores() == case["scores"]


@pytest.mark.parametrize("case", cases("perft.jsonl") + cases("house-perft.jsonl"))
def test_perft(case):
    game = deal(case)
    for depth, count in enumerate(case["counts"], start=1):
        if count <= MAX_PERFT_COUNT:
            assert reference.perft(game, depth) == count, f"depth {depth}"


@pytest.mark.parametrize("case", cases("house-move-values.jsonl"))
def test_move_values(case):
    game = Durak.endgame(case["rules"], [hand.split() for hand in case["hands"]], case["trump"])
    assert reference.move_values(game) == case["move_values"]


# The known answers hold only moves and final scores. The rest is worked out here from the rules.


def deck_of(top, bottom="", size=52):
    """A deck with these cards at its ends, and the others between them in ascending order."""
    top, bottom = top.split(), bottom.split()
    return top + [card for card in new_deck(size) if card not in top + bottom] + bottom


def played(game, moves):
    for move in moves.split():
        game.push(move)
    return game


def blind_to(game, card):
    """Who has not seen the card. None is a spectator."""
    return {seat for seat in [None, *range(game.players)] if card in game.unseen(seat)}


@pytest.mark.parametrize(
    ("name", "options", "pairs"),
    [
        ("Durak", {"trumps": "none", "protected_suit": "s"}, [("protected_suit", "trumps")]),
        ("Durak", {"trumps": "none", "show_lowest_trump": True}, [("show_lowest_trump", "trumps")]),
        ("Durak", {"trumps": "d", "trump_exchange": True}, [("trump_exchange", "trumps")]),
        ("Durak", {"hand_size": 5, "redeal_five": True}, [("redeal_five", "hand_size")]),
        ("Durak", {"show_transfer": True}, [("show_transfer", "transfer")]),
        ("Durak", {"players": 3, "hand_size": 13}, []),
        ("Pisti", {"players": 3, "teams": True}, [("teams", "players")]),
        (
            "DostKazigi",
            {"came_from": "giver", "carry": "run", "deliver": "next"},
            [("came_from", "carry"), ("came_from", "deliver")],
        ),
    ],
)
def test_forbidden_options(name, options, pairs):
    assert reference.clashes(name, options) == pairs
    assert reference.forbidden(name, options)
    cls = reference.GAMES[name]
    with pytest.raises(ValueError, match="forbidden"):
        cls(options, cls.cards(options))


def test_presets():
    assert not any(reference.forbidden(*preset) for preset in reference.PRESETS.values())
    _, options = reference.PRESETS["dost-kazigi-next-seat"]
    penalties = [points([card], options["penalties"]) for card in new_deck()[::4]]
    assert penalties == [2, 30, 4, 5, 6, 7, 8, 9, 10, 20, 10, 10, 10]


def test_five_of_a_suit_in_one_hand_are_redealt():
    deck = deck_of("6c 6d 6h 6s 7c 7d  8h 9h Th Jh Qh As", size=36)
    assert Durak.accepts({}, deck)
    assert not Durak.accepts({"redeal_five": True}, deck)
    assert Durak.accepts({"redeal_five": True}, deck[4:] + deck[:4])  # the hearts are split


@pytest.mark.parametrize(("trumps", "shown"), [("turned", {"As"}), ("s", set()), ("none", set())])
def test_only_a_turned_trump_is_shown(trumps, shown):
    game = Durak({"trumps": trumps}, new_deck(36))
    assert game.unseen(None) == set(new_deck(36)) - shown


def test_the_lowest_trump_is_shown_only_when_it_decides_the_lead():
    options = {"show_lowest_trump": True}
    assert blind_to(Durak(options, new_deck(36)), "6s") == set()
    assert blind_to(Durak(options, new_deck(36), leader=0), "6s") == {None, 1}


def test_the_exchange_leaves_both_cards_known():
    game = played(Durak({"trump_exchange": True}, new_deck(36)), "exchange")
    assert (game.turn, game.stock[-1], "As" in game.hands[0]) == (0, "6s", True)
    assert blind_to(game, "6s") == blind_to(game, "As") == set()


def test_only_the_seat_on_turn_may_exchange_in_free_order():
    game = played(Durak({"trump_exchange": True, "free_order": True}, new_deck(36)), "6c")
    assert game.legal_moves(0) == {"6d", "6h", "6s"}
    game.push("take")
    assert "exchange" in game.legal_moves(0)


def test_a_card_that_was_picked_up_cannot_be_exchanged():
    game = played(Durak({"trump_exchange": True}, new_deck(36)), "6s take")
    assert not game.exchange_card_picked_up
    played(game, "pass 6c")
    assert (game.exchange_card_picked_up, game.turn) == (True, 1)
    assert "exchange" not in game.legal_moves()


@pytest.mark.parametrize(
    ("hands", "moves", "places", "epaulettes"),
    [
        (["6c 6d", "7c 8c 9c"], "6c+6d take", [[0], [1]], 2),
        (["6c 6d", "7c 8c 9c"], "6c+6d beat:7c take", [[0], [1]], 1),
        (["6c", "7c"], "6c beat:7c", [[0, 1]], 0),
        (
            ["6c", "7c", "", "8d", "9s As"],
            "6c beat:7c 8d take",
            [[2], [0, 1], [3], [4]],
            0,
        ),
        (["6c", "7c", "8d"], "6c take 8d take", [[0], [2], [1]], 0),
    ],
)
def test_places_and_epaulettes(hands, moves, places, epaulettes):
    game = Durak.endgame({"players": len(hands)}, [hand.split() for hand in hands], "h")
    assert played(game, moves).is_over()
    assert (game.places(), game.epaulettes) == (places, epaulettes)


def test_who_sees_a_bluffed_card():
    deck = deck_of("2c 3c 4c 5c  2d 6c 6d 6h  7c 7d 7h 7s  Td 8c 8d 8h")
    game = played(Pisti({"bluff": True}, deck), "2d 7c bluff:Td")
    assert blind_to(game, "Td") == {None, 0, 1, 3}
    assert blind_to(played(game.copy(), "challenge"), "Td") == set()
    game.push("believe")
    assert blind_to(game, "Td") == {None, 1, 3}
    assert [game.visible_scores(seat)[0] for seat in (None, 0, 1, 2)] == [12, 15, 12, 15]


def dealer_to_bluff(plays):
    """A team game with the dealer on turn after that many plays, and a lone card on the pile."""
    rng = random.Random(0)
    while True:
        game = Pisti({"bluff": True}, reference.shuffled_deck("Pisti", {}, rng))
        while game.plays < plays:
            game.push(rng.choice(sorted(game.hands[game.turn])))
        if len(game.pile) == 1:
            return game


@pytest.mark.parametrize("bluffs_it", [False, True])
def test_a_bluff_from_the_last_packet_hides_the_bottom_card(bluffs_it):
    game = dealer_to_bluff(35)
    bottom = game.bottom_card
    assert blind_to(game, bottom) == set()
    game.push(f"bluff:{bottom if bluffs_it else min(game.hands[3] - {bottom})}")
    assert blind_to(game, bottom) == {None, 0, 1, 2}
    assert blind_to(played(game.copy(), "challenge"), bottom) == set()
    game.push("believe")
    while not game.is_over():
        shown = not bluffs_it and bottom not in game.hands[3]
        assert blind_to(game, bottom) == (set() if shown else {None, 0, 2})
        hand = game.hands[game.turn]
        game.push(bottom if bottom in hand else min(hand))
    assert blind_to(game, bottom) == set()


def test_a_bluff_before_the_last_packet_leaves_the_bottom_card_known():
    game = dealer_to_bluff(31)
    game.push(f"bluff:{min(game.hands[3])}")
    assert not any(game.hands)
    assert blind_to(game, game.bottom_card) == set()
    game.push("believe")
    assert game.bottom_card in game.hands[3]
    assert blind_to(game, game.bottom_card) == set()


def test_cards_keep_their_order_in_piles_and_the_stack():
    deck = deck_of("7s 7c 9c Kc  7h 9d 2c 3c  4c 9h 2d 5c")
    game = DostKazigi({"players": 2, "carry": "run", "stack_lays": True}, deck)
    played(game, "7h:table-1 4c 9d:table-1")
    assert game.piles == [[], ["7c", "7s", "7h", "9c", "9d"]]
    played(game, "9h:1-0 2c 2d:stack-0 3c")
    assert game.piles == [["9c", "9d", "9h", "2c", "2d"], ["7c", "7s", "7h"]]
    assert (game.stack, game.table) == (["4c", "3c"], {"Kc"})
