"""The public names and signatures are those in tests/data/public-api.txt.

A released line may gain an optional parameter, an enum member or a field in reserved room. It may
not otherwise change, or go.
"""

import re
from pathlib import Path

import pytest

import kozyr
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


def test_the_docs_name_all_of_it():
    docs = " ".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    words = set(re.findall(r"[\w-]+", docs))
    parts = "kozyr", "kozyr.bots", "kozyr.dicts", "commands", "kozyr.api"
    lines = [line for part in parts for line in PINNED[part]]
    names = {re.split(r"[. ]", line.partition("(")[0].partition(" is a ")[0])[-1] for line in lines}
    assert sorted(names - words) == []
