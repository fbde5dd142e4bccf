"""A case is one game as the release played it. Both builds replay it, and say what they see."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import kozyr

from .options import GAMES, random_rules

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
    if len(case.rules.sides) != 2:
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
