"""Each game's rule options."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.arguments import expect
from kozyr._base.errors import KozyrError, RulesError
from kozyr._base.value import Frozen, public
from kozyr._language.phrases import phrase
from kozyr._model.options import Option, PointTable
from kozyr._model.registry import class_names
from kozyr._model.rules_text import parse_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

    from kozyr._model.game import Game
    from kozyr._model.moves import Move, MoveLike
    from kozyr._model.parts import Parts
    from kozyr.dicts import OptionDict


@public
class Rules(Frozen, _native.RulesCore):
    """A game's options, which are frozen, hashable and given by keyword.

    `str()` writes them on one line. All rules have the game's `name`, and the options `players` and
    `teams`.
    """

    __slots__ = ()
    # From the game's declaration.
    _title: ClassVar[str]
    _number: ClassVar[int]
    _options: ClassVar[dict[str, Option]]
    _presets: ClassVar[dict[str, dict[str, Any]]]
    # From `register`.
    _move_type: ClassVar[type[Move]]
    _game_type: ClassVar[type[Game]]
    _view_type: ClassVar[type]

    _parts: ClassVar[Parts]
    name: ClassVar[str]
    """The game's name, as a rules line starts with it."""
    players: int
    teams: bool
    _signed: ClassVar[tuple[str, ...]] = ()  # The options that the bench signature covers.
    _perft_in_bulk: ClassVar[bool] = True  # Whether `kozyr bench` may leave the last ply unplayed.

    def __init__(self) -> None:
        raise TypeError(f"make {class_names()}, or call parse_rules")

    def _store(self, values: dict[str, Any]) -> None:
        if self._line is not None:
            raise AttributeError(f"{type(self).__name__} is frozen")
        checked = {name: option.given(name, values) for name, option in self._options.items()}
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        written = (f"{k}={self._options[k].write(v)}" for k, v in self._changes().items())
        line = " ".join([self.name, *written])
        words = {o.c_word: o.in_c(checked[k]) for k, o in self._options.items() if o.c_word}
        if conflict := self._configure(self._move_type._table, line, words, self._points()):
            from kozyr._base.verdicts import CONFLICTS

            raise RulesError(phrase(f"conflict.{CONFLICTS[conflict]}", **self._conflict_details()))

    def _conflict_details(self) -> dict[str, Any]:
        return self.options() | {"tables": phrase("teams.four")}

    def _changes(self) -> dict[str, Any]:
        values = self.options()
        return {k: v for k, v in values.items() if v != self._options[k].default_among(values)}

    def _points(self) -> bytes:
        """What each card is worth, if the game has a table of points."""
        tables = (value for value in self.options().values() if isinstance(value, PointTable))
        return next((bytes(table.by_card) for table in tables), b"")

    def _most_points(self) -> int:
        """No side's score is higher. Few deals come near this bound, or the next."""
        return sum(self._points())

    def _most_moves(self) -> int:
        """No game is longer."""
        raise NotImplementedError

    def _match_options(self) -> list[int]:
        """As the core reads them."""
        return [o.in_c(getattr(self, k)) or 0 for k, o in self._options.items() if o.of_match]

    def options(self) -> dict[str, Any]:
        """Every option's value, by name."""
        return {name: getattr(self, name) for name in self._options}

    @classmethod
    def describe_options(cls, language: str = "en") -> list[OptionDict]:
        """Each option as a dict for a form, with its label in a `language`."""
        from kozyr._render.ink import Ink

        if not hasattr(cls, "_options"):
            raise TypeError(f"ask {class_names()}")
        ink = Ink(language=language)
        described: list[Any] = [
            {"name": name, "label": ink.say(f"option.{name}"), "default": option.default}
            | option.described(name, ink)
            for name, option in cls._options.items()
        ]
        return described

    def replace(self, **options: Any) -> Self:
        """These rules with some `options` changed."""
        return type(self)(**self._changes() | options)

    __replace__ = replace

    @property
    def sides(self) -> list[list[int]]:
        """The seats of each side: two teams, or each seat alone."""
        step = 2 if self.teams else self.players
        return [list(range(first, self.players, step)) for first in range(step)]

    def move(self, move: MoveLike) -> Move:
        """The `Move` for `move`, an action id or a text, whether or not it is legal anywhere."""
        return self._move_type(move)

    def deal(self, seed: int | None = None) -> Game:
        """Start a game under these rules. `seed` is as for `Game`."""
        return self._game_type(self, seed=seed)

    def __eq__(self, other: object) -> bool:
        return self._line == other._line if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._line)

    def __str__(self) -> str:
        if self._line is None:
            raise KozyrError("these rules were never initialised")
        return self._line

    def __repr__(self) -> str:
        changes = ", ".join(f"{name}={value!r}" for name, value in self._changes().items())
        return f"{type(self).__name__}({changes})"

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_rules, (str(self),)


def expect_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        expect(rules, Rules, "rules", class_names())
