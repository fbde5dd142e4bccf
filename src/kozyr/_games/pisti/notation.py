"""The clauses of Pişti's position lines."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.cards import top_last
from kozyr._notation.clauses import (
    card_clause,
    cards_clause,
    groups_clause,
    number_clause,
    numbers_clause,
    write_groups,
    write_words,
)
from kozyr._notation.position_text import Notation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from kozyr._games.pisti.game import Pisti
    from kozyr._model.game import Game
    from kozyr._model.rules import Rules
    from kozyr._notation.position_text import Reader


class PistiNotation(Notation):
    readers: ClassVar[dict[str, Reader]] = {
        "pile": cards_clause,
        "face-down": cards_clause,
        "captured": groups_clause,
        "bottom-card": card_clause,
        "pistis": numbers_clause,
        "jack-pistis": numbers_clause,
        "last-capture": number_clause,
        "bluff-card": card_clause,
        "believed": cards_clause,
        "suspects": cards_clause,
    }

    def clauses(self, game: Pisti) -> dict[str, Any]:
        sides = len(game.rules.sides)
        scores = game.score_breakdown()[:sides]
        pistis, jack_pistis = [s.pistis for s in scores], [s.jack_pistis for s in scores]
        return {
            "pile": write_words(top_last(game.pile, game.top_card)),
            "face-down": write_words(game.face_down),
            "captured": any(game.captured) and write_groups(game.captured[:sides]),
            "pistis": any(pistis) and write_words(pistis),
            "jack-pistis": any(jack_pistis) and write_words(jack_pistis),
            "last-capture": game.last_capture,
            "bottom-card": game.bottom_card,
            "bluff-card": game.bluff_card,
            "believed": write_words(game.believed),
            "suspects": write_words(game._suspects() - filter(None, [game.bluff_card])),
        }

    def compose(self, game: Game, rules: Rules, values: dict[str, Any], turn: Any) -> None:
        _native.compose_pisti(game, rules, **values)


PART = PistiNotation()
