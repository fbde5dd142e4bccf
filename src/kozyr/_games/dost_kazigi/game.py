"""A deal of Dost Kazığı, and a seat's view of it."""

from __future__ import annotations

from kozyr._base.value import public
from kozyr._games.dost_kazigi.moves import DostKazigiMove
from kozyr._games.dost_kazigi.rules import DostKazigiRules
from kozyr._model.game import Game
from kozyr._model.registry import register
from kozyr._model.state import State
from kozyr._model.view import View
from kozyr._native import CardSet, Fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Self, SupportsIndex

    from kozyr._base.cards import Card, CardsLike
    from kozyr.dicts import DostKazigiViewDict


class DostKazigiState(State):
    __slots__ = ()
    table: Fact[CardSet] = Fact("The cards lying face up on the table.")
    piles: Fact[list[CardSet]] = Fact("Each seat's penalty pile.")
    top_cards: Fact[list[Card | None]] = Fact("Each pile's top card, or None.")
    givers: Fact[list[int | None]] = Fact(
        'For each pile, the seat that it may not go back to under `came_from="giver"`.'
    )
    stack: Fact[list[Card]] = Fact("Under `stack_lays`, the cards that were laid, bottom first.")
    ordered_piles: Fact[list[list[Card]] | None] = Fact(
        'Under `carry="run"`, each seat\'s pile as a list, bottom first. Otherwise None.'
    )
    _score_breakdown: Fact[list[int]] = Fact()

    def score_breakdown(self) -> list[int]:
        """Each seat's own pile's penalty. `scores()` adds up partners' piles."""
        return self._score_breakdown

    if TYPE_CHECKING:

        @property
        def rules(self) -> DostKazigiRules: ...


@public
class DostKazigiView(View, DostKazigiState):
    """A seat's view of Dost Kazığı."""

    __slots__ = ()

    if TYPE_CHECKING:

        def legal_moves(self) -> list[DostKazigiMove]: ...  # type: ignore[override]
        def sample(self, seed: SupportsIndex | None = None) -> DostKazigi: ...
        def to_dict(self) -> DostKazigiViewDict: ...


@public
class DostKazigi(Game, DostKazigiState):
    """One deal of Dost Kazığı. It takes the arguments of `Game`."""

    __slots__ = ()

    @classmethod
    def from_position(
        cls,
        hands: Sequence[CardsLike],
        *,
        table: CardsLike = (),
        piles: Sequence[CardsLike] | None = None,
        givers: Sequence[int | None] | None = None,
        stock: CardsLike = (),
        dealer: int | None = None,
        rules: DostKazigiRules | None = None,
        stack: CardsLike = (),
    ) -> Self:
        """Compose a position. The turn follows from the dealer and the sizes of the hands.

        Args:
            hands: Each seat's cards. Cards that are listed nowhere are out of play.
            table: The face-up cards.
            piles: Each seat's penalty pile, from the bottom up.
            givers: Under `came_from="giver"`, who last put cards on each pile.
            stock: From the top down.
            dealer: By default the last seat.
            rules: By default, the usual ones for that many hands.
            stack: Under `stack_lays`, the laid cards from the bottom up.
        """
        return cls._from_clauses(
            rules,
            hands,
            table=table,
            piles=piles,
            givers=givers,
            stock=stock,
            dealer=dealer,
            stack=stack,
        )

    if TYPE_CHECKING:

        def legal_moves(self, seat: SupportsIndex | None = None) -> list[DostKazigiMove]: ...  # type: ignore[override]
        def pop(self) -> DostKazigiMove: ...
        def view(self, seat: SupportsIndex | None) -> DostKazigiView: ...


register(DostKazigiRules, DostKazigiMove, DostKazigi, DostKazigiView)
