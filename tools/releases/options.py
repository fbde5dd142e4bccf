"""Random rules. This runs on the release, which says what options and values there are."""

from random import Random
from typing import Any

import kozyr

GAMES = ("durak", "pisti", "durak", "dost-kazigi")  # Durak has the most options.
POINTS = (0, 5, 255)
RANKS = "23456789TJQKA"
CHOICES: dict[str, tuple[Any, ...]] = {
    "players": (2, 3, 4, 4, 5, 6),
    "target": (11, 40, 101),
    "pisti_points": POINTS,
    "jack_pisti_points": POINTS,
    "majority_points": POINTS,
    "deck_size": (24, 52),
    "attack_limit": (None, None, 1, 3, 5),
    "first_discard_limit": (1, 2, 5),
    "throwers": ("neighbours", "neighbours", "attacker", "nobody"),
    "stalemate_bouts": (1, 2, 5, 20),
    "games": (1, 2, 3),
    "next_leader": ("after_fool", "before_fool"),
    "hands": (1, 2, 3),
    "came_from": ("giver",),
}
POINT_TABLES = ("card_points", "penalties")


def random_value(option: str, default: object, rng: Random) -> object:
    if isinstance(default, bool):
        return not default
    if option in POINT_TABLES:
        cards = [rank + suit for rank in RANKS for suit in "cdhs"]
        keys = rng.sample([*RANKS, *cards], rng.randrange(12))
        return {key: rng.choice([0, 1, 2, 7, 255]) for key in keys}
    if option not in CHOICES:
        raise SystemExit(f"the release has the option {option!r}: give it values in {__file__}")
    return rng.choice(CHOICES[option])


def random_rules(name: str, rng: Random) -> kozyr.Rules:
    usual = kozyr.parse_rules(name)
    # The usual rules and their near relations have fast paths, so they must come up too.
    odds = rng.choice([0, 0.15, 0.4, 0.4, 0.4, 0.6])
    while True:
        options = {
            option: random_value(option, default, rng)
            for option, default in usual.options().items()
            if rng.random() < (2 * odds if option == "players" else odds)
        }
        try:
            return type(usual)(**options)
        except kozyr.RulesError:
            continue
