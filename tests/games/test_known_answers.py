"""The recorded games and perft counts."""

import sys

import pytest

import kozyr
from support import GAMES, RULES, read_cases

GAME_CASES = read_cases("games.jsonl") + read_cases("house-games.jsonl")
PERFT_CASES = read_cases("perft.jsonl") + read_cases("house-perft.jsonl")


def start(case):
    rules = RULES[case["game"]](**case["rules"])
    return GAMES[case["game"]](rules, deck=case["deck"], dealer=case.get("dealer"))


@pytest.mark.parametrize("case", GAME_CASES, ids=lambda case: case["game"])
def test_recorded_game(case):
    game = start(case)
    for step in case["steps"]:
        turn, seat, count, move = step.split()
        moves = [str(legal) for legal in game.legal_moves(int(seat))]
        assert (game.turn, len(moves)) == (int(turn), int(count)), step
        assert move in moves
        game.push(move, int(seat))
    assert game.is_over()
    assert game.scores() == case["scores"]


@pytest.mark.parametrize("case", PERFT_CASES, ids=lambda case: case["game"])
def test_perft(case):
    game = start(case)
    depths = range(1, len(case["counts"]) + 1)
    assert [kozyr.perft(game, depth) for depth in depths] == case["counts"]
    threads = 1 if sys.platform == "emscripten" else 3  # Pyodide has no threads.
    assert kozyr.perft_breakdown(game, depths[-1], threads=threads).leaves == case["counts"][-1]
