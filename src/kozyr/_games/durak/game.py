"""A deal of Durak, and a seat's view of it."""

from __future__ import annotations

from itertools import pairwise

from kozyr import _native
from kozyr._base.arguments import whole_number
from kozyr._base.cards import text_or_none, texts
from kozyr._base.value import public
from kozyr._games.durak.moves import DurakMove
from kozyr._games.durak.rules import DurakRules
from kozyr._model.game import Game
from kozyr._model.registry import register
from kozyr._model.state import State
from kozyr._model.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Sequence
    from typing import Any, Self, SupportsIndex

    from kozyr._base.cards import Card, CardsLike
    from kozyr.dicts import DurakViewDict


class DurakState(State, _native.DurakFacts):
    __slots__ = ()

    def _own_facts(self) -> dict[str, Any]:
        return {
            "trump": text_or_none(self.trump),
            "trump_card": text_or_none(self.trump_card),
            "table": [[str(attack), text_or_none(defence)] for attack, defence in self.table],
            "discard": texts(self.discard),
            "attacker": self.attacker,
            "defender": self.defender,
            "leader": self.leader,
            "limit": self.limit,
            "taking": self.taking,
            "trump_shown": self.trump_shown,
            "passed": self.passed,
            "out": self.out,
            "idle_bouts": self.idle_bouts,
            "fool": self.fool,
            "stalemate": self.is_stalemate(),
        } | ({"exchange_barred": self.exchange_barred} if self.rules.trump_exchange else {})

    def _oldest_open(self) -> Card | None:
        return next((attack for attack, cover in self.table if cover is None), None)

    def _timeout_move(self, moves: list[DurakMove]) -> DurakMove | None:
        if self.table:
            return next((move for move in moves if move.kind in ("take", "pass")), None)
        # Single cards come first, from the lowest up.
        singles = [move for move in moves if len(move.cards) == 1]
        return min(singles, key=lambda move: min(move.cards).suit == self.trump, default=None)

    if TYPE_CHECKING:

        @property
        def rules(self) -> DurakRules: ...


@public
class DurakView(View, DurakState):
    """A seat's view of Durak."""

    __slots__ = ()

    if TYPE_CHECKING:

        def legal_moves(self) -> list[DurakMove]: ...  # type: ignore[override]
        def sample(self, seed: SupportsIndex | None = None) -> Durak: ...
        def to_dict(self) -> DurakViewDict: ...


@public
class Durak(Game, DurakState):
    """One game of Durak. `leader` overrides the rule that the lowest trump leads."""

    __slots__ = ()

    def __init__(
        self,
        rules: DurakRules | None = None,
        *,
        seed: SupportsIndex | None = None,
        deck: CardsLike | None = None,
        dealer: SupportsIndex | None = None,
        leader: SupportsIndex | None = None,
    ) -> None:
        self._deal(self._own_rules(rules), seed, deck, dealer, leader)

    @classmethod
    def from_position(
        cls,
        hands: Sequence[CardsLike],
        trump: str | SupportsIndex | None = None,
        *,
        stock: CardsLike = (),
        attacker: SupportsIndex = 0,
        rules: DurakRules | None = None,
        exchange_barred: bool = False,
    ) -> Self:
        """The start of a bout in mid-game.

        A seat with no cards is out, and unlisted cards are discarded. `stock` runs from the top
        down, and ends in a trump if one is turned; otherwise `trump` may be left out. Without
        `rules`, the defaults for that many hands apply.
        """
        game = cls.__new__(cls)
        _native.compose_durak(
            game,
            cls._rules_for(hands, rules),
            hands,
            trump=trump,
            stock=stock,
            attacker=whole_number(attacker, "attacker"),
            exchange_barred=exchange_barred,
        )
        return game

    def places(self) -> list[list[int]]:
        """The seats that went out in each bout, earliest first, and then those still in.

        Seats that were out where the history starts come first.
        """
        game = self._snapshot(history=True)
        outs = [game._before(made).out for made in range(len(game.history) + 1)]
        if "conceded" in game._endings:
            outs.append([s for s, lost in enumerate(game.scores()) if s in game.out or not lost])
        steps = pairwise([[], *outs, range(game.rules.players)])
        return [group for old, new in steps if (group := [s for s in new if s not in old])]

    @property
    def epaulettes(self) -> int | None:
        """The unbeaten sixes that the loser took in the last bout. None if the history starts
        after the end."""
        game = self.copy(history=True)
        if not game.is_over():
            return 0
        if not (history := game.history):
            return None
        before, (_, move) = game._before(len(history) - 1), history[-1]
        if not (before.taking or move.kind == "take") or not game.scores()[before.defender or 0]:
            return 0
        unbeaten = move.cards | [card for card, cover in before.table if cover is None]
        return sum(str(card.rank) == "6" for card in unbeaten)

    def _meaning(self, move: DurakMove) -> Hashable:
        """A new bout passes through an empty table, and a transfer changes the defender."""
        table = self.table
        about: Hashable = None  # A lead, a throw-in or the exchange is whole in itself.
        if move.kind == "beat":
            about = move.target or self._oldest_open()
        elif move.kind == "pass":
            about = self.taking, frozenset(card.rank for pair in table for card in pair if card)
        elif move.kind in ("take", "transfer", "show"):
            about = tuple(table)
        return self.defender, bool(table), about

    def _refusal_details(self, reason: str, move: DurakMove) -> dict[str, Any]:
        details: dict[str, Any] = {
            "target": move.target or self._oldest_open(),
            "defender": self.defender,
            "limit": self.limit,
            "trump": self.trump,
        }
        if details["target"] and str(details["target"].suit) == self.rules.protected_suit:
            details["protected"] = True
        if card := self._exchange_card():
            details["exchange"] = card
        if reason == "transfer_over_limit":
            details["receiver"], details["limit"] = self._transfer_to()
        return details

    if TYPE_CHECKING:

        def legal_moves(self, seat: SupportsIndex | None = None) -> list[DurakMove]: ...  # type: ignore[override]
        def pop(self) -> DurakMove: ...
        def view(self, seat: SupportsIndex | None) -> DurakView: ...


register(DurakRules, DurakMove, Durak, DurakView)
