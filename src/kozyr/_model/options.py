"""The kinds of value that a rule option can have: how each is checked, written and read."""

from __future__ import annotations

from _collections_abc import Mapping  # Already loaded, unlike `collections`.
from itertools import islice

from kozyr._base.arguments import brief, expect, lower_case, number_in, read_number, whole_number
from kozyr._base.cards import CARDS, RANKS, SUIT_LETTERS, Rank, Suit
from kozyr._base.errors import NotationError, RulesError
from kozyr._language.phrases import phrase
from kozyr._model.point_keys import read_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from kozyr._language.wording import Wording

UNBOUNDED = 2**63 - 1
MAX_POINTS = 255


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

    def described(self, name: str, wording: Wording) -> dict[str, Any]:
        """Its type and its range, for a form."""
        raise NotImplementedError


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
            raise RulesError(phrase("rules.not_switch", name=name, value=brief(text)))
        return text.lower() == "true"

    def described(self, name: str, wording: Wording) -> dict[str, Any]:
        return {"type": "bool"} | ({"default_if": dict(self.only_if)} if self.only_if else {})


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
            raise RulesError(
                phrase("rules.too_small", name=name, least=self.least, value=brief(value))
            )
        number = number_in(value, name, self.least, self.most, RulesError)
        if number % self.step:
            raise RulesError(phrase("rules.off_step", name=name, step=self.step, value=number))
        return number

    def read(self, name: str, text: str) -> Any:
        if self.or_none and text.lower() == "none":
            return None
        number = read_number(text)
        if number is None:
            raise RulesError(phrase("rules.not_number", name=name, value=brief(text)))
        return number

    def described(self, name: str, wording: Wording) -> dict[str, Any]:
        most = None if self.most == UNBOUNDED else self.most
        none = {"none_label": wording.say(f"choice.{name}.none")} if self.or_none else {}
        return {"type": "int", "min": self.least, "max": most, "step": self.step} | none


class Choice(Option):
    def __init__(self, choices: tuple[Any, ...], c_word: int | None = None) -> None:
        super().__init__(choices[0], c_word)
        self.choices = choices

    def in_c(self, value: Any) -> Any:
        return self.choices.index(value)

    def check(self, name: str, value: Any) -> Any:
        expect(value, str, name, "a string")
        if value not in self.choices:
            raise self._not_a_choice(name, value)
        return self.choices[self.choices.index(value)]

    def read(self, name: str, text: str) -> Any:
        word = lower_case(text).replace("-", "_").replace("ş", "s")
        return word if word in self.choices else lower_case(text)

    def _not_a_choice(self, name: str, value: object) -> RulesError:
        known = tuple(map(str, self.choices))
        return RulesError(phrase("rules.not_choice", name=name, known=known, value=brief(value)))

    def _label(self, name: str, choice: Any, wording: Wording) -> str:
        return wording.say(f"choice.{name}.{self.write(choice)}")

    def described(self, name: str, wording: Wording) -> dict[str, Any]:
        labels = [self._label(name, choice, wording) for choice in self.choices]
        return {"type": "choice", "choices": list(self.choices), "choice_labels": labels}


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
            raise self._not_a_choice(name, value) from None

    def read(self, name: str, text: str) -> Any:
        word = lower_case(text)
        return None if word == "none" and None in self.choices else self.check(name, word)

    def _label(self, name: str, choice: Any, wording: Wording) -> str:
        if choice in tuple(SUIT_LETTERS):
            return Suit(choice).name(wording.language)
        return super()._label(name, choice, wording)


class PointTable(dict[str, int]):
    """A read-only table of points, in its shortest form: by rank where a rank's cards agree.

    It is a dict because `json.dumps` takes no other mapping.
    """

    __slots__ = ("by_card",)
    by_card: tuple[int, ...]

    @classmethod
    def of(cls, by_card: tuple[int, ...]) -> PointTable:
        entries: dict[str, int] = {}
        for rank in RANKS:
            points = by_card[4 * rank : 4 * rank + 4]
            keys = [rank] if len(set(points)) == 1 else CARDS[4 * rank : 4 * rank + 4]
            entries |= {str(key): n for key, n in zip(keys, points, strict=False) if n}
        table = cls(entries)
        table.by_card = by_card
        return table

    def _refuse(self, *args: Any, **more: Any) -> NoReturn:
        raise TypeError("a table of points is read-only: change a dict() of it")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.by_card)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)


class Points(Option):
    """A table keyed by rank or by card. A card's entry overrides its rank's."""

    of_match = False

    def __init__(self, by_card_in_hex: str) -> None:
        super().__init__(PointTable.of(tuple(bytes.fromhex(by_card_in_hex))))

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
                raise RulesError(phrase("rules.key_twice", name=name, text=str(key)))
            table[key] = number_in(points, f"{name}[{str(key)!r}]", 0, MAX_POINTS, RulesError)
        return PointTable.of(tuple(by_card.get(card, by_rank.get(card >> 2, 0)) for card in CARDS))

    def read(self, name: str, text: str) -> Any:
        table: dict[str, int] = {}
        for entry in text.split(",") if text else ():
            key, _, written = entry.partition(":")
            points = read_number(written)
            if points is None:
                raise RulesError(phrase("rules.not_points", name=name, value=brief(text)))
            if key in table:
                raise RulesError(phrase("rules.key_twice", name=name, text=brief(key)))
            table[key] = points
        return table

    def write(self, value: Any) -> str:
        return ",".join(f"{key}:{points}" for key, points in value.items()) or "2:0"

    def described(self, name: str, wording: Wording) -> dict[str, Any]:
        return {"type": "points", "default": dict(self.default), "min": 0, "max": MAX_POINTS}
