"""The kinds of value that a rule option can have: how each is checked, written and read."""

from __future__ import annotations

from _collections_abc import Iterator, Mapping  # Already loaded, unlike `collections`.
from itertools import islice

from kozyr._base.arguments import brief, expect, lower_case, number_in, read_number, whole_number
from kozyr._base.cards import CARDS, RANKS, Rank, Suit
from kozyr._base.errors import NotationError, RulesError
from kozyr._engine.point_keys import read_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UNBOUNDED = 2**63 - 1


class Option:
    """`c_word` is its place in kozyr_rules. An option of matches alone has none."""

    only_if: Mapping[str, object] | None = None  # A switch is on by default only with these.

    def __init__(self, default: Any, c_word: int | None = None) -> None:
        self.default, self.c_word = default, c_word

    @property
    def of_match(self) -> bool:
        return self.c_word is None

    def default_among(self, options: Mapping[str, Any]) -> Any:
        return all(options[k] == v for k, v in (self.only_if or {}).items()) and self.default

    def given(self, name: str, options: Mapping[str, Any]) -> Any:
        """The checked value of a constructor's argument."""
        return self.check(name, options[name])

    def in_c(self, value: Any) -> Any:
        return value

    def check(self, name: str, value: Any) -> Any:
        """The value as the rules store it."""
        raise NotImplementedError

    def read(self, name: str, text: str) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value).lower()


class Switch(Option):
    def __init__(
        self, default: bool, only_if: Mapping[str, object] | None = None, c_word: int | None = None
    ) -> None:
        super().__init__(default, c_word)
        self.only_if = only_if

    def given(self, name: str, options: Mapping[str, Any]) -> Any:
        if self.only_if and options[name] is None:
            return self.default_among(options)
        return super().given(name, options)

    def check(self, name: str, value: Any) -> Any:
        expect(value, bool, name, "True or False")
        return value

    def read(self, name: str, text: str) -> Any:
        if text.lower() not in ("true", "false"):
            raise RulesError(f"{name} must be true or false, not {brief(text)}")
        return text.lower() == "true"


class Number(Option):
    def __init__(
        self,
        default: int | None,
        least: int,
        most: int = UNBOUNDED,
        *,
        step: int = 1,
        or_none: bool = False,
        c_word: int | None = None,
    ) -> None:
        super().__init__(default, c_word)
        self.least, self.most, self.step, self.or_none = least, most, step, or_none

    def check(self, name: str, value: Any) -> Any:
        if value is None and self.or_none:
            return None
        if self.most == UNBOUNDED and whole_number(value, name) < self.least:
            raise RulesError(f"{name} must be at least {self.least}, not {brief(value)}")
        number = number_in(value, name, self.least, self.most, RulesError)
        if number % self.step:
            raise RulesError(f"{name} must be a multiple of {self.step}, not {number}")
        return number

    def read(self, name: str, text: str) -> Any:
        if self.or_none and text.lower() == "none":
            return None
        number = read_number(text)
        if number is None:
            raise RulesError(f"{name} must be a whole number, not {brief(text)}")
        return number


class Choice(Option):
    def __init__(self, choices: tuple[Any, ...], c_word: int | None = None) -> None:
        super().__init__(choices[0], c_word)
        self.choices = choices

    def in_c(self, value: Any) -> Any:
        return self.choices.index(value)

    def check(self, name: str, value: Any) -> Any:
        expect(value, str, name, "a string")
        if value not in self.choices:
            raise RulesError(f"{name} must be one of {', '.join(self.choices)}, not {brief(value)}")
        return self.choices[self.choices.index(value)]

    def read(self, name: str, text: str) -> Any:
        return lower_case(text)


class SuitChoice(Choice):
    """A suit, kept as its letter; or a word, or None, if that is among the choices."""

    def check(self, name: str, value: Any) -> Any:
        if value is None and None in self.choices:
            return None
        expect(value, (str, Suit), name, "a suit or a string")
        if isinstance(value, str) and value in self.choices:
            return super().check(name, value)
        try:
            return str(Suit(value))
        except NotationError:
            choices = ", ".join(map(str, self.choices))
            raise RulesError(f"{name} must be one of {choices}, not {brief(value)}") from None

    def read(self, name: str, text: str) -> Any:
        word = lower_case(text)
        return None if word == "none" and None in self.choices else self.check(name, word)


class PointTable(Mapping[str, int]):
    """A read-only table of points, in its shortest form: by rank where a rank's cards agree."""

    __slots__ = ("_entries", "by_card")

    def __init__(self, by_card: tuple[int, ...]) -> None:
        self.by_card = by_card
        self._entries: dict[str, int] = {}
        for rank in RANKS:
            points = by_card[4 * rank : 4 * rank + 4]
            keys = [rank] if len(set(points)) == 1 else CARDS[4 * rank : 4 * rank + 4]
            self._entries |= {str(key): n for key, n in zip(keys, points, strict=False) if n}

    def __getitem__(self, key: str) -> int:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(self.by_card)

    def __repr__(self) -> str:
        return repr(self._entries)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._entries,)


class Points(Option):
    """A table keyed by rank or by card. A card's entry overrides its rank's."""

    of_match = False

    def __init__(self, by_card_in_hex: str) -> None:
        super().__init__(PointTable(tuple(bytes.fromhex(by_card_in_hex))))

    def given(self, name: str, options: Mapping[str, Any]) -> Any:
        return self.default if options[name] is None else super().given(name, options)

    def check(self, name: str, value: Any) -> Any:
        expect(value, Mapping, name, "a mapping of cards or ranks to points")
        by_rank: dict[int, int] = {}
        by_card: dict[int, int] = {}
        entries = list(islice(value.items(), len(CARDS) + len(RANKS) + 1))  # More must repeat.
        keys = read_keys(name, [written for written, _ in entries])
        for key, (_, points) in zip(keys, entries, strict=True):
            table = by_rank if isinstance(key, Rank) else by_card
            if key in table:
                raise RulesError(f"{name} lists {key} twice")
            table[key] = number_in(points, f"{name}[{str(key)!r}]", 0, 255, RulesError)
        return PointTable(tuple(by_card.get(card, by_rank.get(card >> 2, 0)) for card in CARDS))

    def read(self, name: str, text: str) -> Any:
        table: dict[str, int] = {}
        for entry in text.split(",") if text else ():
            key, _, written = entry.partition(":")
            points = read_number(written)
            if points is None:
                raise RulesError(f"{name} must be written like J:1,Td:3, not {brief(text)}")
            if key in table:
                raise RulesError(f"{name} lists {brief(key)} twice")
            table[key] = points
        return table

    def write(self, value: Any) -> str:
        return ",".join(f"{key}:{points}" for key, points in value.items()) or "2:0"
