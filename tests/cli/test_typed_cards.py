"""What a terminal prints is not typed back as another card."""

import os
import subprocess
import sys

import pytest

import kozyr
from kozyr._cli.move_menu import read_move

VIEW = kozyr.Durak.from_position(["Ts As Th", "6c 7c 8c"], "d").view(0)


def test_a_russian_code_page_gets_russian_suits(tmp_path):
    (tmp_path / "game").write_text(
        "kozyr game 1\nposition: durak; hands Ts As / 6c 7c; trump d\nmoves: As"
    )
    words = ["-m", "kozyr", "replay", tmp_path / "game", "--positions", "--language", "ru-RU"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1251"}
    printed = subprocess.check_output([sys.executable, *words], env=environment).decode("cp1251")
    assert "10п Тп" in printed
    assert [str(read_move(VIEW, typed, "ru")) for typed in ("10п", "Тп")] == ["Ts", "As"]


@pytest.mark.parametrize("typed", ["Ts", "t♠", "Tп", "T s"])
def test_a_latin_t_is_refused_where_it_could_be_the_ace_on_the_screen(typed):
    with pytest.raises(kozyr.NotationError, match="ambiguous"):
        read_move(VIEW, typed, "ru")


def test_a_latin_t_is_otherwise_a_ten():
    assert (str(read_move(VIEW, "Th", "ru")), str(read_move(VIEW, "Ts", "tr"))) == ("Th", "Ts")


def test_on_is_a_ten_or_names_a_target():
    game = kozyr.from_text("durak free_order=true; hands 8s / Th Jh; trump d; table 6h 6s")
    for typed in "kupa on", "kupa on on kupa 6", "\u200eBEAT 10♥ on 6♥.":
        assert str(read_move(game.view(1), typed)) == "beat:Th/6h"
