"""Moves and their text. The core assigns the ids."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.arguments import bare, brief, expect, whole_number
from kozyr._base.cards import Card, check_alphabets, text_or_none, texts
from kozyr._base.errors import NotationError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.value import Named, public
from kozyr._language.phrases import Phrase, listed, phrase
from kozyr._model.registry import class_names
from kozyr._native import CardSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self, SupportsIndex, TypeAlias

    from kozyr.dicts import MoveDict

    MoveLike: TypeAlias = str | SupportsIndex

MAX_MOVE_TEXT = 200


@public
class Move(Named):
    """A move. Its value is its action id, and it prints as the text that `push` reads.

    Each game has a subclass, which makes a move from its text or its id.
    """

    __slots__ = ()
    _all: ClassVar[tuple[Any, ...]]
    _examples: ClassVar[tuple[str, ...]]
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
    def _unreadable(cls, text: str) -> Phrase:
        examples = listed("or", *map(repr, cls._examples))
        return phrase("typed.not_move", text=brief(text), examples=examples)

    @property
    def kind(self) -> str:
        """What sort of move it is. Each game's class lists its kinds."""
        return self._kinds[self._parts()[0]]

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
        _, cards, target, start, end = self._parts()
        key = f"label.{self.kind}" + "_on" * bool(target)
        return phrase(key, cards=list(cards), target=target, start=start, end=end)

    def label(self, language: str = "en") -> str:
        """A button's text in `"en"`, `"ru"` or `"tr"`, which `parse_move` reads."""
        from kozyr._render.ink import Ink

        return Ink(language=language).write(self._label())
