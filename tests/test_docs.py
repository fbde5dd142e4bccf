"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import kozyr

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "js" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in text_of(p)], ids=lambda p: p.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    for library in ("pyspiel", "pettingzoo", "gymnasium") if page.name == "adapters.md" else ():
        pytest.importorskip(library)
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"(?m)^```.*$", "", text_of(page))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted > outcome.failed == 0


def test_the_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name} links to {target}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)$", text_of(linked))
                anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in anchors, f"{page.name} links to #{anchor}"


@pytest.mark.parametrize("name", ["pisti", "durak", "dost-kazigi"])
def test_a_rules_page_lists_every_option(name):
    page = text_of(ROOT / "docs" / f"{name}.md")
    assert [o for o in kozyr.parse_rules(name).options() if f"| `{o}` |" not in page] == []


def test_the_reference_lists_every_public_name_and_reason():
    from kozyr._language.language import language_coded

    page = text_of(ROOT / "docs" / "api.md")
    names = [*kozyr.__all__, *kozyr.bots.__all__, *language_coded("en").tables["refusal"]]
    assert [name for name in names if not re.search(rf"`{name}\b", page)] == []
