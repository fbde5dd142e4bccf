"""A case is one game under random rules, as the release played it. Both builds replay it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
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
    "hand_size": (2, 4, 5, 7),
    "trumps": ("none", "d", "s"),
    "protected_suit": ("s", "c"),
    "carry": ("run",),
    "must_match": ("card", "hand"),
    "deliver": ("next",),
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


# Where in the case a value was seen, and the value.
Observations = Iterator[tuple[str, Any]]
ENDING_NODES = 20_000
SPOT_CHECK_PLIES = 11


@dataclass
class Case:
    line: str
    seed: int
    dealer: int
    moves: list[tuple[int, int]]  # Seats and action ids.
    solved_plies: list[int]  # Where the release's solver needed at most ENDING_NODES.
    action_ids: int  # How many the release has for this game, under any options.
    stored: dict[str, str]  # Records and pickles that the release wrote.

    @property
    def rules(self) -> kozyr.Rules:
        return kozyr.parse_rules(self.line)

    @property
    def viewers(self) -> list[int | None]:
        return [*range(self.rules.players), None]

    def game_at(self, ply: int) -> kozyr.Game:
        game = type(self.rules.deal(0))(self.rules, seed=self.seed, dealer=self.dealer)
        for seat, action in self.moves[:ply]:
            game.push(action, seat)
        return game

    def middle(self) -> kozyr.Game:
        return self.game_at(len(self.moves) // 2)

    def end(self) -> kozyr.Game:
        return self.game_at(len(self.moves))

    def positions(self) -> Iterator[tuple[str, kozyr.Game]]:
        """Every position, as one live game."""
        game = self.game_at(0)
        yield "ply 0", game
        for seat, action in self.moves:
            game.push(action, seat)
            yield f"ply {game.ply}", game

    def some_positions(self) -> Iterator[tuple[str, kozyr.Game]]:
        """Evenly spaced ones, and those that such spacing would seldom meet."""
        for where, game in self.positions():
            rare = game.ply == 1 or game.is_over() or getattr(game, "trump_shown", False)
            if rare or (game.ply + self.seed) % SPOT_CHECK_PLIES == 0:
                yield where, game

    def views(
        self, positions: Iterator[tuple[str, kozyr.Game]]
    ) -> Iterator[tuple[str, kozyr.View]]:
        viewers = self.viewers
        for where, game in positions:
            for seat in viewers:
                yield f"{where}, seat {seat}", game.view(seat)


def play_out(game: kozyr.Game, rng: Random) -> None:
    """In free order, the seat that moves need not be on turn."""
    while not game.is_over():
        seat = rng.choice([seat for seat in game.awaited if game.legal_moves(seat)])
        game.push(rng.choice(game.legal_moves(seat)), seat)


@cache
def action_ids(name: str) -> int:
    rules = kozyr.parse_rules(name)
    found = 0
    with suppress(kozyr.IllegalMoveError):
        while rules.move(found):
            found += 1
    return found


def solved_plies(case: Case) -> list[int]:
    # Up to 1.1 the solver ignored the stalemate limit, which is out of reach only at its default.
    if len(case.rules.sides) != 2 or "stalemate_bouts" in case.line:
        return []
    plies = [len(case.moves) - left for left in (3, 8, 14, 22, 34) if left <= len(case.moves)]
    return [
        ply
        for ply in plies
        if kozyr.solve(case.game_at(ply), all_moves=True, max_nodes=ENDING_NODES).exact
    ]


def random_case(number: int) -> Case:
    rng = Random(number)
    rules = random_rules(GAMES[number % len(GAMES)], rng)
    seed, dealer = rng.getrandbits(64), rng.randrange(rules.players)
    case = Case(str(rules), seed, dealer, [], [], action_ids(rules.name), {})
    play_out(game := case.game_at(0), rng)
    case.moves = [(seat, int(move)) for seat, move in game.history]
    case.solved_plies = solved_plies(case)
    return case
