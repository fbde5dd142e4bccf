"""Holding one build to what another saw. Each runs this in a process of its own.

`write GAMES` prints a line for each case with all that was seen, and `check` reads those lines.
`freeze` prints the tests' sample: a few cases, with a digest of each part.
"""

import hashlib
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from . import adapters, playing, stored
from .cases import Case, random_case
from .plain import plain

FROZEN_CASES = 13
# The adapters' pickles hold other libraries' internals, which would go stale in a file.
FROZEN_PARTS = {part.__name__.replace("_", " "): part for part in playing.PARTS + stored.PARTS}
PARTS = FROZEN_PARTS | {"reading adapters pickles": adapters.reading_adapters_pickles}
KnownKeys = dict[str, list[str]]  # The keys that the release's dicts had, by where the dicts lie.
NOTHING = "(nothing)"
SHOWN = 150


class Difference(NamedTuple):
    where: str
    old: Any
    new: Any

    def __str__(self) -> str:
        old, new = repr(self.old), repr(self.new)
        unequal = (index for index, (a, b) in enumerate(zip_longest(old, new)) if a != b)
        start = max(next(unequal, 0) - SHOWN // 3, 0)
        old, new = ("..." * bool(start) + text[start : start + SHOWN] for text in (old, new))
        return f"{self.where}\n  old: {old}\n  new: {new}"


def differences(where: str, old: Any, new: Any) -> Iterator[Difference]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(f"{where}[{key!r}]", old[key], new.get(key, NOTHING))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(f"{where}[{index}]", *pair)
    elif repr(old) != repr(new):  # Unlike ==, this tells 1 from 1.0 and True.
        yield Difference(where, old, new)


def first_difference(old: list[list[Any]], new: list[list[Any]]) -> Difference | None:
    """Between two lists of places and values. A dict may have gained keys."""
    for (where, value), (new_where, new_value) in zip_longest(old, new, fillvalue=[NOTHING] * 2):
        if where != new_where:
            return Difference("the next thing seen", where, new_where)
        if repr(value) != repr(new_value):
            for difference in differences(where, value, new_value):
                return difference
    return None


def observe(part: str, case: Case) -> list[list[Any]]:
    return [[where, plain(value)] for where, value in PARTS[part](case)]


def write(games: str) -> None:
    for case in map(random_case, range(int(games))):
        case.stored = stored.written(case) | adapters.written(case)
        print(json.dumps([vars(case), {part: observe(part, case) for part in PARTS}]))


def check() -> None:
    broken = set()
    for fields, parts in map(json.loads, sys.stdin):
        case = Case(**fields)
        for part in parts.keys() - broken:
            if difference := first_difference(parts[part], observe(part, case)):
                print(f"BROKEN {part}: `{case.line}`, seed {case.seed}, at {difference}")
                broken.add(part)
    sys.exit(bool(broken))


def with_keys(value: Any, place: str, kept: Callable[[str, dict[str, Any]], Iterable[str]]) -> Any:
    """The value, with only those keys in each of its dicts that `kept` gives."""
    if isinstance(value, list):
        return [with_keys(item, place, kept) for item in value]
    if not isinstance(value, dict):
        return value
    # Events and results of different kinds lie side by side, and each kind has its own keys.
    place += "".join(f":{value[key]}" for key in ("class", "type", "kind") if key in value)
    return {key: with_keys(value[key], f"{place}/{key}", kept) for key in kept(place, value)}


def digest(part: str, case: Case, known: KnownKeys, *, learning: bool = False) -> str:
    """It leaves out keys that the release did not have."""

    def kept(place: str, found: dict[str, Any]) -> list[str]:
        if learning:
            known[place] = sorted({*known.get(place, ()), *found})
        return [key for key in known.get(place, ()) if key in found]

    seen = with_keys(observe(part, case), f"{case.rules.name}/{part}", kept)
    return hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:12]


def freeze() -> None:
    known: KnownKeys = {}
    lines = []
    for case in map(random_case, range(FROZEN_CASES)):
        case.stored = stored.written(case)
        digests = {part: digest(part, case, known, learning=True) for part in FROZEN_PARTS}
        lines.append([vars(case), digests])
    for line in known, *lines:
        print(json.dumps(line, separators=(",", ":")))


def broken_parts(sample: str) -> list[str]:
    """Where the kozyr in use departs from a sample."""
    known, *lines = map(json.loads, sample.splitlines())
    return [
        f"{part}: `{fields['line']}`, seed {fields['seed']}"
        for fields, digests in lines
        for part, expected in digests.items()
        if digest(part, Case(**fields), known) != expected
    ]


if __name__ == "__main__":
    {"write": write, "check": check, "freeze": freeze}[sys.argv[1]](*sys.argv[2:])
