"""Free tags: text that a game or a match carries into its record."""

from __future__ import annotations

from kozyr._base.arguments import brief, expect
from kozyr._base.errors import KozyrError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, Self

MAX_TAGS = 1000
MAX_TAG_NAME = 200
MAX_TAG_VALUE = 10_000


def _checked_text(text: str, what: str, longest: int) -> str:
    expect(text, str, what, "a string")
    plain = str.__str__(text)
    if len(plain) > longest:
        raise KozyrError(f"{what} may have at most {longest} characters, not {len(plain)}")
    return plain


class Tags(dict[str, str]):
    """A dict that takes only what a record can hold."""

    __slots__ = ()

    def update(self, other: Any = (), /, **more: str) -> None:
        new = {
            _checked_text(name, "a tag's name", MAX_TAG_NAME): _checked_text(
                value, f"the tag {brief(name)}", MAX_TAG_VALUE
            )
            for name, value in dict(other, **more).items()
        }
        if len(self) + sum(name not in self for name in new) > MAX_TAGS:
            raise KozyrError(f"a game or a match may have at most {MAX_TAGS} tags")
        super().update(new)

    def __setitem__(self, name: str, value: str) -> None:
        self.update({name: value})

    def setdefault(self, name: str, value: str = "", /) -> str:
        self[name] = value = self.get(name, value)
        return value

    def __ior__(self, other: Any) -> Self:  # type: ignore[override, misc]
        self.update(other)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)


def checked_tags(given: Mapping[str, str]) -> Tags:
    if not hasattr(given, "keys"):
        raise TypeError(f"tags must be a dict of strings, not {type(given).__name__}")
    tags = Tags()
    tags.update(given)
    return tags
