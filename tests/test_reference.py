"""Hold the reference implementation to the known answers, so that it can judge the library."""

import json
from pathlib import Path

import pytest

import reference

DATA = Path(__file__).parent / "data"
MAX_PERFT_COUNT = 6000  # the reference is slow, and deeper counts are left to the library


def cases(name):
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [
        pytest.param(case, id=f"{number}-{case['game']}")
        for number, case in enumerate(map(json.loads, lines), start=1)
    ]


def deal(case):
    return reference.GAMES[case["game"]](case["rules"], case["deck"].split(), case.get("dealer"))


@pytest.mark.parametrize("case", cases("games.jsonl"))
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


@pytest.mark.parametrize("case", cases("perft.jsonl"))
def test_perft(case):
    game = deal(case)
    for depth, count in enumerate(case["counts"], start=1):
        if count <= MAX_PERFT_COUNT:
            assert reference.perft(game, depth) == count, f"depth {depth}"
