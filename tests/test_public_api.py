"""The public names and signatures are those in tests/data/public-api.txt.

A released line may gain an optional parameter, an enum member or a field in reserved room. It may
not otherwise change, or go.
"""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

import kozyr
from kozyr._cli import build_parser
from public_api import ADAPTERS, MODULES, PARTS
from support import DATA

DOCS = Path(__file__).parent.parent / "docs"
PINNED = {
    part.splitlines()[0].strip("[]"): part.splitlines()[1:]
    for part in (DATA / "public-api.txt").read_text(encoding="utf-8").split("\n\n")
}


@pytest.mark.parametrize("part", PINNED)
def test_nothing_has_changed_unnoticed(part):
    if part.startswith("kozyr.adapters."):
        pytest.importorskip(ADAPTERS[part.rpartition(".")[2]])
    assert list(PARTS[part]()) == PINNED[part]


def test_every_other_module_is_private():
    package = Path(kozyr.__file__).parent
    paths = [path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py")]
    public = {".".join(p.parts) for p in paths if not any(n.startswith("_") for n in p.parts)}
    assert public == set(MODULES) - {"kozyr"}


def code_words(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", text))))


def name_in(line):
    return line.partition("(")[0].partition(" is a ")[0]


def test_every_python_member_is_explained():
    """By its own docstring or, for a field, by its class's."""
    unexplained = []
    for path in (name_in(line) for part in ("kozyr", "kozyr.bots") for line in PINNED[part]):
        owner, name = resolve_name(path.rpartition(".")[0]), path.rpartition(".")[2]
        member, of_class = getattr(owner, name, None), f"{owner.__doc__} {owner.__init__.__doc__}"
        has_own = member.__doc__ not in (None, type(member).__doc__)
        if not (has_own or name in code_words(of_class) or f" {name}: " in of_class):
            unexplained.append(path)
    # A capsule can have no docstring, and the bots' module explains their one attribute.
    assert {path.rpartition(".")[2] for path in unexplained} == {"C_API", "uses_history"}


@pytest.mark.parametrize(
    ("part", "page"), [("kozyr.dicts", "reference/dicts"), ("kozyr.api", "guides/embedding")]
)
def test_the_docs_show_every_name_as_code(part, page):
    names = {re.split(r"[. ]", name_in(line))[-1] for line in PINNED[part]}
    assert sorted(names - code_words((DOCS / f"{page}.md").read_text(encoding="utf-8"))) == []


def test_every_option_of_a_command_has_help():
    (commands,) = (each for each in build_parser()._actions if each.choices)
    actions = [(name, each) for name, own in commands.choices.items() for each in own._actions]
    assert [(name, each.dest) for name, each in actions if not each.help] == []
