"""The clauses of Durak's position lines."""

from __future__ import annotations

from kozyr import _native
from kozyr._base.errors import NotationError
from kozyr._language.phrases import phrase
from kozyr._notation.clauses import (
    cards_clause,
    flag_clause,
    groups_clause,
    number_clause,
    numbers_clause,
    write_words,
)
from kozyr._notation.position_text import Notation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from kozyr._base.cards import Card
    from kozyr._games.durak.game import Durak
    from kozyr._model.game import Game
    from kozyr._model.rules import Rules
    from kozyr._notation.position_text import Reader


def _bout(text: str, dialect: str | None) -> list[tuple[Card, Card | None]]:
    """Attack cards, each after its cover and a slash if it is beaten."""
    table: list[tuple[Card, Card | None]] = []
    for number, cards in enumerate(groups_clause(text, dialect)):
        if number:
            if not cards or not table or table[-1][1]:
                raise NotationError(phrase("position.cover_first"))
            table[-1] = cards.pop(0), table[-1][0]
        table += [(card, None) for card in cards]
    return table


class DurakNotation(Notation):
    readers: ClassVar[dict[str, Reader]] = {
        "trump": lambda text, dialect: text,
        "table": _bout,
        "known": cards_clause,
        **dict.fromkeys(("passed", "out"), numbers_clause),
        **dict.fromkeys(
            ("attacker", "defender", "position", "leader", "idle-bouts"), number_clause
        ),
        **dict.fromkeys(
            ("taking", "trump-shown", "first-bout", "first-discard", "exchange-barred"), flag_clause
        ),
    }

    def clauses(self, game: Durak) -> dict[str, Any]:
        position, defender, first_bout, first_discard = game._bookkeeping()
        known = [card for seat in range(game.rules.players) for card in game.exposed(seat)]
        return {
            "trump": game.trump,
            "attacker": game.attacker,
            "defender": defender,
            "position": position != game.attacker and position,
            "leader": game.leader != game.attacker and game.leader,
            "table": write_words(
                f"{cover}/{card}" if cover else card for card, cover in game.table
            ),
            "taking": game.taking,
            "trump-shown": game.trump_shown,
            "passed": write_words(game.passed),
            "out": write_words(game.out),
            "known": write_words(sorted(known)),
            "first-bout": first_bout,
            "first-discard": first_discard,
            "exchange-barred": game.exchange_barred,
            "idle-bouts": game.idle_bouts or None,
        }

    def compose(self, game: Game, rules: Rules, values: dict[str, Any], turn: Any) -> None:
        if "trump" not in values and rules.options()["trumps"] == "turned":
            raise NotationError(phrase("position.no_clause", name="trump"))
        if turn != [None]:
            values.setdefault("attacker", turn[0] if turn and not values.get("table") else 0)
        _native.compose_durak(game, rules, **values)


PART = DurakNotation()
