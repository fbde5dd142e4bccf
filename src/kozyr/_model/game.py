"""The base of every game. The hot methods are inherited straight from the core."""

from __future__ import annotations

import copyreg

from kozyr import _native
from kozyr._base.arguments import brief, expect
from kozyr._base.attributes import checked_state, restore_attributes
from kozyr._base.cards import check_alphabets_across, texts
from kozyr._base.errors import NotationError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.names import checked_names
from kozyr._base.tags import Tags, checked_tags
from kozyr._base.value import public
from kozyr._model.moves import Move
from kozyr._model.registry import class_names
from kozyr._model.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any, ClassVar, Self, SupportsIndex

    from kozyr._base.cards import CardsLike
    from kozyr._model.moves import MoveLike
    from kozyr._model.rules import Rules


@public
class Game(State, _native.GameCore):
    """One deal, with every card in sight. Show a player a `view`, and never the game.

    Two games are equal if their position lines are. `deepcopy` and `pickle` keep the history.

    Args:
        rules: The game's rules, by default the usual ones.
        seed: A number below 2**64 that gives the same deal on every platform and in every release.
        deck: All the cards from the top down. Without it or a seed, the operating system's secure
            randomness shuffles.
        dealer: The seat that deals, by default the last.
    """

    __slots__ = ()
    _default_rules: ClassVar[Rules]

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        seed: SupportsIndex | None = None,
        deck: CardsLike | None = None,
        dealer: SupportsIndex | None = None,
    ) -> None:
        self._deal(self._own_rules(rules), seed, deck, dealer, None)

    @classmethod
    def _own_rules(cls, rules: Rules | None) -> Rules:
        if not hasattr(cls, "_default_rules"):
            raise TypeError(f"make {class_names('a {}')}, or call rules.deal()")
        if rules is None:
            return cls._default_rules
        kind = type(cls._default_rules)
        expect(rules, kind, "rules", kind.__name__)
        return rules

    @classmethod
    def _from_clauses(cls, rules: Rules | None, hands: Sequence[CardsLike], **more: object) -> Self:
        """Under the rules given, or the defaults for that many hands."""
        from kozyr._model.clauses import written

        expect(hands, (list, tuple), "hands", "a list with a hand for each seat")
        check_alphabets_across(hands, None)
        own = cls._own_rules(rules)
        own = own.replace(players=len(hands)) if rules is None else own
        game = cls.__new__(cls)
        _native.read_game(own, written(own, {"hands": hands, **more}), game)
        return game

    @property
    def names(self) -> tuple[str, ...] | None:
        """The players' names by seat, or None. Records and pictures carry them."""
        return self._names

    @names.setter
    def names(self, names: Iterable[str] | None) -> None:
        self._names = checked_names(names, self.rules.players)

    @property
    def tags(self) -> dict[str, str]:
        """Free text by name, such as an event or a date. Records and copies carry it."""
        return self._own_tags(Tags(), replace=False)

    @tags.setter
    def tags(self, tags: Mapping[str, str]) -> None:
        self._own_tags(checked_tags(tags), replace=True)

    def _snapshot(self, history: bool = False) -> Self:
        """The game as it stands, out of other threads' reach. Unlike a copy, it stays closed."""
        endings = self._endings  # Read first: once there is one, the position cannot change.
        return self.copy(history=history)._ended(endings)

    def _ended(self, endings: dict[str, int]) -> Self:
        for way, seat in endings.items():
            self._close(way, seat, self)
        return self

    def is_legal(self, move: MoveLike, seat: SupportsIndex | None = None) -> bool:
        """Whether `push` would accept the `move` from the `seat`. Text that is no move is not
        legal.
        """
        try:
            return not self._check(move, seat)[0]
        except (IllegalMoveError, NotationError):
            return False

    def parse_move(
        self, text: str, seat: SupportsIndex | None = None, *, dialect: str | None = None
    ) -> Move:
        """The legal move of a `seat` that a person's `text` names, in any of the languages.

        If several fit, the refusal lists them. If none does, it says why not. `dialect` is as for
        `Card`.
        """
        position = self._snapshot()
        move = position._meant(text, seat, self.names, dialect)
        verdict, mover = position._check(move, seat)
        if verdict:
            raise position._refusal(verdict, move, mover)
        return move

    def _meant(
        self,
        text: MoveLike,
        seat: SupportsIndex | None,
        names: tuple[str, ...] | None,
        dialect: str | None = None,
    ) -> Move:
        """The move that was meant, which may be illegal. Exact text needs no language."""
        move_type = self.rules._move_type
        labelled: Move | None = move_type._by_label.get(text) if type(text) is str else None
        if labelled is not None and dialect is None and not self._check(labelled, seat)[0]:
            return labelled
        if names and type(text) is str and "→" in text:  # A name may be any words.
            from kozyr._language.language import LANGUAGES

            for move in self.legal_moves(seat):
                if any(text.strip() == move.label(code, names=names) for code in LANGUAGES):
                    return move
        try:
            move = move_type(text, dialect=dialect)
            if not isinstance(text, str) or not self._check(move, seat)[0]:
                return move
        except NotationError:
            pass
        view = self.view(self.turn if seat is None else seat)
        move = self.rules._parts.phrasing().read(view, str(text), dialect=dialect, names=names)
        move._learn_labels()
        return move

    def _refusal(self, verdict: int, move: MoveLike, seat: int | None) -> IllegalMoveError:
        from kozyr._base.verdicts import REASONS

        reason, moves = REASONS[verdict], self.rules._move_type._table.moves
        action = self.rules._move_type._coerce(move)
        if reason == "unknown_move" and isinstance(move, (str, Move)) and 0 <= action < len(moves):
            return IllegalMoveError("option_off", {"move": str(moves[action])})
        if reason in ("unknown_move", "game_over") or seat is None:
            return IllegalMoveError(reason, {"move": brief(int(action))})
        return IllegalMoveError(reason, self._details(seat, action, verdict))._among(self.names)

    def _shown_to(self, bot: object, seat: int | None) -> Any:
        """What a bot gets."""
        return self.tracker(seat) if getattr(bot, "uses_history", False) else self.view(seat)

    def _picture(self) -> dict[str, Any]:
        game = self._snapshot()
        hands = [texts(game.hand(seat)) for seat in range(game.rules.players)]
        return game._facts() | {
            "seat": None,
            "hands": hands,
            "drawing": game.rules._parts.drawing(),
        }

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at ply {self.ply}: {self.rules}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        from copy import deepcopy

        game = memo[id(self)] = self._snapshot(history=True)
        restore_attributes(game, deepcopy(self.__getstate__(), memo))
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        from kozyr._records import game_record

        state = game_record(self), self.__getstate__()
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: tuple[str, object]) -> None:
        from kozyr._records import loads

        record, attributes = checked_state(self, state)
        game = loads(record)
        if not isinstance(game, Game):
            raise NotationError("a pickled game holds the record of a match")
        self._own_rules(game.rules)
        self._adopt(game)
        restore_attributes(self, attributes)
