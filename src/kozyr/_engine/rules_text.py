"""Reading rules from one line."""

from __future__ import annotations

from kozyr._base.arguments import bare, brief, expect, lower_case
from kozyr._base.errors import RulesError
from kozyr._base.value import public
from kozyr._engine.options import Points
from kozyr._engine.registry import titles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._engine.rules import Rules


MAX_RULES_TEXT = 10_000


def _title_and_settings(words: list[str]) -> tuple[str, list[str]]:
    known = titles()
    if words[0] in known and all("=" in word for word in words[1:2]):
        return words[0], words[1:]
    from kozyr._engine.game_names import leading_titles

    named, settings = leading_titles(words)
    if not named:
        raise RulesError(f"unknown game {brief(words[0])}: choose from {', '.join(known)}")
    # A preset may come with its game's name: `perevodnoy durak`.
    presets = [title for title in named if title != known[title].name]
    if len(presets) > 1 or len({known[title] for title in named}) > 1:
        raise RulesError(f"name one game, not {' and '.join(named)}")
    return (presets or named)[0], settings


@public
def parse_rules(text: str) -> Rules:
    """Read a line such as `durak players=3 transfer=true`, as `str(rules)` writes it."""
    expect(text, str, "rules text", "a string")
    if len(text) > MAX_RULES_TEXT:
        raise RulesError(f"rules text may have at most {MAX_RULES_TEXT} characters")
    text = bare(text)
    for mark in "=,:":
        text = mark.join(part.strip() for part in text.split(mark))
    name, settings = _title_and_settings(text.split() or [""])
    kind = titles()[name]
    preset = kind._presets.get(name, {})
    values: dict[str, Any] = {}
    while settings:
        setting = settings.pop(0)
        key, equals, written = setting.partition("=")
        key = lower_case(key).replace("-", "_")
        if key not in kind._options:
            options = ", ".join(kind._options)
            raise RulesError(f"{kind.name} has no option {brief(key)}: it has {options}")
        if not equals:
            raise RulesError(f"{key} needs a value, as in {key}=...")
        if key in values:
            raise RulesError(f"{key} is given twice")
        while isinstance(kind._options[key], Points) and settings and "=" not in settings[0]:
            written += f" {settings.pop(0)}"  # A card's name may have several words.
        values[key] = kind._options[key].read(key, written)
        check = kind._options[key].check
        if key in preset and check(key, preset[key]) != check(key, values[key]):
            raise RulesError(f"{setting} contradicts {name}")
    return kind(**preset | values)
