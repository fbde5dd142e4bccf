"""The START of a command: files as people save them, and the moves made first."""

import argparse

import pytest

import kozyr
from kozyr._cli.start_argument import add_start_argument, given_start, start_of

LINE = "durak players=3; hands 9s Jc Kd / 9d Qd / 7c; trump h; stock 8c 6h; attacker 1"
GAME = kozyr.from_text(LINE)
RECORD = kozyr.dumps(GAME)


def start(*words):
    parser = argparse.ArgumentParser()
    add_start_argument(parser)
    return start_of(args := parser.parse_args(words), given_start(args))[0]


@pytest.fixture
def from_file(tmp_path):
    def from_file(content, *words, encoding="utf-8"):
        (tmp_path / "a;b").write_bytes(content.encode(encoding))
        return start(str(tmp_path / "a;b"), *words)

    return from_file


@pytest.mark.parametrize("content", [LINE, RECORD])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("title", ["Kozyr endgame puzzle", "Durak; no. 1", "Задача", "# hands; 2"])
def test_titles_and_encodings(from_file, content, encoding, title):
    assert from_file(f"{title}\r\n\r\n{content}\r\n", encoding=encoding) == GAME


@pytest.mark.parametrize(
    "content",
    [
        LINE.replace("; ", ";\n"),
        LINE.replace("; stock", ";  # and then\r  stock"),
        LINE.replace(" ", "\n"),
        LINE.upper().replace(" ", " \t\xa0"),
        LINE + "; out -; passed -;",
    ],
)
def test_no_part_of_an_untidy_position_is_lost(from_file, content):
    assert from_file(content) == GAME


def test_capitals_made_under_turkish_rules(from_file):
    line = "dost-kazigi players=2 came_from=giver; hands 2c / 3c; piles 4c / -; givers 1, -"
    capitals = "Kazık\n" + line.replace("i", "İ").upper()
    assert from_file(capitals, "--encoding", "cp1254", encoding="cp1254") == kozyr.from_text(line)


def test_the_dialect_covers_the_file_and_the_moves(from_file):
    game = from_file("durak; hands Ts 6c / Bs; trump h", "--dialect", "bdkt", "--moves", "Ts")
    assert (str(game.hand(1)), game.table) == ("Js", [(kozyr.Card("As"), None)])


def test_moves_are_read_as_in_a_record():
    game = start(LINE, "--moves", "1. nine of diamonds, take")
    assert [str(move) for _, move in game.history] == ["9d", "take"]
    with pytest.raises(kozyr.IllegalMoveError, match=r"^--moves, move 2 \('pass'\)"):
        start(LINE, "--moves", "9d pass")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it holds neither a record"),
        ("Durak\nfor three", "it holds neither a record"),
        (f"{LINE}\n{LINE}", "line 2: a second position"),
        (RECORD * 2, "line 5: a second record"),
        (f"Title\n{LINE}\ndealer 0", "line 2: in the clause 'attacker'"),
        (LINE.replace("durak", "dourak"), "line 1: unknown game 'dourak'"),
        ("Задача\n" + LINE, "line 1: .*cp1251"),
        ("title\n" * 101 + LINE, "line 101: .*at most 100 lines"),
    ],
    ids=range(8),
)
def test_errors_name_the_file_and_the_cause(from_file, content, message):
    with pytest.raises(kozyr.KozyrError, match=f"a;b: {message}"):
        from_file(content, encoding="cp1251")
