"""The JavaScript package's reference, as Markdown, from its declarations and their comments."""

import re
from collections.abc import Iterator
from pathlib import Path

from tools.generate.declarations import Declarations
from tools.generate.options import camel

COMMENT = r"(?:/\*\*((?:(?!\*/).)*)\*/\s*)?"
# Biome indents all of a declaration but its first line and its closing brackets.
DECLARATION = re.compile(
    rf"^{COMMENT}export (?:abstract )?(class|function|interface|type) (\w+)(.*?)(?=\n+[^\s}})]|\Z)",
    re.MULTILINE | re.DOTALL,
)
MEMBER = re.compile(rf"^  {COMMENT}([#\w].*?)(?: {{|;)$", re.MULTILINE | re.DOTALL)
# It is not exported, but games and views have its members.
BASE = ("State", "./engine/state")


def public_members(body: str) -> Iterator[str]:
    for comment, signature in MEMBER.findall(body):
        if "@internal" not in comment and not re.match(r"(\w+ )*[#_]|override", signature):
            yield f"  /**{comment}*/\n" * bool(comment) + f"  {signature};\n"


def entry(comment: str, kind: str, name: str, rest: str) -> str:
    head, _, body = rest.partition(" {\n")
    if kind == "class":
        parent = re.search(r"withFacts<.*?(Game|View)>|rulesOf<(\w+)", head, re.DOTALL)
        head = f" extends {parent[1] or f'Rules<{parent[2]}>'}" if parent else head
        rest = f"{head} {{\n{''.join(public_members(body))}}}"
    elif kind == "function":
        rest = rest[: re.search(r"\)(: [^\n]*)? {\n", rest).end() - 3] + ";"
    prose = re.sub(r"\n \* ?", "\n", comment).strip()
    return f"\n### {name}\n\n{prose}\n\n```ts\n{kind} {name}{rest.rstrip()}\n```\n"


def javascript_reference(root: Path) -> str:
    source, text = root / "js" / "src", ""
    for title, module in ("kozyr", "index.ts"), ("kozyr/search", "search.ts"):
        text += f"\n## {title}\n"
        exports = re.findall(r'{([^}]*)} from "(.*)\.js"', (source / module).read_text("utf-8"))
        exports = [export for export in exports if "generated" not in export[1]]
        for names, path in exports + [BASE] * (module == "index.ts"):
            found = DECLARATION.findall((source / f"{path}.ts").read_text("utf-8"))
            text += "".join(entry(*each) for each in found if each[2] in re.findall(r"\w+", names))
    for game in Declarations(root / "cython" / "kozyr" / "games").games:
        text += f"\n## {game.struct}Options\n\n| Option | Meaning |\n|---|---|\n"
        for option in game.options:
            name = camel(option.name)
            text += f"| `{name}` | {option.help} |\n"
    return text
