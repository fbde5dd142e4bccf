"""Turning the core's verdict on a move into an `IllegalMoveError`."""

from __future__ import annotations

from kozyr._base.arguments import brief
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._base.verdicts import REASONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._model.game import Game


def refuse(
    game: Game, verdict: int, action: int, seat: int | None, *, named: bool
) -> IllegalMoveError:
    """The details come from the move, public facts and the mover's own hand, so none leaks."""
    reason = REASONS[verdict]
    moves = game.rules._move_type._all
    if reason == "unknown_move" and named and 0 <= action < len(moves):
        return IllegalMoveError("option_off", {"move": str(moves[action])})
    if reason == "unknown_move" or reason == "game_over" or seat is None:
        return IllegalMoveError(reason, {"move": brief(action)})
    move = game.rules.move(action)
    details: dict[str, Any] = {"seat": seat, "turn": game.turn, "cards": list(move.cards)}
    if reason == "not_in_hand":
        details["missing"] = list(move.cards - game.hand(seat))
    details |= game._refusal_details(reason, move)
    return IllegalMoveError(reason, details)._among(game.names)
