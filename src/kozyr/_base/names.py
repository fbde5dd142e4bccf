"""The players' names."""

from __future__ import annotations

from kozyr._base.arguments import expect
from kozyr._base.errors import KozyrError
from kozyr._language.phrases import phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


MAX_NAME = 200


def checked_names(names: Iterable[str] | None, players: int | None) -> tuple[str, ...] | None:
    if names is None:
        return None
    expect(names, (list, tuple), "names", "a list with a name for each seat")
    found = tuple(names)
    if players not in (None, len(found)):
        raise KozyrError(f"names must have {players} entries, one for each seat, not {len(found)}")
    for name in found:
        expect(name, str, "a name", "a string")
        if len(name) > MAX_NAME:
            raise KozyrError(phrase("typed.long_name", count=MAX_NAME, found=len(name)))
    return found
