"""What a language must say."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Language:
    """The spellings are rows of words in rank or suit order; the first row is for writing."""

    def __init__(
        self,
        *,
        corners: str,
        rank_spellings: tuple[str, ...],
        suit_spellings: tuple[str, ...],
        card_name: Callable[[int, int], str],
        refusals: dict[str, str],
    ) -> None:
        self.corners = corners.split()
        self.suits = suit_spellings[0].split()
        self.rank_spellings = rank_spellings
        self.suit_spellings = suit_spellings
        self.card_name = card_name
        self.refusals = refusals
