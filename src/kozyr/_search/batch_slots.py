"""A batch's slots as games, and as release 1.1 pickled them: by position line."""

from kozyr._base.arguments import number_in
from kozyr._base.errors import PositionError
from kozyr._model.game import Game
from kozyr._model.rules import Rules
from kozyr._native import Games
from kozyr._notation.position_text import from_text


def game_in(games: Games, rules: Rules, slot: int) -> Game:
    game = rules._game_type(rules, seed=0)
    games.copy_into(game, slot)
    return game


def restore_slots(games: Games, slots: list[object], seat: int | None, auto_reset: bool) -> None:
    for slot, saved in enumerate(slots):
        match saved:
            case (str(line), deals, loads, None | list() as kept):
                game = from_text(line)
            case _:
                raise TypeError(f"slot {slot} of a pickled Batch is malformed")
        if seat is not None and game.turn not in (seat, None):
            raise PositionError(f"slot {slot} of a pickled Batch does not wait for seat {seat}")
        if kept is not None:
            kept = [number_in(gain, "a result", 1 - 2**31, 2**31 - 1) for gain in kept]
            if not auto_reset or game.is_over() or len(kept) != len(game.rules.sides) or sum(kept):
                raise PositionError(f"slot {slot} of a pickled Batch has an impossible result")
        games.copy_from(game, slot)
        games.restore_slot(
            slot,
            number_in(deals, "a count of deals", 0, 2**64 - 1),
            number_in(loads, "a count of loads", 0, 2**32 - 1),
            kept,
        )
