"""`kozyr perft`, `bench`, `solve`, `hint` and `arena`."""

import json

import pytest

import kozyr
from kozyr._cli import main

ENDING = "durak; hands 9s Jc Qh / 9d 9h Qd; trump h"


@pytest.fixture
def output(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        text = capsys.readouterr().out
        assert main([*arguments, "--json"]) == 0
        return text, json.loads(capsys.readouterr().out)

    return run


def test_perft(output):
    text, data = output("perft", "durak", "--seed", "3", "players=3", "--depth", "5", "--divide")
    expected = kozyr.perft_breakdown(kozyr.DurakRules(players=3).deal(3), 5)
    assert data["by_move"] == {str(move): count for move, count in expected.by_move.items()}
    assert f"{expected.leaves} sequences" in text
    assert f"checksum {expected.checksum:016x}" in text


def test_bench(output):
    text, data = output("bench", "--games", "500")
    assert list(data["games"]) == ["pisti", "durak", "dost-kazigi"]
    assert data["games"]["pisti"]["moves_per_game"] == 48
    assert f"signature {data['signature']}" in text


def test_solve(output):
    text, data = output("solve", ENDING, "--all-moves")
    assert data["move_values"] == {"9s": -1, "Jc": 1, "Qh": -1}
    assert "value for seat 0: +1\nbest move: Jc" in text
    text, data = output("solve", "pisti", "--max-nodes", "5")
    assert (data["exact"], data["bounds"]) == (False, [None, None])
    assert "the budget ran out" in text


def test_hint(output):
    text, data = output("hint", ENDING, "--iterations", "500")
    assert data["move"] == "Jc"
    assert "seat 0 should play Jc" in text


def test_a_failed_arena_leaves_no_file_of_records(tmp_path):
    assert main(["arena", "durak", "--deals", "0", "--records", str(tmp_path / "games")]) == 1
    assert list(tmp_path.iterdir()) == []


def test_arena(output, tmp_path, capsys):
    command = ["arena", "dost-kazigi", "--bots", "ismcts:20,random", "--deals", "3"]
    text, data = output(*command)
    assert [bot["bot"] for bot in data["bots"]] == ["ismcts:20", "random", "random", "random"]
    assert main([*command, "--processes", "2", "--records", str(tmp_path / "games")]) == 0
    assert capsys.readouterr().out == text
    assert len(list(kozyr.iter_records(tmp_path / "games"))) == 12


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (["solve", "dost-kazigi"], "two sides"),
        (["solve", "missing.txt"], "missing.txt"),
        (["hint", ENDING, "--seat", "1"], "no move"),
        (["hint", ENDING, "--moves", "As"], "does not hold"),
        (["perft", "durak", "--depth", "-1"], "depth"),
        (["arena", "durak", "--bots", "greedy:5"], "not a bot"),
        (["arena", "durak", "--bots", "random,random,random"], "needs 2 bots"),
        (["bench", "--games", "0"], "--games"),
    ],
)
def test_a_failure_is_one_line(capsys, arguments, fault):
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert fault in line
