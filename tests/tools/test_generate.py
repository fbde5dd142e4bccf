"""What follows from the games' declarations."""

import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kozyr

pytest.importorskip("Cython")

from tools.generate.declarations import DeclarationError, Declarations
from tools.generate.options import WORDS
from tools.generate.templates import generated_files

ROOT = Path(__file__).parents[2]
GAMES = Path("cython/kozyr/games")
FREE_WORD = WORDS - Declarations(ROOT / GAMES).reserved_words
NOVEL = f"\n[options.novel]\nhelp = 'New.'\ndefault = false\nc_word = {FREE_WORD}\nkey_bit = 63\n"


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.generate.declarations.WORDS", WORDS + 1)  # Room for NOVEL.
    shutil.copytree(ROOT / "cython", tmp_path / "cython")
    return tmp_path


def append(file, text):
    file.write_text(file.read_text("utf-8") + text, "utf-8")


def test_the_generated_files_are_up_to_date_and_say_what_they_are():
    files = generated_files(ROOT)
    assert [path for path, text in files.items() if path.read_text("utf-8") != text] == []
    assert all("Generated" in text.splitlines()[0] for text in files.values())


@pytest.mark.parametrize(
    ("option", "fault"),
    [
        (NOVEL.replace("key_bit = 63", ""), "needs a c_word, and a key_bit"),
        (NOVEL.replace("63", "4"), "transfer, bit 4 and novel, bit 4 both have 4"),
        (NOVEL.replace(str(FREE_WORD), "9"), "transfer and novel both have 9"),
        (NOVEL.replace(str(FREE_WORD), "60"), "the first free one"),
        (NOVEL.replace("false", "true"), "pass 0"),
        (NOVEL + 'known_to = ["bots"]', "known_to may list only"),
    ],
)
def test_a_careless_declaration_is_refused(tree, option, fault):
    append(tree / GAMES / "durak" / "game.toml", option)
    with pytest.raises(DeclarationError, match=fault):
        generated_files(tree)


def test_a_game_must_answer_every_question_that_has_no_safe_default(tree):
    (tree / GAMES / "pisti" / "knowledge.pxd").unlink()
    with pytest.raises(DeclarationError, match="pisti must define pisti_all_unseen"):
        generated_files(tree)


def test_generated_code_does_not_choose_between_two_functions_of_one_name(tree):
    namesake = "cdef inline void run_perft(int depth) noexcept nogil:\n    pass\n"
    (tree / "cython/kozyr/tracking/namesake.pxd").write_text(namesake)
    with pytest.raises(DeclarationError, match="both define run_perft"):
        generated_files(tree)


def test_specialised_code_steps_aside_for_an_option_that_it_does_not_know(tree, monkeypatch):
    for declaration in (tree / GAMES).glob("*/game.toml"):
        append(declaration, NOVEL)
    for path, text in generated_files(tree).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    shutil.copy(Path(__file__).with_name("unknown_option.pyx"), tree / "cython")
    flags = f"-O0 -w -I{tree}/src/kozyr/include"
    build = [sys.executable, "-m", "Cython.Build.Cythonize", "-qi", "unknown_option.pyx"]
    subprocess.run(build, cwd=tree / "cython", env=os.environ | {"CFLAGS": flags}, check=True)
    monkeypatch.syspath_prepend(tree / "cython")
    probe = importlib.import_module("unknown_option")

    for rules in kozyr.PistiRules, kozyr.DurakRules, kozyr.DostKazigiRules:
        assert probe.specialised_for(rules._number, False) == (True, True)
        assert probe.specialised_for(rules._number, True) == (False, False)
    for novel in False, True:
        deals = [probe.durak_leads(kozyr.DurakRules._number, novel, seed) for seed in range(50)]
        assert all(tried == legal for legal, tried, _ in deals) == novel
        assert all(greedy == legal[0] for legal, _, greedy in deals) == novel
