"""The clauses of Dost Kazığı's position lines."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.cards import top_last
from kozyr._notation.clauses import (
    cards_clause,
    groups_clause,
    seats_clause,
    write_groups,
    write_words,
)
from kozyr._notation.position_text import Notation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from kozyr._games.dost_kazigi.game import DostKazigi
    from kozyr._model.game import Game
    from kozyr._model.rules import Rules
    from kozyr._notation.position_text import Reader


class DostKazigiNotation(Notation):
    readers: ClassVar[dict[str, Reader]] = {
        "table": cards_clause,
        "piles": groups_clause,
        "givers": seats_clause,
        "stack": cards_clause,
    }

    def clauses(self, game: DostKazigi) -> dict[str, Any]:
        piles = game.ordered_piles or map(top_last, game.piles, game.top_cards)
        return {
            "table": write_words(game.table),
            "piles": any(game.piles) and write_groups(piles),
            "stack": write_words(game.stack),
            "givers": any(seat is not None for seat in game.givers) and write_words(game.givers),
        }

    def compose(self, game: Game, rules: Rules, values: dict[str, Any], turn: Any) -> None:
        _native.compose_dost_kazigi(game, rules, **values)


PART = DostKazigiNotation()
