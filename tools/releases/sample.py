"""The frozen sample: a few cases, with a digest of each part that is promised across releases.

Run on a release, this prints its sample.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from typing import Any

from . import stored_parts
from .cases import Case, random_case
from .parts import ACROSS_RELEASES, observe

CASES = 13  # The last is the first with shown trumps.
# The adapters' pickles hold other libraries' internals, which would go stale in a file.
FROZEN_PARTS = [part for part in ACROSS_RELEASES if part != "reading adapters pickles"]
# The keys that the release's dicts had, by where the dicts lie.
KnownKeys = dict[str, list[str]]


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


def frozen() -> list[Any]:
    known: KnownKeys = {}
    lines = []
    for case in map(random_case, range(CASES)):
        case.stored = stored_parts.written(case)
        digests = {part: digest(part, case, known, learning=True) for part in FROZEN_PARTS}
        lines.append([vars(case), digests])
    return [known, *lines]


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
    for line in frozen():
        print(json.dumps(line, separators=(",", ":")))
