"""The moves of Durak, and their text."""

from __future__ import annotations

from kozyr._base.arguments import lower_case
from kozyr._base.cards import Card, parse_cards
from kozyr._base.errors import NotationError
from kozyr._base.illegal_moves import ImpossibleMoveError
from kozyr._base.value import public
from kozyr._games.durak.declared import MOVE_KINDS, NUMBER
from kozyr._language.phrases import phrase
from kozyr._model.moves import Move
from kozyr._native import CardSet


def _cards(text: str, dialect: str | None) -> list[Card]:
    parts = (parse_cards(part, dialect=dialect) or [Card(part)] for part in text.split("+"))
    return [card for part in parts for card in part]


@public
class DurakMove(Move):
    """A Durak move: `"attack"` (a lead or a throw-in), `"beat"`, `"take"`, `"pass"`,
    `"transfer"`, `"show"` or `"exchange"`."""

    __slots__ = ()
    _examples = "6c", "6c+6d", "beat:7s", "transfer:6d", "take", "pass"

    @classmethod
    def _read(cls, text: str, dialect: str | None) -> int:
        kind, colon, body = text.partition(":")
        kind = lower_case(kind.strip())
        if kind in ("take", "pass", "exchange") and not colon:
            body = ""
        elif not colon:
            kind, body = "attack", text
        elif kind not in ("beat", "transfer", "show"):
            raise NotationError(cls._unreadable(text))
        played, slash, named = body.partition("/")
        try:
            cards = _cards(played, dialect) if body else []
            target = Card(named, dialect=dialect) if slash else None
        except NotationError as error:
            error._reword(
                phrase("typed.with_cause", error=cls._unreadable(text), cause=error._words)
            )
            raise
        repeated = [card for card in CardSet(cards) if cards.count(card) > 1]
        if repeated:
            raise ImpossibleMoveError("repeated_card", {"cards": repeated[:1]})
        action = cls._id_of(kind, cards, target)
        if action is not None:
            return action
        if len(cards) < 2 or (slash and kind != "beat"):
            raise NotationError(cls._unreadable(text))
        reason = "mixed_ranks" if kind in ("attack", "transfer") else "one_card_only"
        raise ImpossibleMoveError(reason, {"cards": cards})

    @property
    def target(self) -> Card | None:
        """The card that a beat names in free order, else None."""
        return self._parts()[2]

    def __str__(self) -> str:
        kind, (_, cards, target, *_) = self.kind, self._parts()
        played = "+".join(map(str, cards)) + (f"/{target}" if target else "")
        if kind == "attack":
            return played
        return f"{kind}:{played}" if cards else kind


DurakMove._make_all(NUMBER, MOVE_KINDS)
