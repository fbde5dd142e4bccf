"""A deal of Dost Kazığı, and a seat's view of it."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.cards import text_or_none, texts
from kozyr._base.value import public
from kozyr._games.dost_kazigi.moves import DostKazigiMove
from kozyr._games.dost_kazigi.rules import DostKazigiRules
from kozyr._model.game import Game
from kozyr._model.registry import register
from kozyr._model.state import State
from kozyr._model.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Self, SupportsIndex

    from kozyr._base.cards import CardsLike
    from kozyr.dicts import DostKazigiViewDict


class DostKazigiState(State, _native.DostKazigiFacts):
    __slots__ = ()

    def _own_facts(self) -> dict[str, Any]:
        return {
            "table": texts(self.table),
            "piles": [texts(pile) for pile in self.ordered_piles or self.piles],
            "top_cards": [text_or_none(card) for card in self.top_cards],
            "givers": self.givers,
            "score_breakdown": self.score_breakdown(),
        } | ({"stack": texts(self.stack)} if self.rules.stack_lays else {})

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
    """One deal of Dost Kazığı."""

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
        """A position in mid-hand. The turn follows from the dealer and the hands' sizes.

        Piles and `stack` run from the bottom up, and `stock` from the top down. `givers` says who
        last put cards on each pile, under `came_from="giver"`. Unlisted cards are out of play.
        """
        game = cls.__new__(cls)
        _native.compose_dost_kazigi(
            game,
            cls._rules_for(hands, rules),
            hands,
            table=table,
            piles=piles,
            givers=givers,
            stock=stock,
            dealer=dealer,
            stack=stack,
        )
        return game

    def _refusal_details(self, reason: str, move: DostKazigiMove) -> dict[str, Any]:
        matched = move.destination if move.kind == "add" else move.source
        return {"source": matched, "destination": move.destination}

    if TYPE_CHECKING:

        def legal_moves(self, seat: SupportsIndex | None = None) -> list[DostKazigiMove]: ...  # type: ignore[override]
        def pop(self) -> DostKazigiMove: ...
        def view(self, seat: SupportsIndex | None) -> DostKazigiView: ...


register(DostKazigiRules, DostKazigiMove, DostKazigi, DostKazigiView)
