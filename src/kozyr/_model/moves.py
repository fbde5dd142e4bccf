"""Moves and their text. The core assigns the ids."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.arguments import bare, brief, expect, lower_case, whole_number
from kozyr._base.cards import Card, check_alphabets, parse_cards, text_or_none, texts
from kozyr._base.errors import NotationError
from kozyr._base.illegal_moves import IllegalMoveError, ImpossibleMoveError
from kozyr._base.names import checked_names
from kozyr._base.value import Named, public
from kozyr._language.phrases import Phrase, listed, phrase
from kozyr._model.registry import class_names
from kozyr._native import CardSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, ClassVar, Self, SupportsIndex, TypeAlias

    from kozyr.dicts import MoveDict

    MoveLike: TypeAlias = str | SupportsIndex

MAX_MOVE_TEXT = 200
_MOST_SEATS = 6


def _respelled(text: str, dialect: str | None) -> str:
    """Cards with `+` between them, and any target after a slash."""
    played, slash, target = text.partition("/")
    parts = (parse_cards(part, dialect=dialect) or [Card(part)] for part in played.split("+"))
    cards = "+".join(str(card) for part in parts for card in part)
    return f"{cards}/{Card(target, dialect=dialect)}" if slash else cards


@public
class Move(Named):
    """A move. It is an `int`, its action id, and it prints as the notation that `push` reads.

    Each game has a subclass, which makes one from `move`, its text or its id. `dialect` is as for
    `Card`.
    """

    __slots__ = ()
    _examples: ClassVar[tuple[str, ...]]
    _table: ClassVar[_native.MoveTable]
    _kinds: ClassVar[tuple[str, ...]]
    _by_label: ClassVar[dict[str, Any]]  # Those made so far, which then need no reading.

    @classmethod
    def _make_all(cls, number: int, kinds: tuple[str, ...]) -> None:
        cls._table, cls._kinds, cls._by_label = _native.MoveTable(number, cls), kinds, {}

    def __new__(cls, move: MoveLike, *, dialect: str | None = None) -> Self:
        if cls is Move:
            raise TypeError(f"make {class_names('a {}Move')}")
        action = cls._coerce(move, dialect)
        if not 0 <= action < len(cls._table.moves):
            raise IllegalMoveError("unknown_move", {"move": brief(action)})
        found: Self = cls._table.moves[action]
        return found

    @classmethod
    def _coerce(cls, move: MoveLike, dialect: str | None = None) -> int:
        """The id that `move` stands for. A number is not checked."""
        if isinstance(move, Card):
            return cls._read(str(move), None)
        if isinstance(move, str):
            if dialect is None and (exact := cls._table.exactly(move)) is not None:
                return exact
            if len(move) > MAX_MOVE_TEXT:
                raise NotationError(phrase("typed.too_long", count=MAX_MOVE_TEXT))
            check_alphabets(move, dialect)
            return cls._read(bare(move), dialect)
        if isinstance(move, Move) and not isinstance(move, cls):
            raise IllegalMoveError("wrong_game", {"move": repr(move)})
        if not hasattr(move, "__index__") or isinstance(move, Named):
            expect(move, cls, "a move", "a Move, an action id or text")
        return whole_number(move, "an action id")

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        """The text is respelled as kozyr writes it, and the core reads that."""
        head, colon, rest = text.partition(":")
        try:
            if (word := lower_case(head.strip())) in cls._kinds:
                written = word + colon + (rest and _respelled(rest, dialect))
            else:
                route = " ".join(lower_case(rest).replace("–", "-").split())
                written = _respelled(head, dialect) + colon + route
        except NotationError as error:
            error._reword(
                phrase("typed.with_cause", error=cls._unreadable(text), cause=error._words)
            )
            raise
        if (found := cls._table.read(written)) is None:
            raise NotationError(cls._unreadable(text))
        if isinstance(found, dict):
            raise ImpossibleMoveError(found.pop("key").removeprefix("refusal."), found)
        return found

    def _parts(self) -> tuple[str, CardSet, Card | None, int | None, int | None]:
        return self._table.parts_of(self)

    def __str__(self) -> str:
        return self._table.text_of(self)

    @classmethod
    def _unreadable(cls, text: str) -> Phrase:
        examples = listed("or", *map(repr, cls._examples))
        return phrase("typed.not_move", text=brief(text), examples=examples)

    @property
    def kind(self) -> str:
        """What sort of move it is. Each game's class lists its kinds."""
        return self._parts()[0]

    @property
    def cards(self) -> CardSet:
        """The cards that it plays or shows from the hand."""
        return self._parts()[1]

    def to_dict(self) -> MoveDict:
        """The move's text, its id and its parts, ready for JSON."""
        _, cards, target, source, destination = self._parts()
        return {
            "move": str(self),
            "action": int(self),
            "kind": self.kind,
            "cards": texts(cards),
            "target": text_or_none(target),
            "source": source,
            "destination": destination,
        }

    def _label(self) -> Phrase:
        _, cards, target, source, destination = self._parts()
        key = f"label.{self.kind}" + "_on" * bool(target)
        return phrase(key, cards=list(cards), target=target, source=source, destination=destination)

    def label(self, language: str = "en", *, names: Iterable[str] | None = None) -> str:
        """A button's text in a `language`, which `parse_move` reads. Seats have their `names`."""
        from kozyr._render.ink import Ink

        if (given := checked_names(names, None)) is None or self._parts()[4] is None:
            label = Ink(language=language).write(self._label())
            self._by_label[label] = self
            return label
        # Two buttons must not read alike, so a name that could be another seat's gives way.
        taken = [*given, *map(Ink(language=language).name, range(_MOST_SEATS))]
        own = [name * (taken.count(name) == 1) for name in given] + [""] * _MOST_SEATS
        return Ink(False, language, own).write(self._label())

    def _learn_labels(self) -> None:
        """So that they are known if they come from another process."""
        from kozyr._language.language import LANGUAGES

        for language in LANGUAGES:
            self.label(language)
