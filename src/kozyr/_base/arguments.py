"""Checks that many entry points make on their arguments."""

from __future__ import annotations

from operator import index

from kozyr._base.errors import KozyrError, NotationError
from kozyr._language.phrases import phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Marks of direction and of breaks, which come along with text that is pasted.
INVISIBLE = "\xad\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060"
INVISIBLE += "\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufeff"
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_BLANKS = f"{INVISIBLE} \t\r\n\xa0\u2009\u202f\u3000"
_WRAPPING = f"{_BLANKS}'\"`«»„“”‘’()[]"


def brief(value: object) -> str:
    """A value for an error message, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    text = repr(value[:61] if isinstance(value, str) else value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def whole_number(value: Any, name: str) -> int:
    """A plain int from any integer type. A bool is a slip, not a number."""
    if not isinstance(value, bool):
        try:
            return int.__int__(index(value))
        except TypeError:
            pass
    raise TypeError(f"{name} must be an integer, not {type(value).__name__}")


def number_in(
    value: object, name: str, least: int, most: int, error: type[KozyrError] = KozyrError
) -> int:
    number = whole_number(value, name)
    if not least <= number <= most:
        raise error(
            phrase("typed.out_of_range", name=name, least=least, most=most, value=brief(number))
        )
    return number


def expect(value: object, kind: type | tuple[type, ...], name: str, described: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {described}, not {type(value).__name__}")


def lower_case(word: str) -> str:
    """A keyword in lower case, even if it was changed under Turkish rules, which pair i with İ."""
    return word.replace("İ", "i").replace("ı", "i").lower()


def visible(text: str) -> str:
    return text if text.isascii() else text.translate(_WITHOUT_INVISIBLE)


def trimmed(text: str) -> str:
    """Without spaces or invisible marks at its ends."""
    return text.strip().strip(_BLANKS)


def bare(text: str) -> str:
    """Without invisible marks, quotes or brackets around it, or a closing full stop."""
    return visible(text).strip().lstrip(_WRAPPING).rstrip(f"{_WRAPPING}.!")


def initialise_once(instance: object) -> None:
    """A second `__init__` would change an object under the feet of whoever is using it."""
    if vars(instance).setdefault("_initialised", mark := object()) is not mark:
        raise KozyrError(f"a {type(instance).__name__} is initialised once: make a new one")


def read_number(text: str) -> int | None:
    """The value of plain ASCII digits, or None."""
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 20 else None


def written_number(text: str) -> int:
    number = read_number(text)
    if number is None:
        raise NotationError(phrase("typed.not_number", text=brief(text)))
    return number


def written_numbers(text: str) -> list[int]:
    """The numbers of a list, split by spaces or commas. A lone `-` is an empty list."""
    words = visible(text).replace(",", " ").split()
    return [] if text == "-" else [written_number(word) for word in words]


def positive_real(value: Any, name: str) -> float:
    if isinstance(value, (bool, str, bytes)) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not value > 0:
        raise KozyrError(f"{name} must be above 0, not {brief(value)}")
    return float(min(value, 1e18))
