"""Reading the games' declarations, and checking that they fit together."""

import keyword
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .options import FIRST_LATER_WORD, POINTS_WORD, WORDS, Option


class DeclarationError(Exception):
    pass


@dataclass(kw_only=True)
class Verdicts:
    refusals: dict[str, int] = field(default_factory=dict)
    conflicts: dict[str, int] = field(default_factory=dict)
    faults: dict[str, int] = field(default_factory=dict)


@dataclass(kw_only=True)
class Game(Verdicts):
    folder: str
    title: str
    struct: str
    prefix: str
    number: int
    options: list[Option]
    move_kinds: dict[str, int]
    weights: dict[str, dict[str, list[int]]]
    presets: dict[str, dict[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if any(list(table) != self.features for table in self.weights.values()):
            raise DeclarationError(f"{self.folder}'s tables of weights list different features")
        bits = [(f"{o.name}, bit {bit}", bit) for o in self.options for bit in o.key_bits]
        _distinct(f"{self.folder}'s key", bits)
        if any(bit > 63 for _, bit in bits):
            raise DeclarationError(f"{self.folder}'s key has only 64 bits for options")

    @property
    def name(self) -> str:
        return self.folder.replace("_", "-")

    @property
    def kind(self) -> str:
        return self.folder.upper()

    @property
    def rules_struct(self) -> str:
        return f"{self.struct}Rules"

    @property
    def deal_options(self) -> list[Option]:
        """Those that a position holds, the widest first, so that the struct has no holes."""
        widths = ["PointTable", "uint16_t", "uint8_t"]
        found = (option for option in self.options if not option.of_match)
        return sorted(found, key=lambda option: widths.index(option.core_type))

    @property
    def match_options(self) -> list[Option]:
        return [option for option in self.options if option.of_match]

    @property
    def usual_options(self) -> list[Option]:
        """Those that are constants in the code for the usual rules."""
        fixed = (o for o in self.deal_options if o.fixed or "lanes" not in o.known_to)
        return [option for option in fixed if not option.is_points]

    def unknown_to(self, specialist: str) -> list[Option]:
        return [option for option in self.deal_options if specialist not in option.known_to]

    @property
    def features(self) -> list[str]:
        """What the weights weigh."""
        return list(dict.fromkeys(name for table in self.weights.values() for name in table))

    def flat_weights(self, table: dict[str, list[int]]) -> list[int]:
        """As the core reads them: all the features of one stage, then of the next."""
        stages = zip(*(table[name] for name in self.features), strict=True)
        return [weight for stage in stages for weight in stage]


def _distinct(what: str, numbered: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The names in the order of their numbers."""
    names: dict[int, str] = {}
    for name, number in numbered:
        if names.setdefault(number, name) != name:
            raise DeclarationError(f"in {what}, {names[number]} and {name} both have {number}")
    found = {names[number]: number for number in sorted(names)}
    if len(found) != len(names):
        raise DeclarationError(f"in {what}, one name has two numbers")
    return found


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def read_game(folder: Path) -> Game:
    declared, options = _read(folder / "game.toml"), []
    for name, fields in declared.pop("options").items():
        try:
            options.append(Option(name, **fields))
        except (TypeError, ValueError) as error:
            raise DeclarationError(f"{folder.name}'s option {name}: {error}") from None
    weights = _read(folder / "ai" / "weights.toml")
    return Game(folder=folder.name, options=options, weights=weights, **declared)


class Declarations:
    """All the games, and the tables that they fill together."""

    def __init__(self, folder: Path) -> None:
        games = [read_game(path.parent) for path in folder.glob("*/game.toml")]
        self.games = sorted(games, key=lambda game: game.number)
        _distinct("the games", ((game.name, game.number) for game in games))
        parts = [Verdicts(**_read(folder / "common.toml")), *self.games]
        self.refusals = _distinct("refusals", (i for p in parts for i in p.refusals.items()))
        self.move_kinds = _distinct("move kinds", (i for g in games for i in g.move_kinds.items()))
        self.faults = _distinct("faults", (i for p in parts for i in p.faults.items()))
        self.conflicts = _distinct("conflicts", (i for p in parts for i in p.conflicts.items()))
        self.options = {o.name: o for game in self.games for o in game.options if o.c_word}
        self.owners: dict[str, list[str]] = {}
        for game in self.games:
            for option in game.options:
                self.owners.setdefault(option.name, []).append(game.struct)
        words = [(o.name, o.c_word) for game in games for o in game.options if o.c_word]
        self.c_words = _distinct("kozyr_rules", words)
        taken = list(self.c_words.values())
        room = [*range(1, POINTS_WORD), *range(FIRST_LATER_WORD, WORDS)]
        if taken != room[: len(taken)]:
            raise DeclarationError("a new option's c_word must be the first free one, if any is")
        self.reserved_words = len(room) - len(taken)


def keys_in_use(core: Path, declared: Declarations) -> list[str]:
    """The kinds of move, so that a kind is its own key, and then every `Key.name` in the core."""
    sources = [p for p in core.rglob("*.p*") if p.stem != "keys" or "io" not in p.parts]
    used = {name for p in sources for name in re.findall(r"\bKey\.(\w+)", p.read_text("utf-8"))}
    kinds = [name + "_" * keyword.iskeyword(name) for name in declared.move_kinds]
    return kinds + sorted(used.difference(kinds))
