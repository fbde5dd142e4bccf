"""Each game's rule options."""

from __future__ import annotations

from kozyr import _native
from kozyr._arguments import brief, expect, lower_case, whole_number
from kozyr._errors import RulesError
from kozyr._moves import DostKazigiMove, DurakMove, PistiMove
from kozyr._options import UNBOUNDED, Choice, Number, Option, Points, Switch
from kozyr._value import Frozen, public

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, ClassVar, Self

    from kozyr._dost_kazigi import DostKazigi
    from kozyr._durak import Durak
    from kozyr._game import Game
    from kozyr._moves import Move, MoveLike
    from kozyr._pisti import Pisti

MAX_RULES_TEXT = 10_000
_POINTS = Number(0, 255)
_CARD_POINTS = Points().check("card_points", {"J": 1, "A": 1, "2c": 2, "Td": 3})
_PENALTIES = Points().check(
    "penalties", {str(n): n for n in range(2, 10)} | dict.fromkeys("TJQK", 10) | {"A": 11}
)


@public
class Rules(Frozen, _native.RulesCore):
    """A game's options: frozen, hashable and keyword-only. `str()` gives them on one line."""

    __slots__ = ("_line",)
    _line: str
    _options: ClassVar[dict[str, Option]]
    _move_type: ClassVar[type[Move]]
    # A game's classes enter themselves here.
    _game_type: ClassVar[type[Game]]
    _view_type: ClassVar[type]

    name: ClassVar[str]
    """The game's name: `pisti`, `durak` or `dost-kazigi`."""
    players: int
    teams: bool

    def __init__(self) -> None:
        raise TypeError("make PistiRules, DurakRules or DostKazigiRules, or call parse_rules")

    def _store(self, values: dict[str, Any]) -> None:
        if hasattr(self, "_line"):
            raise AttributeError(f"{type(self).__name__} is frozen")
        for name, option in self._options.items():
            object.__setattr__(self, name, option.check(name, values[name]))
        written = (f"{k}={self._options[k].write(v)}" for k, v in self._changes().items())
        object.__setattr__(self, "_line", " ".join([self.name, *written]))

    def _defaults(self) -> dict[str, Any]:
        owner = RULES_BY_NAME[self.name]
        return dict(owner.__init__.__kwdefaults__ or {})

    def _changes(self) -> dict[str, Any]:
        defaults = self._defaults()
        return {name: value for name, value in self.options().items() if value != defaults[name]}

    def options(self) -> dict[str, Any]:
        """Every option's value, by name."""
        return {name: getattr(self, name) for name in self._options}

    def replace(self, **options: Any) -> Self:
        """These rules with some options changed."""
        return type(self)(**self._changes() | options)

    __replace__ = replace

    @property
    def sides(self) -> list[list[int]]:
        """The seats of each side: two teams, or each seat alone."""
        step = 2 if self.teams else self.players
        return [list(range(first, self.players, step)) for first in range(step)]

    def move(self, move: MoveLike) -> Move:
        """The `Move` for an action id or a text, whether or not it is legal anywhere."""
        return self._move_type(move)

    def deal(self, seed: int | None = None) -> Game:
        """Start a game under these rules."""
        return self._game_type(self, seed=seed)

    def __eq__(self, other: object) -> bool:
        return self._line == other._line if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._line)

    def __str__(self) -> str:
        return self._line

    def __repr__(self) -> str:
        changes = ", ".join(f"{name}={value!r}" for name, value in self._changes().items())
        return f"{type(self).__name__}({changes})"

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_rules, (self._line,)


@public
class PistiRules(Rules):
    """The options of Pişti. `teams` is on when four play, unless it is given."""

    name = "pisti"
    _move_type = PistiMove
    _options: ClassVar[dict[str, Option]] = {
        "players": Number(2, 4),
        "teams": Switch(),
        "target": Number(1, UNBOUNDED),
        "last_card_pisti": Switch(),
        "show_bottom_card": Switch(),
        "pisti_points": _POINTS,
        "jack_pisti_points": _POINTS,
        "majority_points": _POINTS,
        "card_points": Points(),
    }
    __slots__ = tuple(_options)
    target: int
    last_card_pisti: bool
    show_bottom_card: bool
    pisti_points: int
    jack_pisti_points: int
    majority_points: int
    card_points: Mapping[str, int]

    def __init__(
        self,
        *,
        players: int = 4,
        teams: bool | None = None,
        target: int = 151,
        last_card_pisti: bool = False,
        show_bottom_card: bool = True,
        pisti_points: int = 10,
        jack_pisti_points: int = 20,
        majority_points: int = 3,
        card_points: Mapping[str, int] | None = None,
    ) -> None:
        teams = bool(players == 4) if teams is None else teams
        card_points = _CARD_POINTS if card_points is None else card_points
        self._store(locals())
        self._configure_pisti(PistiMove._all, self.options()["card_points"].by_card)

    def _defaults(self) -> dict[str, Any]:
        return super()._defaults() | {"teams": self.players == 4, "card_points": _CARD_POINTS}

    if TYPE_CHECKING:

        def move(self, move: MoveLike) -> PistiMove: ...
        def deal(self, seed: int | None = None) -> Pisti: ...


@public
class DurakRules(Rules):
    """The options of Durak. The defaults are Podkidnoy for two."""

    name = "durak"
    _move_type = DurakMove
    _options: ClassVar[dict[str, Option]] = {
        "players": Number(2, 6),
        "deck_size": Number(24, 52),
        "transfer": Switch(),
        "first_bout_transfer": Switch(),
        "show_transfer": Switch(),
        "attack_limit": Number(1, 52, or_none=True),
        "first_discard_limit": Number(1, 52, or_none=True),
        "multi_card": Switch(),
        "throwers": Choice(*_native.THROWERS),
        "throw_in_after_take": Switch(),
        "draws": Switch(),
        "teams": Switch(),
        "free_order": Switch(),
        "stalemate_bouts": Number(1, 65535),
        "games": Number(1, UNBOUNDED, or_none=True),
        "next_leader": Choice("lowest_trump", "after_fool", "before_fool"),
    }
    __slots__ = tuple(_options)
    deck_size: int
    transfer: bool
    first_bout_transfer: bool
    show_transfer: bool
    attack_limit: int | None
    first_discard_limit: int | None
    multi_card: bool
    throwers: str
    throw_in_after_take: bool
    draws: bool
    free_order: bool
    stalemate_bouts: int
    games: int | None
    next_leader: str

    def __init__(
        self,
        *,
        players: int = 2,
        deck_size: int = 36,
        transfer: bool = False,
        first_bout_transfer: bool = True,
        show_transfer: bool = False,
        attack_limit: int | None = 6,
        first_discard_limit: int | None = None,
        multi_card: bool = True,
        throwers: str = "all",
        throw_in_after_take: bool = True,
        draws: bool = True,
        teams: bool = False,
        free_order: bool = False,
        stalemate_bouts: int = 100,
        games: int | None = None,
        next_leader: str = "lowest_trump",
    ) -> None:
        if whole_number(deck_size, "deck_size") not in (24, 36, 52):
            raise RulesError(f"deck_size must be 24, 36 or 52, not {brief(deck_size)}")
        self._store(locals())
        self._configure_durak(DurakMove._all)

    if TYPE_CHECKING:

        def move(self, move: MoveLike) -> DurakMove: ...
        def deal(self, seed: int | None = None) -> Durak: ...


@public
class DostKazigiRules(Rules):
    """The options of Dost Kazığı."""

    name = "dost-kazigi"
    _move_type = DostKazigiMove
    _options: ClassVar[dict[str, Option]] = {
        "players": Number(2, 4),
        "hands": Number(1, UNBOUNDED),
        "came_from": Choice(*_native.CAME_FROM),
        "teams": Switch(),
        "penalties": Points(),
    }
    __slots__ = tuple(_options)
    hands: int
    came_from: str
    penalties: Mapping[str, int]

    def __init__(
        self,
        *,
        players: int = 4,
        hands: int = 5,
        came_from: str = "owner",
        teams: bool = False,
        penalties: Mapping[str, int] | None = None,
    ) -> None:
        penalties = _PENALTIES if penalties is None else penalties
        self._store(locals())
        self._configure_dost_kazigi(DostKazigiMove._all, self.options()["penalties"].by_card)

    def _defaults(self) -> dict[str, Any]:
        return super()._defaults() | {"penalties": _PENALTIES}

    if TYPE_CHECKING:

        def move(self, move: MoveLike) -> DostKazigiMove: ...
        def deal(self, seed: int | None = None) -> DostKazigi: ...


RULES_BY_NAME: dict[str, type[Rules]] = {
    kind.name: kind for kind in (PistiRules, DurakRules, DostKazigiRules)
}
_PRESETS = {"podkidnoy": {"transfer": False}, "perevodnoy": {"transfer": True}}
_PLAIN_LETTERS = str.maketrans("şğı_", "sgi-", "\u0307")


@public
def parse_rules(text: str) -> Rules:
    """Read a line such as `durak players=3 transfer=true`, as `str(rules)` writes it."""
    expect(text, str, "rules text", "a string")
    if len(text) > MAX_RULES_TEXT:
        raise RulesError(f"rules text may have at most {MAX_RULES_TEXT} characters")
    for mark in "=,:":
        text = mark.join(part.strip() for part in text.split(mark))
    title, *settings = text.split() or [""]
    name = title.lower().translate(_PLAIN_LETTERS)
    preset = _PRESETS.get(name, {})
    kind = DurakRules if preset else RULES_BY_NAME.get(name)
    if kind is None:
        known = ", ".join([*RULES_BY_NAME, *_PRESETS])
        raise RulesError(f"unknown game {brief(title)}: choose from {known}")
    values: dict[str, Any] = {}
    for setting in settings:
        key, equals, written = setting.partition("=")
        key = lower_case(key).replace("-", "_")
        if key not in kind._options:
            known = ", ".join(kind._options)
            raise RulesError(f"{kind.name} has no option {brief(key)}: it has {known}")
        if not equals:
            raise RulesError(f"{key} needs a value, as in {key}=...")
        if key in values:
            raise RulesError(f"{key} is given twice")
        values[key] = kind._options[key].read(key, written)
        if preset.get(key, values[key]) != values[key]:
            raise RulesError(f"{setting} contradicts {name}")
    return kind(**preset | values)
