"""The games' declarations, the languages' files and the schema of the dicts, as TypeScript."""

import json
import re
import runpy
import sys
import tomllib
from importlib import import_module
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import Any

from tools.generate.declarations import Declarations, Game, keys_in_use
from tools.generate.options import POINTS_WORD, WORDS, Option, camel

# The tables of a language's file that hold the package's messages.
TABLES = """
    word title label event status option choice refusal typed rules conflict teams position place
    fault record tracker sight
"""
# Those of them whose keys are made from a declared name, and so cannot be checked by their type.
OPEN_TABLES = ("title", "label", "event", "status", "option", "choice", "refusal", "conflict", "fault")
# What stands before each in kozyr.h.
HEADER_NUMBERS = {"NONE": "KOZYR_NONE = ", "POSITION_BYTES": r"bytes\["}


def constant(name: str, value: object, kind: str = "") -> str:
    text = json.dumps(value, ensure_ascii=False)
    return f"export const {name}{kind and f': {kind}'} = {text};\n"


def option_entry(option: Option) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": option.name, "default": option.default}
    if option.is_points:
        return entry | {"type": "points", "word": POINTS_WORD}
    entry["word"] = option.c_word
    if option.is_switch:
        return entry | {"type": "bool", "onlyIf": option.only_if}
    if option.choices:
        return entry | {"type": "choice", "choices": option.choices, "orSuit": option.or_suit}
    least, most = [*option.limits, None][:2]
    limits = {"min": least, "max": most, "step": option.step}
    return entry | {"type": "int", "orNone": option.none_as is not None} | limits


def option_type(option: Option) -> str:
    if option.is_points:
        return "Readonly<Record<string, number>>"
    if option.choices:
        return " | ".join(map(json.dumps, option.choices))
    return "boolean" if option.is_switch else "number" + " | null" * (option.none_as is not None)


def game_module(game: Game) -> str:
    declared = {
        "name": game.name,
        "number": game.number,
        "options": [option_entry(option) for option in game.options],
        "presets": game.presets,
        "moveKinds": list(game.move_kinds),
    }
    fields = "".join(
        f"  /** {o.help} */\n  {camel(o.name)}: {option_type(o)};\n" for o in game.options
    )
    interface = f"export interface {game.struct}Options {{\n{fields}}}\n"
    return interface + constant(game.kind, declared, "Declaration")


def declarations_module(root: Path) -> str:
    declared = Declarations(root / "cython" / "kozyr" / "games")
    text = 'import type { Declaration } from "../engine/options.js";\n'
    text += constant("VERSION", runpy.run_path(f"{root}/src/kozyr/_version.py")["__version__"])
    text += constant("RULES_WORDS", WORDS)
    header = (root / "src" / "kozyr" / "include" / "kozyr.h").read_text("utf-8")
    for name, before in HEADER_NUMBERS.items():
        text += constant(name, int(re.findall(rf"{before}(\d+)", header)[0]))
    keys = [name.rstrip("_") for name in keys_in_use(root / "cython" / "kozyr", declared)]
    text += constant("KEYS", keys, "readonly string[]")
    for table in "refusals", "conflicts", "faults":
        by_number = {number: name for name, number in getattr(declared, table).items()}
        text += constant(table.upper(), by_number, "Record<number, string>")
    return text + "".join(map(game_module, declared.games))


def flattened(table: dict[str, Any], prefix: str = "") -> dict[str, str]:
    found: dict[str, str] = {}
    for key, value in table.items():
        nested = isinstance(value, dict)
        found |= flattened(value, f"{prefix}{key}.") if nested else {prefix + key: value}
    return found


def language_entry(tables: dict[str, Any]) -> dict[str, Any]:
    cards = tables["cards"]
    return {
        "plurals": tables["grammar"]["plurals"],
        **{camel(name): cards[name].split() for name in ("corners", "suits", "ranks", "of_suits")},
        "games": {title: entry.split(", ") for title, entry in tables["read"]["games"].items()},
        "messages": flattened({name: tables[name] for name in TABLES.split()}),
    }


def card_spellings(root: Path) -> str:
    """All that Python reads as a card from a short rank and a suit's letter or sign.

    Each rank's text has patterns by suit, with # for it. Unlike the spellings, they compress well.
    """
    sys.modules["kozyr"] = package = ModuleType("kozyr")  # Its own __init__ needs the extensions.
    package.__path__ = [str(root / "src" / "kozyr")]
    words = import_module("kozyr._base.card_words")
    ranks = words.ranks_in(None)
    short = [rank for rank in ranks if len(rank) == 1 or rank.isdigit()]
    signs = [suit for suit in words.SUITS if len(suit) == 1]
    spellings: dict[str, Any] = {rank: (ranks[rank], [[], [], [], []]) for rank in sorted(short)}
    for rank, suit in product(short, signs):
        for pattern in f"#{suit}", f"{suit}#":
            if list(words.run_together(pattern.replace("#", rank), ranks)) == [(rank, suit)]:
                spellings[rank][1][words.SUITS[suit]].append(pattern)
    glyphs = constant("GLYPHS", "".join(map(words.glyph_of, range(52))))
    return glyphs + constant("SPELLINGS", spellings, "Record<string, [number, string[][]]>")


def languages_module(root: Path) -> str:
    files = sorted((root / "src" / "kozyr" / "_language").glob("*.toml"))
    languages = {f.stem: language_entry(tomllib.loads(f.read_text("utf-8"))) for f in files}
    captions = runpy.run_path(f"{root}/src/kozyr/_language/captions.py")
    patterns = "".join(constant(name, captions[name]) for name in ("UNPRINTABLE", "UNCLEAR"))
    patterns += card_spellings(root)
    scripts = (path for path in (root / "js" / "src").rglob("*.ts") if "generated" not in path.parts)
    sources = *scripts, root / "cython" / "kozyr" / "base" / "io" / "keys.pxd"
    words = set(re.findall(r"\w+", " ".join(path.read_text("utf-8") for path in sources)))

    def is_said(key: str) -> bool:
        """Messages that neither JavaScript nor the core names are Python's alone."""
        return key.startswith(OPEN_TABLES) or key.rpartition(".")[2] in words

    keys = [key for key in languages["en"]["messages"] if key.split(".")[0] not in OPEN_TABLES]
    kinds = [*map(json.dumps, keys), *(f"`{table}.${{string}}`" for table in OPEN_TABLES)]
    # Each language lists its texts in the order of one list of keys, which saves 3 KB.
    order = [key for key in languages["en"]["messages"] if is_said(key)]
    for language in languages.values():
        language["messages"] = [language["messages"][key] for key in order]
    patterns += constant("MESSAGE_KEYS", order, "string[]")
    return (
        'import type { Language } from "../base/wording.js";\n'
        f"export type MessageKey = {' | '.join(kinds)};\n"
    ) + patterns + constant("LANGUAGES", languages, "Record<string, Language>")


def type_of(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2].lstrip("_"))
    if "anyOf" in schema:
        return " | ".join(map(type_of, schema["anyOf"]))
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        return f"Array<{type_of(schema['items'])}>"
    if "properties" in schema:
        fields = (
            f"  {name}{'?' * (name not in schema['required'])}: {type_of(field)};\n"
            for name, field in schema["properties"].items()
        )
        return f"{{\n{''.join(fields)}}}"
    if schema["type"] == "object":
        return f"Record<string, {type_of(schema['additionalProperties'])}>"
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return " | ".join("number" if kind == "integer" else kind for kind in kinds)


def dicts_module(root: Path) -> str:
    schemas = json.loads((root / "docs" / "schema.json").read_text("utf-8"))["$defs"]
    types = (f"export type {name.lstrip('_')} = {type_of(s)};\n" for name, s in schemas.items())
    views = (schema["properties"] for name, schema in schemas.items() if re.fullmatch(".+ViewDict", name))
    keys = {view["game"]["const"]: list(view) for view in views}
    return "".join(types) + constant("VIEW_KEYS", keys, "Record<string, string[]>")


def declared_modules(root: Path) -> dict[str, str]:
    return {
        "declared": declarations_module(root),
        "languages": languages_module(root),
        "dicts": dicts_module(root),
    }
