"""Each language's file has every message, in a form that can be filled in."""

import re
from pathlib import Path

import pytest

from kozyr._base import verdicts
from kozyr._language.language import LANGUAGES, language_coded
from kozyr._language.wording import SEAT_FIELDS, Wording
from kozyr._model.registry import games
from support import run_python

ROOT = Path(__file__).parents[2]
NOT_MESSAGES = "grammar", "endings", "cards", "read"


def flat(table, prefix=""):
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def messages(code):
    entries = flat(language_coded(code).tables)
    return {key: text for key, text in entries if key.partition(".")[0] not in NOT_MESSAGES}


def fields(text):
    return re.findall(r"\{(\w+)(?::([^}]*))?\}", text)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_has_every_message_with_the_same_fields(code):
    def outline(code):
        return {key: {name for name, _ in fields(text)} for key, text in messages(code).items()}

    assert outline(code) == outline("en")


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_reads_every_verb_and_command(code):
    def names(code):
        return {key for key, _ in flat(language_coded(code).read) if not key.startswith("games.")}

    assert names(code) == names("en")


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_choice_has_every_form(code):
    plurals = len(language_coded(code).tables["grammar"]["plurals"]) + 1
    for key, text in messages(code).items():
        assert not re.search("[{}]", re.sub(r"\{\w+(:[^{}]*)?\}", "", text)), key
        for name, forms in fields(text):
            wanted = 2 if name in (*SEAT_FIELDS, "trump") else 3 if name == "seats" else plurals
            assert not forms or len(forms.split("|")) == wanted, key


def test_every_message_that_the_code_asks_for_exists():
    known = messages("en")
    tables = "|".join({key.partition(".")[0] for key in known})
    sources = [*(ROOT / "src").rglob("*.py"), *(ROOT / "cython").rglob("*.pxi")]
    code = "".join(path.read_text("utf-8") for path in sources)
    asked = set(re.findall(rf'"((?:{tables})\.\w+)"', code))
    core = "".join(path.read_text("utf-8") for path in (ROOT / "cython").rglob("*.pxd"))
    told = re.findall(rf"Key\.({tables}), Key\.(\w+)(?:\)| if .* else Key\.(\w+))", core)
    asked |= {f"{table}.{name}" for table, *names in told for name in names if name}
    assert len(asked) > 150
    asked |= {f"refusal.{name}" for name in verdicts.REASONS.values()}
    asked |= {f"conflict.{name}" for name in verdicts.CONFLICTS.values()}
    asked |= {f"fault.{name}" for name in verdicts.FAULTS.values()}
    for name, rules in games().items():
        kinds = rules._move_type._kinds
        asked |= {f"{table}.{name}" for table in ("title", "examples", "help")}
        asked |= {f"{table}.{kind}" for table in ("label", "event") for kind in kinds}
    assert asked - known.keys() == set()


def test_russian_plurals():
    said = [Wording("ru").say("caption.points", count=n) for n in (0, 1, 2, 5, 11, 12, 21, 112)]
    assert " ".join(said) == "0 очков 1 очко 2 очка 5 очков 11 очков 12 очков 21 очко 112 очков"


def test_a_language_is_loaded_only_when_it_is_needed():
    program = """
import sys, kozyr
game = kozyr.Durak(seed=1)
game.push(game.parse_move(str(game.legal_moves()[0])))
print("tomllib" in sys.modules)
game.to_str()
print(sys.modules["kozyr._language.language"].language_coded.cache_info().currsize)
"""
    assert run_python("-c", program).split() == ["False", "1"]
