"""Turning the core's verdict on a move into an `IllegalMoveError`."""

from __future__ import annotations

from kozyr._arguments import brief
from kozyr._errors import IllegalMoveError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kozyr._game import Game

# In the order of the core's `Refusal`.
REASONS = (
    "legal",
    "unknown_move",
    "game_over",
    "not_your_turn",
    "not_in_hand",
    "must_lead",
    "must_answer",
    "not_defender",
    "not_thrower",
    "already_passed",
    "cards_open",
    "one_card_only",
    "over_limit",
    "rank_not_on_table",
    "does_not_beat",
    "target_needed",
    "target_not_allowed",
    "target_not_open",
    "transfer_off",
    "transfer_in_first_bout",
    "transfer_after_beat",
    "transfer_wrong_rank",
    "transfer_over_limit",
    "show_off",
    "show_used",
    "show_not_trump",
    "no_such_seat",
    "to_own_pile",
    "no_table_match",
    "no_pile_match",
    "back_to_giver",
)


def refuse(game: Game, verdict: int, action: int, seat: int | None) -> IllegalMoveError:
    """The details come from the move, public facts and the mover's own hand, so none leaks."""
    reason = REASONS[verdict]
    if reason == "unknown_move" or reason == "game_over" or seat is None:
        return IllegalMoveError(reason, {"move": brief(action)})
    move = game.rules.move(action)
    details: dict[str, Any] = {"seat": seat, "turn": game.turn, "cards": list(move.cards)}
    if reason == "not_in_hand":
        details["missing"] = list(move.cards - game.hand(seat))
    return IllegalMoveError(reason, details | game._refusal_details(reason, move))
