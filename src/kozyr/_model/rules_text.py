"""Reading rules from one line."""

from __future__ import annotations

from kozyr._base.arguments import bare, brief, expect, lower_case
from kozyr._base.errors import RulesError
from kozyr._base.value import public
from kozyr._language.phrases import listed, phrase
from kozyr._model.options import Points
from kozyr._model.registry import titles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._model.rules import Rules


MAX_RULES_TEXT = 10_000
_READ: dict[str, Rules] = {}  # Each position line and record starts with one of a few.


def _title_and_settings(words: list[str]) -> tuple[str, list[str]]:
    known = titles()
    if words[0] in known and all("=" in word for word in words[1:2]):
        return words[0], words[1:]
    from kozyr._model.game_names import leading_titles

    named, settings = leading_titles(words)
    if not named:
        raise RulesError(phrase("rules.unknown_game", text=brief(words[0]), known=tuple(known)))
    # A preset may come with its game's name: `perevodnoy durak`.
    presets = [title for title in named if title != known[title].name]
    if len(presets) > 1 or len({known[title] for title in named}) > 1:
        raise RulesError(phrase("rules.two_games", games=listed("and", *named)))
    return (presets or named)[0], settings


@public
def parse_rules(text: str) -> Rules:
    """Read a `text` such as `durak players=3 transfer=true`, as `str(rules)` writes it."""
    if type(text) is str and (rules := _READ.get(text)) is not None:
        return rules
    expect(text, str, "rules text", "a string")
    if len(_READ) >= 100:
        _READ.clear()
    rules = _READ[str(text)] = _read(text)
    return rules


def _read(text: str) -> Rules:
    if len(text) > MAX_RULES_TEXT:
        raise RulesError(phrase("typed.too_long", count=MAX_RULES_TEXT))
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
            options = tuple(kind._options)
            raise RulesError(
                phrase("rules.unknown_option", game=kind.name, text=brief(key), known=options)
            )
        if not equals:
            raise RulesError(phrase("rules.no_value", name=key))
        if key in values:
            raise RulesError(phrase("rules.twice", name=key))
        while isinstance(kind._options[key], Points) and settings and "=" not in settings[0]:
            written += f" {settings.pop(0)}"  # A card's name may have several words.
        values[key] = kind._options[key].read(key, written)
        check = kind._options[key].check
        if key in preset and check(key, preset[key]) != check(key, values[key]):
            raise RulesError(phrase("rules.contradicts", text=setting, game=name))
    return kind(**preset | values)
