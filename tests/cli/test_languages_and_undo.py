"""The terminal in Russian and Turkish, and taking a move back."""

import re
from itertools import chain, cycle
from pathlib import Path

import pytest

import kozyr

PLAY = "play", "--seed", 3, "--level", "easy"


def latin_words(printed):
    return set(re.findall("[A-Za-z][A-Za-z-]+", printed))


@pytest.mark.parametrize("game", ["durak games=1", "pisti target=1", "dost-kazigi hands=1"])
def test_a_whole_match_in_russian(run, game):
    lines = chain(["помощь", "стол", "Счёт", "отмена", "ерунда", "99", "сохранить"], cycle(["1"]))
    status, out, err = run(*PLAY, game, "--language", "ru", typed=lambda _: next(lines))
    assert (status, err) == (0, "")
    assert latin_words(out) <= latin_words(f"{game} match txt Enter")
    assert "игрок 0 (вы)" in out


def test_a_saved_match_keeps_its_language_even_for_a_failure(run):
    _, out, _ = run(*PLAY, "pisti", "--language", "tr", typed=["yardım", "KAYDET maç.txt", "ÇIK"])
    assert "Kaydedildi: maç.txt" in out
    assert run("play", "--resume", "maç.txt")[::2] == (1, "kozyr: girdi bitti\n")


def test_advise_in_russian(run):
    deal = ["игрок 1", "6т 7т 8б 9п Дч Тч", "7ч", "я"]
    moves = ["помощь", "совет", "восьмёркой", "девяткой", "бью", "бью девяткой бубен", "бито", "Кб"]
    status, out, _ = run(
        "advise", "durak", "--language", "ru", "--iterations", 5, typed=[*deal, *moves, "выход"]
    )
    assert (status, latin_words(out)) == (0, {"durak"})
    assert out.count("назовите его карты полностью") == 2  # The rival's hand is not known.
    assert "игрок 1 бьёт 8♦ картой 9♦" in out
    assert "вы добираете К♦" in out


def test_solve_and_replay_in_russian(run):
    position = "durak; hands 9s Jc Qh / 9d 9h Qd; trump h"
    _, out, _ = run("solve", position, "--all-moves", "--language", "ru")
    assert (latin_words(out), "лучший ход: В♣" in out) == (set(), True)
    Path("game").write_text(f"kozyr game 1\nposition: {position}\nmoves: 9s take")
    _, out, _ = run("replay", "game", "--positions", "--language", "ru")
    assert (latin_words(out), "игрок 1 берёт" in out) == ({"durak"}, True)
    assert "нет такого файла" in run("replay", "none", "--language", "ru")[2]


@pytest.mark.parametrize("game", ["durak players=3", "pisti", "perevodnoy free_order=true"])
def test_undo_goes_back_to_the_players_last_choice(run, game):
    run(*PLAY, game, "--save", "one", typed=["1", "quit"])
    run(*PLAY, game, "--save", "three", typed=["1", "1", "1", "quit"])
    _, out, _ = run("play", "--resume", "three", typed=["undo", "undo", "quit"])
    assert out.count("Taken back: ") == 2
    assert Path("three").read_bytes() == Path("one").read_bytes()
    _, out, _ = run("play", "--resume", "one", typed=["undo", "undo", "quit"])
    assert (out.count("Taken back: "), out.count("nothing to undo")) == (1, 1)


def test_undo_reopens_a_deal_that_has_just_ended(run):
    moves = ["1"] * 24
    run(*PLAY, "pisti players=2", "--save", "match", typed=[*moves, "undo", "quit"])
    match = kozyr.loads(Path("match").read_bytes())
    assert (match.game.hand_sizes[0], match.game.turn, match.score_sheet()) == (1, 0, [])
