"""A language from a user's own file. It lasts as long as its process, so each test has one."""

import subprocess
import sys

import pytest

import kozyr

UKRAINIAN = """
[grammar]
names = "українська"
plurals = ['(?<!1)1$', '(?<!1)[234]$']
[read]
ranks = ["", "", "", "п'ятірка", "", "", "", "", "", "", "", "", ""]
suits = ["трефа", "бубна", "чирва", "вино"]
[read.moves]
take = "забираю, беру все"
[label]
take = "забираю"
[event]
pisti = "пішті! Це {points:# очко|# очки|# очок}"
"""
PROGRAM = """
import kozyr
game = kozyr.from_text("durak; hands 6c / 7h 8d; trump h; table 9d")
game.parse_move("take")
assert kozyr.add_language("uk.toml") == kozyr.add_language("uk.toml") == "uk"
print(*(move.label("uk-UA") for move in game.legal_moves()), sep="|")
print(game.parse_move("беру все"), game.parse_move("7 чирва"), kozyr.Card("п’ятірка вино"))
print(kozyr.describe({"type": "pisti", "seat": 0, "points": 5}, "українська"))
print(kozyr.describe({"type": "pisti", "seat": 0, "points": 5, "caught": True}, "uk"))
"""


def run(folder, *words):
    (folder / "uk.toml").write_text(UKRAINIAN, "utf-8-sig")
    command = [sys.executable, "-X", "utf8", *words]
    return subprocess.check_output(command, cwd=folder, encoding="utf-8", input="quit\n")


def test_it_is_written_and_read_and_falls_back_to_english(tmp_path):
    assert run(tmp_path, "-c", PROGRAM).splitlines() == [
        "beat with 7♥|забираю",
        "take beat:7h 5s",
        "пішті! Це 5 очок",
        "the claim was false, so seat 0 scores 5 points",
    ]


def test_the_commands_take_its_file(tmp_path):
    line = "durak; seat 1; hands ?? / 7h 8d; trump h; table 9d"
    words = "advise", line, "--language", "uk.toml", "--iterations", "50"
    assert "2) забираю" in run(tmp_path, "-m", "kozyr", *words)


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("uk.toml", "[label", "line 1|end of document"),
        ("uk.toml", "label.tkae = 'x'", "label.tkae is no entry"),
        ("uk.toml", "label.take = 3", "must be written as in English"),
        ("uk.toml", "label.take = '{card}'", "has no field {card}"),
        ("uk.toml", "event.pisti = '{points:a|b|c}'", "must give 2 forms"),
        ("uk.toml", "label.beat = 'x {cards'", "a brace"),
        ("uk.toml", "label.beat = 'x'", "needs the field {cards}"),
        ("uk.toml", "cards.suits = 'a b c'", "must have 4 parts"),
        ("uk.toml", "grammar.plurals = ['(']", "unterminated"),
        ("uk.toml", "read.filler = 'a+b'", "needs the endings 'b'"),
        ("ru.toml", "", "already"),
        ("my language.toml", "", "a language's code"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(tmp_path, name, text, says):
    (tmp_path / name).write_text(text)
    with pytest.raises(kozyr.KozyrError, match=says):
        kozyr.add_language(tmp_path / name)


def test_the_command_to_go_on_names_its_file(tmp_path):
    out = run(tmp_path, "-m", "kozyr", "play", "pisti", "--language", "uk.toml", "--save", "s")
    assert out.endswith("--resume s --language uk.toml\n")
