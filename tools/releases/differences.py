"""Where two builds' observations differ."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

NOTHING = "(nothing)"
SHOWN = 150


class Difference(NamedTuple):
    where: str
    old: Any
    new: Any
    harmless: bool = False  # A dict has gained a key, or has its keys in another order.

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
        if list(old) != list(new):
            yield Difference(f"{where}, keys", list(old), list(new), harmless=True)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(f"{where}[{index}]", *pair)
    elif repr(old) != repr(new):  # Unlike ==, this tells 1 from 1.0 and True.
        yield Difference(where, old, new)


def first_difference(old: list[list[Any]], new: list[list[Any]]) -> Difference | None:
    """Between two lists of places and values. A harmless one hides no other."""
    harmless = None
    for (where, value), (new_where, new_value) in zip_longest(old, new, fillvalue=[NOTHING] * 2):
        if where != new_where:
            return Difference("the next thing seen", where, new_where)
        if repr(value) != repr(new_value):
            for difference in differences(where, value, new_value):
                if not difference.harmless:
                    return difference
                harmless = harmless or difference
    return harmless
