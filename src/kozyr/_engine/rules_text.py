"""Reading rules from one line."""

from __future__ import annotations

from kozyr._base.arguments import brief, expect, lower_case
from kozyr._base.errors import RulesError
from kozyr._base.value import public
from kozyr._engine.registry import titles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._engine.rules import Rules


MAX_RULES_TEXT = 10_000
_PLAIN_LETTERS = str.maketrans("şğı_", "sgi-", "\u0307")


@public
def parse_rules(text: str) -> Rules:
    """Read a line such as `durak players=3 transfer=true`, as `str(rules)` writes it."""
    expect(text, str, "rules text", "a string")
    if len(text) > MAX_RULES_TEXT:
        raise RulesError(f"rules text may have at most {MAX_RULES_TEXT} characters")
    for mark in "=,:":
        text = mark.join(part.strip() for part in text.split(mark))
    title, *settings = text.split() or [""]
    name = title.lower().translate(_PLAIN_LETTERS)
    if name not in (known := titles()):
        raise RulesError(f"unknown game {brief(title)}: choose from {', '.join(known)}")
    kind = known[name]
    preset = kind._presets.get(name, {})
    values: dict[str, Any] = {}
    for setting in settings:
        key, equals, written = setting.partition("=")
        key = lower_case(key).replace("-", "_")
        if key not in kind._options:
            options = ", ".join(kind._options)
            raise RulesError(f"{kind.name} has no option {brief(key)}: it has {options}")
        if not equals:
            raise RulesError(f"{key} needs a value, as in {key}=...")
        if key in values:
            raise RulesError(f"{key} is given twice")
        values[key] = kind._options[key].read(key, written)
        if preset.get(key, values[key]) != values[key]:
            raise RulesError(f"{setting} contradicts {name}")
    return kind(**preset | values)
