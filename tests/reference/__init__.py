"""A slow, plain implementation of the three games, written from the rules alone.

It is the independent check on the library, so it must never import it or borrow its logic.
"""

from .dost_kazigi import DostKazigi
from .durak import Durak
from .endgames import move_values
from .options import PRESETS, clashes, forbidden
from .pisti import Pisti

__all__ = [
    "GAMES",
    "PRESETS",
    "DostKazigi",
    "Durak",
    "Pisti",
    "clashes",
    "forbidden",
    "move_values",
    "perft",
    "shuffled_deck",
]

GAMES = {"Pisti": Pisti, "Durak": Durak, "DostKazigi": DostKazigi}


def perft(game, depth):
    """Count the move sequences of exactly `depth` moves, each made by the seat on turn."""
    if depth == 0:
        return 1
    total = 0
    for move in game.legal_moves():
        child = game.copy()
        child.push(move)
        total += perft(child, depth - 1)
    return total


def shuffled_deck(name, options, rng):
    """Shuffle with the `random.Random` given until the game accepts the deck."""
    cls = GAMES[name]
    deck = cls.cards(options)
    while True:
        rng.shuffle(deck)
        if cls.accepts(options, deck):
            return deck
