"""Small frozen records. `dataclasses` would take longer to import than all of kozyr."""

from __future__ import annotations

from itertools import zip_longest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn, TypeVar

    Defined = TypeVar("Defined")


def public(defined: Defined) -> Defined:
    """Make pickles and tracebacks name `kozyr`, so that private modules stay free to move."""
    defined.__module__ = "kozyr"
    return defined


class Frozen:
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is frozen: {name!r} cannot be set")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is frozen: {name!r} cannot be deleted")


class Value(Frozen):
    """A result whose fields are its annotations, in the order in which pickles hold them.

    A field that an older pickle lacks is None.
    """

    _fields: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        cls._fields = cls._fields or tuple(cls.__annotations__)

    def __init__(self, *values: object) -> None:
        if hasattr(self, self._fields[0]):
            raise AttributeError(f"{type(self).__name__} is frozen")
        for name, value in zip_longest(self._fields, values):
            object.__setattr__(self, name, value)

    def _values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in self._fields)

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._values() == other._values()

    def __hash__(self) -> int:
        return hash(tuple(v for v in self._values() if not isinstance(v, (list, dict))))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({fields})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values()


class Named(int):
    """An integer that stands for something with a name, which is what it prints as.

    It is always true, so that `if card:` does not lose the two of clubs.
    """

    __slots__ = ()

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __format__(self, spec: str) -> str:
        numeric = spec.endswith(tuple("bcdoxXn"))
        return format(int(self) if numeric else str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),)
