"""A deal of Durak, and a seat's view of it."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.arguments import whole_number
from kozyr._base.value import public
from kozyr._games.durak.moves import DurakMove
from kozyr._games.durak.rules import DurakRules
from kozyr._model.game import Game
from kozyr._model.registry import register
from kozyr._model.state import State
from kozyr._model.view import View
from kozyr._native import CardSet, Fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Self, SupportsIndex

    from kozyr._base.cards import Card, CardsLike, Suit
    from kozyr.dicts import DurakViewDict


class DurakState(State):
    __slots__ = ()
    trump: Fact[Suit | None] = Fact("The trump suit, or None without trumps.")
    trump_card: Fact[Card | None] = Fact("The shown card under the stock, or None.")
    table: Fact[list[tuple[Card, Card | None]]] = Fact(
        "The bout's cards in the order played, as `(attack, defence)`. None is unbeaten."
    )
    discard: Fact[CardSet] = Fact("The cards that have left the game.")
    attacker: Fact[int | None] = Fact("The attacking seat, or None at the end.")
    defender: Fact[int | None] = Fact("The defending seat, or None at the end.")
    leader: Fact[int | None] = Fact("The seat that leads or led this bout, or None at the end.")
    limit: Fact[int] = Fact("The most attack cards that this bout may have, beaten ones included.")
    taking: Fact[bool] = Fact("Whether the defender has said `take` in this bout.")
    trump_shown: Fact[bool] = Fact("Whether this bout has had its one transfer by showing a trump.")
    passed: Fact[list[int]] = Fact("The throwers whose pass still stands.")
    out: Fact[list[int]] = Fact("The seats that have left the game.")
    idle_bouts: Fact[int] = Fact(
        "Bouts in a row in which no card was discarded or drawn and nobody went out."
    )
    fool: Fact[int | None] = Fact(
        "The fool, or the seat that deals for a losing team. None in a draw or before the end."
    )
    exchange_barred: Fact[bool] = Fact(
        "Under `trump_exchange`, whether the exchange card has been picked up from the table."
    )
    _exchange: Fact[Card | None] = Fact("Under `trump_exchange`, the exchange card.")
    _target: Fact[Card | None] = Fact("The oldest open card.")
    _stalemate: Fact[bool] = Fact()

    def is_stalemate(self) -> bool:
        """Whether the game has been drawn by too many idle bouts."""
        return self._stalemate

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
    """One deal of Durak. It takes the arguments of `Game`.

    `leader` appoints the seat that leads first, in place of the holder of the lowest trump.
    """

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
        """Compose the start of a bout. Cards that are not listed have been discarded.

        Args:
            hands: Each seat's cards. A seat without any is out.
            trump: The trump suit. It may be left out if the rules fix it, or have none.
            stock: From the top down. If a trump is turned up, it is the last card.
            attacker: The seat that leads.
            rules: By default, the usual ones for that many hands.
            exchange_barred: Under `trump_exchange`, whether the exchange card has been picked up.
        """
        return cls._from_clauses(
            rules,
            hands,
            trump=trump,
            stock=stock,
            attacker=whole_number(attacker, "attacker"),
            exchange_barred=exchange_barred,
        )

    def places(self) -> list[list[int]]:
        """The seats that went out in each bout, earliest first, and then those still in.

        Seats that were out where the history starts come first.
        """
        return _native.final_places(self)["places"]

    @property
    def epaulettes(self) -> int | None:
        """The unbeaten sixes that the loser took in the last bout. None if the history starts
        after the end."""
        return _native.final_places(self)["epaulettes"]

    if TYPE_CHECKING:

        def legal_moves(self, seat: SupportsIndex | None = None) -> list[DurakMove]: ...  # type: ignore[override]
        def pop(self) -> DurakMove: ...
        def view(self, seat: SupportsIndex | None) -> DurakView: ...


register(DurakRules, DurakMove, Durak, DurakView)
