"""A deal of Pişti, and a seat's view of it."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.cards import parse_cards, text_or_none, texts
from kozyr._base.value import Value, public
from kozyr._games.pisti.moves import PistiMove
from kozyr._games.pisti.rules import PistiRules
from kozyr._model.game import Game
from kozyr._model.registry import register
from kozyr._model.state import State
from kozyr._model.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Self, SupportsIndex

    from kozyr._base.cards import CardLike, CardsLike
    from kozyr.dicts import PistiViewDict


@public
class PistiScore(Value):
    """A side's score in parts. `bonus` is what its `pistis` and `jack_pistis` earned.

    Where there are bluffs, those count each bonus won: two for a true bluff that was challenged.
    """

    __slots__ = ("card_points", "majority", "pistis", "jack_pistis", "bonus")  # noqa: RUF023
    card_points: int
    majority: int
    pistis: int
    jack_pistis: int
    bonus: int

    @property
    def total(self) -> int:
        """The figure that `scores()` shows."""
        return self.card_points + self.majority + self.bonus

    def _to_dict(self) -> dict[str, int]:
        return dict(zip(self.__slots__, self._values(), strict=True))


class PistiState(State, _native.PistiFacts):
    __slots__ = ()

    def score_breakdown(self) -> list[PistiScore]:
        """Each seat's score so far, in parts. Partners show the same."""
        return [PistiScore(*parts) for parts in self._score_parts()]

    def _own_facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {
            "pile": texts(self.pile),
            "pile_size": self.pile_size,
            "top_card": text_or_none(self.top_card),
            "bottom_card": text_or_none(self.bottom_card),
            "face_down": texts(self.face_down),
            "captured": [texts(cards) for cards in self.captured],
            "captured_sizes": self.captured_sizes,
            "last_capture": self.last_capture,
            "score_breakdown": [score._to_dict() for score in self.score_breakdown()],
        }
        if self.rules.bluff:
            facts["bluffer"], facts["bluff_card"] = self.bluffer, text_or_none(self.bluff_card)
            facts["believed"] = texts(self.believed)
        return facts

    if TYPE_CHECKING:

        @property
        def rules(self) -> PistiRules: ...


@public
class PistiView(View, PistiState):
    """A seat's view of Pişti."""

    __slots__ = ()

    if TYPE_CHECKING:

        def legal_moves(self) -> list[PistiMove]: ...  # type: ignore[override]
        def sample(self, seed: SupportsIndex | None = None) -> Pisti: ...
        def to_dict(self) -> PistiViewDict: ...


@public
class Pisti(Game, PistiState):
    """One deal of Pişti."""

    __slots__ = ()

    @classmethod
    def from_position(
        cls,
        hands: Sequence[CardsLike],
        *,
        pile: CardsLike = (),
        face_down: CardsLike = (),
        stock: CardsLike = (),
        captured: Sequence[CardsLike] | None = None,
        pistis: Sequence[int] | None = None,
        jack_pistis: Sequence[int] | None = None,
        last_capture: int | None = None,
        dealer: int | None = None,
        rules: PistiRules | None = None,
        bluff_card: CardLike | None = None,
        believed: CardsLike = (),
    ) -> Self:
        """A position in mid-hand. The turn follows from the dealer and the hands' sizes.

        `pile` runs from the bottom up, with `face_down` under it, and `stock` from the top down.
        `captured` and the counts of piştis have an entry for each side. Unlisted cards are out
        of play. `bluff_card` has just been played face down, and `believed` are those of the
        captured cards that were.
        """
        game = cls.__new__(cls)
        hidden = parse_cards(face_down)
        _native.compose_pisti(
            game,
            cls._rules_for(hands, rules),
            hands,
            pile=hidden + parse_cards(pile),
            face_down=hidden,
            stock=stock,
            captured=captured,
            pistis=pistis,
            jack_pistis=jack_pistis,
            last_capture=last_capture,
            dealer=dealer,
            bluff_card=bluff_card,
            believed=believed,
        )
        return game

    if TYPE_CHECKING:

        def legal_moves(self, seat: SupportsIndex | None = None) -> list[PistiMove]: ...  # type: ignore[override]
        def pop(self) -> PistiMove: ...
        def view(self, seat: SupportsIndex | None) -> PistiView: ...


register(PistiRules, PistiMove, Pisti, PistiView)
