"""What holds for all three games, in every position, under any options."""

import copy
import random
from statistics import fmean, stdev

import pytest

import kozyr
from support import GAMES, positions, random_game, random_step

pytestmark = pytest.mark.parametrize("name", GAMES)


def cards_outside_hands(game):
    if isinstance(game, kozyr.Durak):
        return [*game.discard, *(card for pair in game.table for card in pair if card)]
    if isinstance(game, kozyr.Pisti):
        captured = [card for side in game.rules.sides for card in game.captured[side[0]]]
        return [*game.pile, *filter(None, [game.bluff_card]), *captured]
    return [*game.table, *game.stack, *(card for pile in game.piles for card in pile)]


def test_cards_are_conserved(name):
    for game in positions(name, 60):
        held = [card for seat in range(game.rules.players) for card in game.hand(seat)]
        assert sorted(held + game.stock + cards_outside_hands(game)) == sorted(game.deck)


def test_undo_restores_every_position(name):
    rng = random.Random(1)
    for _ in range(40):
        game = random_game(name, rng)
        earlier, steps = [], []
        while not game.is_over():
            earlier.append((game.copy(), game.key(), game.to_text()))
            steps.append(random_step(game, rng))
            game.push(steps[-1][1], steps[-1][0])
        assert game.history == steps
        while earlier:
            assert game.pop() is steps.pop()[1]
            assert (game, game.key(), game.to_text()) == earlier.pop()
        assert game.history == []


def test_every_id_agrees_with_is_legal(name):
    rng = random.Random(2)
    for game in positions(name, 25):
        if rng.random() < 0.12 or game.is_over():
            ids = range(-1, game.rules.num_actions + 2)
            for seat in range(game.rules.players):
                assert [i for i in ids if game.is_legal(i, seat)] == game.legal_moves(seat)


def test_a_refusal_changes_nothing_and_is_worded_in_every_language(name):
    rng = random.Random(3)
    for game in positions(name, 25):
        before = game.copy(history=True)
        for _ in range(6):
            seat = rng.randrange(game.rules.players)
            action = rng.randrange(game.rules.num_actions)
            if not game.is_legal(action, seat):
                with pytest.raises(kozyr.IllegalMoveError) as refusal:
                    game.push(action, seat)
                sentences = {refusal.value.message(tongue) for tongue in ("en", "ru", "tr")}
                assert len(sentences) == 3
                assert not any("None" in sentence or "  " in sentence for sentence in sentences)
        assert (game, game.history) == (before, before.history)


def test_every_game_ends_with_returns_that_sum_to_zero(name):
    finished = 0
    for game in positions(name, 100):
        assert game.ply < 5000
        assert bool(game.legal_moves()) == (game.turn is not None) == (not game.is_over())
        assert sum(game.returns()) == pytest.approx(0, abs=1e-9)
        assert game.is_over() or not any(game.returns())
        for side in game.rules.sides:
            assert len({(game.scores()[seat], game.returns()[seat]) for seat in side}) == 1
        finished += game.is_over()
    assert finished == 100


def test_moves_read_back_and_are_counted(name):
    for game in positions(name, 20):
        moves = game.legal_moves()
        assert [game.parse_move(str(move)) for move in moves] == moves == sorted(set(moves))
        assert all(move.cards <= game.hand(game.turn) for move in moves)
        assert kozyr.perft(game, 1) == len(moves)


def test_position_text_holds_the_whole_position(name):
    for game in positions(name, 60):
        again = kozyr.from_text(game.to_text())
        assert (again, again.key(), again.to_text()) == (game, game.key(), game.to_text())
        assert again.view(0) == game.view(0)


def test_copies_are_independent(name):
    rng = random.Random(4)
    game = random_game(name, rng)
    game.push(game.legal_moves()[0])
    copies = [game.copy(), copy.copy(game), game.copy(history=True), copy.deepcopy(game)]
    assert [len(other.history) for other in copies] == [0, 0, 1, 1]
    assert all(other == game and type(other) is type(game) for other in copies)
    game.push(game.legal_moves()[0])
    assert all(other != game and other.ply == 1 for other in copies)


def test_equal_keys_mean_the_same_future(name):
    rng = random.Random(5)
    transpositions = 0
    for _ in range(15):
        root = random_game(name, rng)
        for _ in range(rng.randrange(30)):
            if not root.is_over():
                root.push(rng.choice(root.legal_moves()))
        futures = {}
        for _ in range(150):
            game = root.copy()
            while game.ply < root.ply + 8 and not game.is_over():
                game.push(rng.choice(game.legal_moves()[:3]))
            future = kozyr.perft(game, 3), game.legal_moves(), game.turn, game.scores()
            first, history = futures.setdefault(game.key(), (future, game.history))
            # The stalemate counter is the one thing that decides play and is not in the key.
            assert first == future or getattr(game.rules, "stalemate_bouts", 100) < 20
            transpositions += history != game.history
    assert transpositions > 10


def test_random_play_in_the_core_is_uniform_over_legal_moves(name):
    """The exact mean return and length of a small ending are known from its whole tree."""

    def expectation(game):
        moves = game.legal_moves()
        if not moves:
            return game.returns()[0], game.returns()[0] ** 2, 0
        totals = []
        for move in moves:
            game.push(move)
            totals.append(expectation(game))
            game.pop()
        mean, square, length = (sum(column) / len(moves) for column in zip(*totals, strict=True))
        return mean, square, length + 1

    def is_small(game):
        counts = (kozyr.perft(game, depth) for depth in range(1, 13))
        return all(count < 200 for count in counts) and kozyr.perft(game, 13) == 0

    for ending in (game.copy(history=True) for game in positions(name, 40) if game.is_over()):
        while ending.history and is_small(ending):
            last = ending.copy()
            ending.pop()
        mean, square, length = expectation(last)
        result = kozyr.playouts(last, 40_000, seed=1)
        error = 4.5 * (max(square - mean**2, 0) / 40_000) ** 0.5 + 1e-9
        assert result.mean_returns[0] == pytest.approx(mean, abs=error)
        assert result.moves / 40_000 == pytest.approx(length, abs=0.08)


def test_random_play_in_the_core_lasts_and_pays_like_random_choice(name):
    rng = random.Random(6)
    for _ in range(8):
        start = random_game(name, rng)
        lengths, returns = [], []
        for _ in range(600):
            game = start.copy()
            while moves := game.legal_moves():
                game.push(rng.choice(moves))
            lengths.append(game.ply)
            returns.append(game.returns()[0])
        result = kozyr.playouts(start, 20_000, seed=2)
        for mean, values in (result.moves / 20_000, lengths), (result.mean_returns[0], returns):
            assert mean == pytest.approx(fmean(values), abs=4.5 * stdev(values) / 600**0.5 + 0.01)
