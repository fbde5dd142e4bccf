"""`kozyr perft`, `bench`, `solve`, `hint`, `review` and `arena`."""

import json
from xml.etree import ElementTree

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
    assert [speed["perft"]["bulk"] for speed in data["games"].values()] == [False, True, True]
    assert f"signature {data['signature']}" in text


def test_bench_takes_a_rules_line(output):
    text, data = output("bench", "perevodnoy", "players=3", "--games", "50", "--seed", "2")
    rules = kozyr.DurakRules(players=3, transfer=True)
    counted = data["games"].pop(str(rules))["perft"]
    assert not data["games"]
    assert counted["leaves"] == kozyr.perft(rules.deal(2), counted["depth"]) > 1000
    assert f"{counted['leaves']:,}" in text


def test_bench_ends_where_the_games_are_short(output):
    _, data = output("bench", "durak deck_size=8 hand_size=1", "--games", "10000")
    assert [0 < speed["perft"]["leaves"] < 10_000 for speed in data["games"].values()] == [True]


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
    assert data["shares"] == {"Jc": 1, "9s": 0, "Qh": 0}
    assert data["analysis"]["9s"] == {
        "expected_return": -1,
        "uncertainty": 0,
        "exact": True,
        "match_chance": None,
    }
    assert "-1.00, точно" in output("hint", ENDING, "--language", "ru")[0]


def test_review_names_the_better_move_and_draws_a_chart(output, tmp_path):
    game, record, chart = kozyr.from_text(ENDING), tmp_path / "game", tmp_path / "chart.svg"
    game.names = ["<b>Ada", "Bo"]
    game.push("9s")
    while not game.is_over():
        game.push(kozyr.solve(game).best_move)
    record.write_text(kozyr.dumps(game), encoding="utf-8")
    text, data = output("review", str(record))
    assert text.splitlines()[1:] == ["  move 1, <b>Ada: 9s; better was Jc; it cost 2.00, exact"]
    assert [(worst["seat"], worst["best_move"]) for worst in data["worst"]] == [(0, "Jc")]
    assert "açık bir hata yok" in output("review", str(record), "--seat=1", "--language=tr")[0]
    assert main(["review", str(record), "--chart", str(chart)]) == 0
    picture = ElementTree.parse(chart)
    assert len(picture.findall("{*}circle")) == 1
    assert "— <b>Ada" in [label.text for label in picture.findall("{*}text")]
    assert main(["review", str(record), "--chart", str(record)]) == 1
    assert kozyr.loads(record.read_bytes()).history == game.history


def test_review_of_a_save_keeps_to_its_own_seat(output, tmp_path):
    match, save = kozyr.Match(kozyr.PistiRules(players=2), seed=1), tmp_path / "save"
    match.tags["seat"] = "1"
    for _ in range(54):
        if match.game.is_over():
            match.next_game()
        match.game.push(match.game.legal_moves()[0])
    save.write_text(kozyr.dumps(match), encoding="utf-8")
    for more, deals in ((), {1, 2}), (("--deal", "2"), {2}):
        decisions = output("review", str(save), "--iterations", "20", *more)[1]["decisions"]
        assert {(each["game"], each["seat"]) for each in decisions} == {(n, 1) for n in deals}


def test_arena(output, tmp_path, capsys):
    command = ["arena", "dost-kazigi", "--bots", "ismcts:20,random", "--deals", "3"]
    text, data = output(*command)
    assert [bot["bot"] for bot in data["bots"]] == ["ismcts:20", "random", "random", "random"]
    assert main([*command, "--processes", "2", "--records", str(tmp_path / "games")]) == 0
    assert capsys.readouterr().out == text
    assert len(list(kozyr.iter_records(tmp_path / "games"))) == 12
