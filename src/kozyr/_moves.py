"""Moves and their text. The core assigns the ids."""

from __future__ import annotations

from kozyr import _native
from kozyr._arguments import brief, expect, read_number, whole_number
from kozyr._cards import CARDS, Card, parse_cards
from kozyr._errors import IllegalMoveError, ImpossibleMoveError, NotationError
from kozyr._native import CardSet
from kozyr._value import Named, public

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

    def __new__(cls, move: MoveLike, *, dialect: str | None = None) -> Self:
        if cls is Move:
            raise TypeError("make a PistiMove, a DurakMove or a DostKazigiMove")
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
            return cls._read(move, dialect)
        if isinstance(move, Move) and not isinstance(move, cls):
            raise IllegalMoveError("wrong_game", {"move": repr(move)})
        if not hasattr(move, "__index__") or isinstance(move, Named):
            expect(move, cls, "a move", "a Move, an action id or text")
        return whole_number(move, "an action id")

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        raise NotImplementedError

    @classmethod
    def _unreadable(cls, text: str) -> NotationError:
        return NotationError(f"{brief(text)} is not a move: write one such as {cls._examples}")

    @property
    def kind(self) -> str:
        """What sort of move it is. Each game's class lists its kinds."""
        raise NotImplementedError

    @property
    def cards(self) -> CardSet:
        """The cards that it plays or shows from the hand."""
        raise NotImplementedError


@public
class PistiMove(Move):
    """A Pişti move. Its kind is `"play"`, and its id is the card's value."""

    __slots__ = ()
    _examples = "'7h'"

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        return int(Card(text, dialect=dialect))

    @property
    def kind(self) -> str:
        return "play"

    @property
    def card(self) -> Card:
        """The card played."""
        return CARDS[self]

    @property
    def cards(self) -> CardSet:
        return CardSet([self.card])

    def __str__(self) -> str:
        return str(self.card)


@public
class DurakMove(Move):
    """A Durak move: `"attack"` (a lead or a throw-in), `"beat"`, `"take"`, `"pass"`,
    `"transfer"` or `"show"`."""

    __slots__ = ()
    _examples = "'6c', '6c+6d', 'beat:7s', 'transfer:6d', 'take' or 'pass'"

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        kind, colon, body = text.partition(":")
        kind = kind.strip().lower()
        if kind in ("take", "pass") and not colon:
            body = ""
        elif not colon:
            kind, body = "attack", text
        elif kind not in ("beat", "transfer", "show"):
            raise cls._unreadable(text)
        played, slash, named = body.partition("/")
        try:
            cards = parse_cards(played.split("+") if body else (), dialect=dialect)
            target = Card(named, dialect=dialect) if slash else None
        except NotationError as error:
            raise NotationError(f"{cls._unreadable(text)} ({error})") from None
        repeated = [card for card in CardSet(cards) if cards.count(card) > 1]
        if repeated:
            raise ImpossibleMoveError("repeated_card", {"cards": repeated[:1]})
        action = _native.durak_id(kind, CardSet(cards), target)
        if action is not None:
            return action
        if len(cards) < 2 or (slash and kind != "beat"):
            raise cls._unreadable(text)
        reason = "mixed_ranks" if kind in ("attack", "transfer") else "one_card_only"
        raise ImpossibleMoveError(reason, {"cards": cards})

    @property
    def kind(self) -> str:
        return _native.durak_parts(self)[0]

    @property
    def cards(self) -> CardSet:
        return _native.durak_parts(self)[1]

    @property
    def target(self) -> Card | None:
        """The card that a beat names in free order, else None."""
        return _native.durak_parts(self)[2]

    def __str__(self) -> str:
        kind, cards, target = _native.durak_parts(self)
        played = "+".join(map(str, cards)) + (f"/{target}" if target else "")
        if kind == "attack":
            return played
        return f"{kind}:{played}" if cards else kind


@public
class DostKazigiMove(Move):
    """A Dost Kazığı move: `"lay"`, `"stake"` or `"hand_on"`."""

    __slots__ = ()
    _examples = "'7d', '7d:table-1' or '7c:1-2'"

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        played, colon, route = text.partition(":")
        card = Card(played, dialect=dialect)
        source = destination = None
        if colon:
            start, _, end = (part.strip().lower() for part in route.partition("-"))
            source, destination = read_number(start), read_number(end)
            if destination is None or (source is None and start != "table"):
                raise cls._unreadable(text)
        action = _native.dost_id(card, source, destination)
        if action is None:
            raise ImpossibleMoveError("same_seat" if source == destination else "no_such_seat")
        return action

    @property
    def kind(self) -> str:
        _, source, destination = _native.dost_parts(self)
        return "lay" if destination is None else "stake" if source is None else "hand_on"

    @property
    def card(self) -> Card:
        """The card played."""
        return _native.dost_parts(self)[0]

    @property
    def cards(self) -> CardSet:
        return CardSet([self.card])

    @property
    def source(self) -> int | None:
        """The seat whose pile is handed on, else None."""
        return _native.dost_parts(self)[1]

    @property
    def destination(self) -> int | None:
        """The seat that gets the cards. None when the card is laid."""
        return _native.dost_parts(self)[2]

    def __str__(self) -> str:
        card, source, destination = _native.dost_parts(self)
        if destination is None:
            return str(card)
        return f"{card}:{'table' if source is None else source}-{destination}"


# Made once: handing out a ready object costs an eighth of making a new one.
for _class, _count in (
    (PistiMove, _native.PISTI_MOVE_COUNT),
    (DurakMove, _native.DURAK_MOVE_COUNT),
    (DostKazigiMove, _native.DOST_MOVE_COUNT),
):
    _class._all = tuple(map(int.__new__, [_class] * _count, range(_count)))
