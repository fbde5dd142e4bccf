"""A deal of Pişti, and a seat's view of it."""

from __future__ import annotations

from kozyr._base.cards import parse_cards
from kozyr._base.value import Value, public
from kozyr._games.pisti.moves import PistiMove
from kozyr._games.pisti.rules import PistiRules
from kozyr._model.game import Game
from kozyr._model.registry import register
from kozyr._model.state import State
from kozyr._model.view import View
from kozyr._native import CardSet, Fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Self, SupportsIndex

    from kozyr._base.cards import Card, CardLike, CardsLike
    from kozyr.dicts import PistiViewDict


@public
class PistiScore(Value):
    """A side's score in parts.

    Attributes:
        card_points: What its captured cards are worth.
        majority: The points for the most cards, which are given at the end.
        pistis: How many bonuses for a pişti it has won. A true bluff that was challenged wins two.
        jack_pistis: The same for jacks.
        bonus: What those two kinds have earned.
    """

    card_points: int
    majority: int
    pistis: int
    jack_pistis: int
    bonus: int

    @property
    def total(self) -> int:
        """The figure that `scores()` shows."""
        return self.card_points + self.majority + self.bonus


class PistiState(State):
    __slots__ = ()
    pile: Fact[CardSet] = Fact("The cards in the pile. A view leaves out the face-down ones.")
    pile_size: Fact[int] = Fact("How many cards are in the pile, face-down ones included.")
    top_card: Fact[Card | None] = Fact("The pile's top card, or None.")
    bottom_card: Fact[Card | None] = Fact("The deck's last card, or None if it was not shown.")
    face_down: Fact[CardSet] = Fact(
        "The centre cards that were dealt face down. Empty in a view that has not seen them."
    )
    captured: Fact[list[CardSet]] = Fact(
        "For each seat, its side's captured cards. A view leaves out those it has not seen."
    )
    captured_sizes: Fact[list[int]] = Fact("For each seat, how many cards its side has captured.")
    last_capture: Fact[int | None] = Fact(
        "The side that captured last, as its lowest seat, or None."
    )
    bluffer: Fact[int | None] = Fact("The seat whose bluff awaits an answer, or None.")
    bluff_card: Fact[Card | None] = Fact(
        "The card of that bluff. None in any view but the bluffer's."
    )
    believed: Fact[CardSet] = Fact(
        "The bluffs that were captured face down. A view leaves out those it has not seen."
    )
    _capturing: Fact[CardSet] = Fact("All the cards that would capture the pile.")
    _score_breakdown: Fact[list[dict[str, int]]] = Fact()

    def score_breakdown(self) -> list[PistiScore]:
        """Each seat's score so far, in parts. Partners show the same."""
        return [PistiScore(*parts.values()) for parts in self._score_breakdown]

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
    """One deal of Pişti. It takes the arguments of `Game`."""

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
        """Compose a position. The turn follows from the dealer and the sizes of the hands.

        Args:
            hands: Each seat's cards. Cards that are listed nowhere are out of play.
            pile: Its face-up cards, from the bottom up.
            face_down: The cards under those.
            stock: From the top down.
            captured: Each side's cards.
            pistis: How many piştis each side has made.
            jack_pistis: How many each has made with jacks.
            last_capture: A seat of the side that captured last.
            dealer: By default the last seat.
            rules: By default, the usual ones for that many hands.
            bluff_card: A card that has just been played face down.
            believed: Which of the captured cards were played face down.
        """
        hidden = parse_cards(face_down)
        return cls._from_clauses(
            rules,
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

    if TYPE_CHECKING:

        def legal_moves(self, seat: SupportsIndex | None = None) -> list[PistiMove]: ...  # type: ignore[override]
        def pop(self) -> PistiMove: ...
        def view(self, seat: SupportsIndex | None) -> PistiView: ...


register(PistiRules, PistiMove, Pisti, PistiView)
