"""kozyr's values as JSON data, read through their public members alone."""

from array import array
from collections.abc import Mapping
from typing import Any

import kozyr

SCALARS = (type(None), bool, int, float, str)


def members(thing: object) -> dict[str, Any]:
    found = {name: getattr(thing, name) for name in dir(thing) if not name.startswith("_")}
    return {name: value for name, value in found.items() if not callable(value)}


def plain(value: Any) -> Any:
    """Only a dict with names for keys stays one, since a later release may add to those."""
    if type(value) in SCALARS:
        return value
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if type(value) is dict and all(type(key) is str for key in value):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Mapping):
        return plain(list(value.items()))
    if isinstance(value, int | kozyr.CardSet):
        return repr(value)
    if isinstance(value, kozyr.Rules):
        return str(value)
    if isinstance(value, slice):
        return [value.start, value.stop]
    if isinstance(value, array) or type(value).__module__ == "numpy":
        return value.tolist()
    return {"class": type(value).__name__, **plain(members(value))}


def sparse(numbers: Any) -> str:
    """Features and masks are mostly zeros."""
    listed = numbers.tolist()
    return f"{len(listed)} long: " + " ".join(f"{i}={x}" for i, x in enumerate(listed) if x)
