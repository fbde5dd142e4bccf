"""The examples in the docs run, their links lead somewhere, and the reference is whole."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import kozyr

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "js" / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BY_NAME = {page.stem: page for page in PAGES}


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
    page = text_of(BY_NAME[name])
    assert [o for o in kozyr.parse_rules(name).options() if f"| `{o}` |" not in page] == []


PROGRAM = re.compile(r"```python\n(# (\w+\.py)\n.*?)```\n(?:(?!```).)*```text\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize("name", ["tutorial", "front-ends", "solvers", "learning", "perft"])
def test_a_guides_program_prints_what_the_page_says(name, tmp_path):
    program, file, expected = PROGRAM.search(text_of(BY_NAME[name])).groups()
    (tmp_path / file).write_text(program, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", file]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


def test_the_reference_has_every_public_name():
    listed = re.findall(r"(?m)^\.\. [\w:]+:: kozyr\.(\S+)$", text_of(BY_NAME["api"]))
    public = [*kozyr.__all__, *(f"bots.{name}" for name in kozyr.bots.__all__)]
    assert sorted(name for name in listed if not name.startswith("adapters.")) == sorted(public)


def test_the_table_of_reasons_has_every_one():
    from kozyr._language.language import language_coded

    table = text_of(BY_NAME["errors"]).split("| Where | Reasons |")[1].split("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", table)) == set(language_coded("en").tables["refusal"])


def public_callables():
    """Each one's name, itself, and the docstrings that may explain its arguments."""
    for module in kozyr, kozyr.bots:
        for name in module.__all__:
            thing = getattr(module, name)
            if inspect.isfunction(thing):
                yield name, thing, thing.__doc__
            elif inspect.isclass(thing):
                bases = [base for base in thing.__mro__ if base.__module__.startswith("kozyr")]
                docs = [base.__doc__ for base in bases] + [thing.__init__.__doc__]
                yield name, thing, " ".join(filter(None, docs))
                for member in {key for base in bases for key in vars(base) if key[0] != "_"}:
                    if callable(method := getattr(thing, member)):
                        yield f"{name}.{member}", method, method.__doc__


def test_the_docstrings_explain_every_argument():
    unexplained = []
    for name, thing, doc in public_callables():
        try:
            parameters = inspect.signature(thing).parameters
        except ValueError:  # A class of the extension.
            continue
        unexplained += [
            (name, parameter)
            for parameter in set(parameters) - {"self", "args", "values"}
            if not re.search(rf"`{parameter}\b|(?m:^ +{parameter}: )", doc or "")
        ]
    assert unexplained == []
