"""Builds the manual from an installed kozyr: sphinx-build -W docs build/manual"""

import os
import re
import sys
from argparse import _SubParsersAction
from pathlib import Path

from sphinx.application import Sphinx

import kozyr
from kozyr._cli import build_parser

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tools.js_reference import javascript_reference  # noqa: E402

project, release, html_theme = "kozyr", kozyr.__version__, "furo"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_heading_anchors = 3
default_role = "code"  # Docstrings put code between single backticks.
napoleon_use_ivar = True
autoclass_content = "both"
autodoc_member_order = "bysource"
autodoc_typehints = "description"
autodoc_typehints_description_target = "documented"
autodoc_mock_imports = ["gymnasium", "numpy", "pettingzoo", "pyspiel"]
autodoc_default_options = {"members": True, "inherited-members": True}
os.environ["COLUMNS"] = "90"  # For the commands' help.

# Pages that live elsewhere in the repository, where people look for them.
ELSEWHERE = {"topics/javascript": "js/README.md", "changelog": "CHANGELOG.md"}


def command_options() -> str:
    (commands,) = (each for each in build_parser()._actions if isinstance(each, _SubParsersAction))
    return "".join(
        f"\n## {name}\n\n```text\n{parser.format_help()}```\n"
        for name, parser in commands.choices.items()
    )


def complete_page(app: Sphinx, name: str, source: list[str]) -> None:
    title = source[0].partition("\n")[0]
    if name in ELSEWHERE:
        text = (ROOT / ELSEWHERE[name]).read_text("utf-8")
        source[0] = re.sub(r"\]\((\.\./)?docs/", "](/", text)
    elif name == "reference/command-options":
        source[0] = f"{title}\n{command_options()}"
    elif name == "reference/javascript-api":
        source[0] = f"{title}\n{javascript_reference(ROOT)}"
    for page, path in ELSEWHERE.items():
        source[0] = re.sub(rf"\]\((\.\./)+{path}", f"](/{page}.md", source[0])


def is_left_out(app: Sphinx, what: str, name: str, member: object, skip: bool, _: object) -> bool:
    """A member stands under the first public class that has it, and Python's own stand nowhere."""
    page = app.env.current_document
    kind = getattr(sys.modules[page.autodoc_module], page.autodoc_class, object)
    return skip or any(
        getattr(getattr(base, name, None), "__doc__", ...) == member.__doc__
        for base in kind.__mro__[1:]
        if hasattr(base, name) and not base.__module__.startswith(("kozyr._", "kozyr.adapters._"))
    )


def setup(app: Sphinx) -> None:
    app.connect("source-read", complete_page)
    app.connect("autodoc-skip-member", is_left_out)
