"""Moves and their text. The core assigns the ids."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.arguments import bare, brief, expect, whole_number
from kozyr._base.cards import Card, check_alphabets
from kozyr._base.errors import NotationError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.value import Named, public
from kozyr._engine.registry import class_names
from kozyr._native import CardSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self, SupportsIndex, TypeAlias

    MoveLike: TypeAlias = str | SupportsIndex

MAX_MOVE_TEXT = 200


@public
class Move(Named):
    """A move. Its value is its action id, and it prints as the text that `push` reads.

    Each game has a subclass, which makes a move from its text or its id.
    """

    __slots__ = ()
    _all: ClassVar[tuple[Any, ...]]
    _examples: ClassVar[str]
    _number: ClassVar[int]
    _secret_kinds: ClassVar[tuple[str, ...]] = ()  # Others see the kind, and not the card.
    _kinds: ClassVar[dict[int, str]]

    @classmethod
    def _make_all(cls, number: int, kinds: dict[int, str]) -> None:
        """Handing out a ready object costs an eighth of making a new one."""
        count = _native.id_count_of(number)
        cls._all = tuple(map(int.__new__, [cls] * count, range(count)))
        cls._number, cls._kinds = number, kinds

    def __new__(cls, move: MoveLike, *, dialect: str | None = None) -> Self:
        if cls is Move:
            raise TypeError(f"make {class_names('a {}Move')}")
        action = cls._coerce(move, dialect)
        if not 0 <= action < len(cls._all):
            raise IllegalMoveError("unknown_move", {"move": brief(action)})
        found: Self = cls._all[action]
        return found

    @classmethod
    def _coerce(cls, move: MoveLike, dialect: str | None = None) -> int:
        """The id that `move` stands for. A number is not checked."""
        if isinstance(move, Card):
            return cls._read(str(move), None)
        if isinstance(move, str):
            if len(move) > MAX_MOVE_TEXT:
                raise NotationError(f"a move's text may have at most {MAX_MOVE_TEXT} characters")
            check_alphabets(move, dialect)
            return cls._read(bare(move), dialect)
        if isinstance(move, Move) and not isinstance(move, cls):
            raise IllegalMoveError("wrong_game", {"move": repr(move)})
        if not hasattr(move, "__index__") or isinstance(move, Named):
            expect(move, cls, "a move", "a Move, an action id or text")
        return whole_number(move, "an action id")

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        """The text is bare of quotes and invisible marks, but in the case that it was typed."""
        raise NotImplementedError

    @classmethod
    def _id_of(
        cls,
        kind: str,
        cards: list[Card],
        target: Card | None = None,
        source: int | None = None,
        destination: int | None = None,
    ) -> int | None:
        """None if no move has these parts."""
        (number,) = (number for number, name in cls._kinds.items() if name == kind)
        return _native.id_of(cls._number, number, CardSet(cards), target, source, destination)

    def _parts(self) -> tuple[int, CardSet, Card | None, int | None, int | None]:
        return _native.parts_of(self._number, self)

    @classmethod
    def _unreadable(cls, text: str) -> NotationError:
        return NotationError(f"{brief(text)} is not a move: write one such as {cls._examples}")

    @property
    def kind(self) -> str:
        """What sort of move it is. Each game's class lists its kinds."""
        return self._kinds[self._parts()[0]]

    @property
    def cards(self) -> CardSet:
        """The cards that it plays or shows from the hand."""
        return self._parts()[1]
