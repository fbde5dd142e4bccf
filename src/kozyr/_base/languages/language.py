"""What a language must say."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


def inflected(stems: str, endings: str) -> str:
    """Every stem with every ending. `-` is no ending."""
    return " ".join(stem + end.strip("-") for stem in stems.split() for end in endings.split())


class Language:
    """`rank_words` and `suit_words` have an entry for each rank or suit: all that is read as it.

    `names` are the language's own. `game_names` go by the titles that start a rules line.
    """

    def __init__(
        self,
        *,
        names: str,
        corners: str,
        suits: str,
        suit_letters: str,
        card_name: Callable[[int, int], str],
        rank_words: Iterable[str],
        suit_words: Iterable[str],
        and_words: str,
        of_words: str = "",
        game_names: dict[str, tuple[str, ...]],
        refusals: dict[str, str],
    ) -> None:
        self.names = names.split()
        self.corners = corners.split()
        self.suits = suits.split()
        self.suit_letters = suit_letters
        self.card_name = card_name
        self.rank_words = tuple(rank_words)
        self.suit_words = tuple(suit_words)
        self.and_words = and_words.split()
        self.of_words = of_words.split()
        self.game_names = game_names
        self.refusals = refusals
