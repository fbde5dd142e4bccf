"""Playing the seats that a Gymnasium agent does not."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from kozyr import Game, PositionError, View
from kozyr.adapters._environments import draw_seed
from kozyr.bots import ExpertBot, GreedyBot, RandomBot

Bot = Callable[[View], Any]

_TRIES = 100
# With so small a budget, the solver finds next to nothing.
NAMED_RIVALS: dict[str, Any] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "network": partial(ExpertBot, level=4, iterations=1),
}


def play_rivals(game: Game, seat: int, rivals: str | Bot, random: np.random.Generator) -> None:
    """Until the seat is on turn, or the game is over."""
    if isinstance(rivals, str):
        rivals = NAMED_RIVALS[rivals](seed=draw_seed(random))
    while game.turn not in (None, seat):
        game.push(rivals(game._shown_to(rivals, game.turn)))


def first_turn(start: Game, seat: int, rivals: str | Bot, random: np.random.Generator) -> Game:
    """A copy of `start`, played on to the seat's turn. An episode needs a step."""
    for _ in range(_TRIES):
        game = start.copy()
        play_rivals(game, seat, rivals, random)
        if not game.is_over():
            return game
    raise PositionError(f"from this position, the game ends before seat {seat} has a move")
