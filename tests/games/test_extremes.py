"""The largest legal positions and point values, through every kernel."""

import math
import random

import pytest

import kozyr
from kozyr import Durak, DurakRules, bots
from support import CARD_NAMES, finish, push_at_random


def exercise(game):
    """Put a position through every kernel."""
    assert kozyr.from_text(game.to_text()) == game
    assert kozyr.perft(game, 1) == len(game.legal_moves())
    assert kozyr.playouts(game, 3, seed=1).games == 3
    view = game.view(game.turn)
    assert view.sample(1).view(view.seat) == view
    assert all(map(math.isfinite, view.encode()))
    for bot in bots.IsmctsBot, bots.PimcBot, bots.ExpertBot:
        assert game.is_legal(bot(seed=1, iterations=2)(view))
    if len(game.rules.sides) == 2:
        assert game.is_legal(kozyr.solve(game, all_moves=True, max_nodes=300).best_move)


def test_the_fullest_table_that_durak_can_have():
    # The defender beats a card only to bring a new rank into the bout.
    rules = DurakRules(deck_size=52, attack_limit=None, free_order=True, transfer=True)
    plain = [card for card in CARD_NAMES if card[1] != "h"]
    attacks, covers = plain[:26], [card for card in CARD_NAMES if card not in plain[:26]]
    game = Durak.from_position([attacks, covers], "h", rules=rules)
    widest = 0
    while game.hand(0):
        throws = [move for move in game.legal_moves(0) if move.kind == "attack"]
        if throws:
            game.push(throws[-1], 0)
        else:
            wanted = {card.rank for card in game.hand(0)}
            beats = [move for move in game.legal_moves(1) if move.kind == "beat"]
            game.push(next(move for move in beats if min(move.cards).rank in wanted), 1)
        widest = max(widest, len(game.legal_moves(1)))
        exercise(game)
    assert len(game.table) == 26
    assert widest > 150


def test_the_largest_hand():
    rules = DurakRules(deck_size=52, attack_limit=None)
    for attacker in 0, 1:
        hands = [CARD_NAMES[:48], CARD_NAMES[48:]], [CARD_NAMES[1:], CARD_NAMES[:1]]
        for pair in hands:
            exercise(Durak.from_position(pair, "h", attacker=attacker, rules=rules))
    assert len(Durak.from_position(hands[0], "h", rules=rules).legal_moves()) == 12 * 15


@pytest.mark.parametrize("points", [0, 255])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_extreme_point_values(points, players):
    table = dict.fromkeys("23456789TJQKA", points)
    bonuses = dict.fromkeys(("pisti_points", "jack_pisti_points", "majority_points"), points)
    rng = random.Random(players)
    for rules in (
        kozyr.PistiRules(players=players, card_points=table, last_card_pisti=True, **bonuses),
        kozyr.DostKazigiRules(players=players, penalties=table),
    ):
        game = rules.deal(1)
        while not game.is_over():
            if game.ply % 11 == 0:
                exercise(game)
            push_at_random(game, rng)
        assert sum(game.returns()) == pytest.approx(0)
        assert (max(game.scores()) >= 255) == (points == 255)


def test_the_highest_score_that_pisti_allows_is_solved_exactly():
    most = dict.fromkeys(("pisti_points", "jack_pisti_points", "majority_points"), 255)
    table = dict.fromkeys("23456789TJQKA", 255)
    rules = kozyr.PistiRules(players=2, card_points=table, last_card_pisti=True, **most)
    game = kozyr.Pisti.from_position(
        ["2c", "2d"],
        captured=["", CARD_NAMES[2:]],
        pistis=[0, 23],
        jack_pistis=[0, 2],
        last_capture=1,
        rules=rules,
    )
    solution = kozyr.solve(game)
    finish(game)
    assert game.scores() == [0, (52 + 26 + 1) * 255]
    assert (solution.value, solution.exact) == (game.returns()[0], True)
