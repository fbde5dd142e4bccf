"""Hold the reference implementation to the known answers, so that it can judge the library."""

import random
from pathlib import Path

import pytest

import reference
from reference import Durak, Pisti
from reference.cards import new_deck, points
from support import played, read_cases

MAX_PERFT_COUNT = 6000  # the reference is slow, and deeper counts are left to the library


def cases(name):
    return [
        pytest.param(case, id=f"{Path(name).stem}-{number}-{case.get('game', 'Durak')}")
        for number, case in enumerate(read_cases(name), start=1)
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


# The known answers hold only moves and final scores. The rest is worked out from the rules:
# here, or for the core in games/test_house_rules.py, whose answers the lockstep carries over.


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
