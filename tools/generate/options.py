"""One option of a game.toml, and how it is spelled in Python, in the core and in kozyr.h."""

import re
from dataclasses import dataclass, field
from typing import Any

RANKS, SUITS = "23456789TJQKA", "cdhs"
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
SPECIALISTS = ("lanes", "solver", "players", "networks")
# The 32-bit words of kozyr_rules: the game, the first options, the points, and later options.
POINTS_WORD, FIRST_LATER_WORD, WORDS = 21, 34, 48


@dataclass
class Option:
    name: str
    help: str
    default: Any = None
    range: list[int] | None = None
    step: int = 1
    choices: list[Any] | None = None
    or_suit: bool = False
    none_as: int | None = None
    only_if: dict[str, int] | None = None
    of_match: bool = False
    c_word: int | None = None
    key_bit: int | str | None = None
    known_to: list[str] = field(default_factory=list)
    fixed: bool = False

    def __post_init__(self) -> None:
        if self.or_suit:
            self.choices = [*(self.choices or [None]), *SUITS]
        if self.choices:
            self.default = self.choices[0]
        if not (self.of_match or self.is_points) and None in (self.c_word, self.key_bit):
            raise ValueError("it needs a c_word, and a key_bit, which may be 'none'")
        if not set(self.known_to) <= set(SPECIALISTS):
            raise ValueError(f"known_to may list only {', '.join(SPECIALISTS)}")
        if self.is_later and self.c_default != 0 and not (self.range and self.range[0] > 0):
            raise ValueError("programs that do not know it pass 0, which must be free for that")

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def is_points(self) -> bool:
        return isinstance(self.default, dict)

    @property
    def is_later(self) -> bool:
        """Whether it lies in the room that release 1.0 reserved."""
        return (self.c_word or 0) >= FIRST_LATER_WORD

    @property
    def limits(self) -> list[int]:
        return self.range or [0, len(self.choices or (False, True)) - 1]

    @property
    def by_card(self) -> list[int]:
        table = self.default
        return [table.get(rank + suit, table.get(rank, 0)) for rank in RANKS for suit in SUITS]

    @property
    def cards_by_points(self) -> dict[int, int]:
        worths = sorted(set(self.by_card) - {0})
        return {n: sum((p == n) << card for card, p in enumerate(self.by_card)) for n in worths}

    @property
    def enumerators(self) -> list[str]:
        return [f"{self.name}_{SUIT_NAMES.get(c, c)}".upper() for c in self.choices or ()]

    @property
    def core_type(self) -> str:
        if self.is_points:
            return "PointTable"
        return "uint8_t" if self.limits[1] < 256 else "uint16_t"

    @property
    def c_default(self) -> int | str:
        if self.choices:
            return 0
        return "KOZYR_NONE" if self.default is None else int(self.default)

    @property
    def core_default(self) -> int | str | None:
        return self.none_as if self.c_default == "KOZYR_NONE" else self.c_default

    @property
    def differences_from_default(self) -> list[str]:
        """Conditions in the core, of which one holds unless the option is at its default."""
        if not self.is_points:
            return [f"rules.{self.name} != {self.core_default}"]
        digits = [
            sum(cards for points, cards in self.cards_by_points.items() if points >> digit & 1)
            for digit in range(max(self.by_card).bit_length())
        ]
        return [
            f"digit_count(&rules.{self.name}) != {len(digits)}",
            *(f"rules.{self.name}.digits[{n}] != {cards:#x}ULL" for n, cards in enumerate(digits)),
        ]

    @property
    def key_bits(self) -> list[int]:
        if not isinstance(self.key_bit, int):
            return []
        return [self.key_bit + n for n in range(self.limits[1].bit_length())]

    @property
    def key_term(self) -> str:
        """A later option adds nothing to a key while it is at its default."""
        value = f"rules.{self.name}"
        if self.is_later and self.core_default:
            value = f"({value} ^ {self.core_default})"
        return f"<uint64_t>{value} << {self.key_bit}"

    @property
    def annotation(self) -> str:
        if self.is_points:
            return "Mapping[str, int]"
        plain = "bool" if self.is_switch else "str" if self.choices else "int"
        return plain + " | None" * (self.none_as is not None or self.default is None)

    @property
    def parameter(self) -> str:
        if self.is_points or self.only_if:
            return f"{self.name}: {self.annotation} | None = None"
        return f"{self.name}: {self.annotation} = {self.default!r}"

    @property
    def python(self) -> str:
        """The call that makes it in kozyr._model.options."""
        if self.is_points:
            return f"Points({bytes(self.by_card).hex()!r})"
        if self.is_switch:
            call = f"Switch({self.default}" + f", only_if={self.only_if}" * bool(self.only_if)
        elif self.choices:
            call = f"{'SuitChoice' if self.or_suit else 'Choice'}({tuple(self.choices)}"
        else:
            call = f"Number({self.default}, {', '.join(map(str, self.limits))}"
        call += f", step={self.step}" * (self.step > 1)
        call += ", or_none=True" * (self.none_as is not None)
        return call + f", c_word={self.c_word}" * (not self.of_match) + ")"


def camel(name: str) -> str:
    """As JavaScript spells it."""
    return re.sub(r"_(.)", lambda letter: letter[1].upper(), name)
