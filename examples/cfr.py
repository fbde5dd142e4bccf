"""CFR+ for a late position with hidden cards. OpenSpiel measures how exploitable the result is.

python examples/cfr.py    # needs kozyr[openspiel]

A position is not yet a game of hidden cards: with the deal fixed, each seat would in effect know
the other's hand. So the game starts with chance, over every deal that a spectator could believe.
"""

from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray
from open_spiel.python.algorithms.exploitability import nash_conv
from open_spiel.python.policy import Policy

import kozyr
from kozyr.adapters.openspiel import load_game

Deals = list[tuple[kozyr.Game, float]]  # Each with its probability.


def ending(seed: int, cards_left: int) -> kozyr.Game:
    """Two-player Pişti. Only the seat that took the face-down cards can work out the other hand."""
    game = kozyr.PistiRules(players=2).deal(seed)
    while game.ply < 48 - cards_left:
        game.push(game.legal_moves()[0])
    return game


class Decision:
    """What is learnt at one information set."""

    def __init__(self, key: str, moves: list[kozyr.Move]) -> None:
        self.key, self.moves = key, moves
        self.regrets, self.played = np.zeros((2, len(moves)))
        self.strategy = shares(self.regrets)


def shares(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    return weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))


class CFR:
    def __init__(self, deals: Deals) -> None:
        self.deals, self.iterations = deals, 0
        self.decisions: dict[int, Decision] = {}

    def iterate(self) -> None:
        self.iterations += 1
        for seat in 0, 1:
            for deal, chance in self.deals:
                self.walk(deal, seat, chance, chance)
            for decision in self.decisions.values():
                decision.regrets = decision.regrets.clip(0)
                decision.strategy = shares(decision.regrets)

    def walk(self, game: kozyr.Game, seat: int, own_reach: float, rival_reach: float) -> float:
        """The seat's expected return. Its regrets are added to on the way."""
        mover = game.turn
        if mover is None:
            return game.returns()[seat]
        known = game.information_hash(mover)
        if known not in self.decisions:
            self.decisions[known] = Decision(game.information_key(mover), game.legal_moves())
        decision, values = self.decisions[known], []
        for move, chance in zip(decision.moves, decision.strategy, strict=True):
            own, rival = (chance, 1) if mover == seat else (1, chance)
            game.push(move)
            values.append(self.walk(game, seat, own_reach * own, rival_reach * rival))
            game.pop()
        value = float(decision.strategy @ values)
        if mover == seat:
            decision.regrets += rival_reach * np.subtract(values, value)
            decision.played += self.iterations * own_reach * decision.strategy
        return value


class Subgame(pyspiel.Game):
    """For OpenSpiel: chance picks one of the deals, and the adapter's game goes on from there."""

    def __init__(self, deals: Deals) -> None:
        self.deals, self.whole = deals, load_game(deals[0][0].rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.whole.num_distinct_actions(),
            max_chance_outcomes=len(deals),
            num_players=2,
            min_utility=self.whole.min_utility(),
            max_utility=self.whole.max_utility(),
            utility_sum=0.0,
            max_game_length=self.whole.max_game_length(),
        )
        super().__init__(self.whole.get_type(), info, {})

    def new_initial_state(self) -> "SubgameState":
        return SubgameState(self)


class SubgameState(pyspiel.State):
    dealt: Any = None  # The adapter's state, once chance has moved.

    def current_player(self) -> int:
        return pyspiel.PlayerId.CHANCE if self.dealt is None else self.dealt.current_player()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(number, chance) for number, (_, chance) in enumerate(self.get_game().deals)]

    def _legal_actions(self, player: int) -> list[int]:
        return self.dealt.legal_actions(player)

    def _apply_action(self, action: int) -> None:
        if self.dealt is None:
            game = self.get_game()
            self.dealt = game.whole.new_initial_state(game.deals[action][0])
        else:
            self.dealt.apply_action(action)

    def information_state_string(self, player: int | None = None) -> str:
        return self.dealt.information_state_string(
            self.current_player() if player is None else player
        )

    def is_terminal(self) -> bool:
        return self.dealt is not None and self.dealt.is_terminal()

    def returns(self) -> list[float]:
        return [0.0, 0.0] if self.dealt is None else self.dealt.returns()


class AveragePolicy(Policy):
    def __init__(self, cfr: CFR, game: Subgame) -> None:
        super().__init__(game, [0, 1])
        self.table = {
            decision.key: dict(zip(decision.moves, shares(decision.played), strict=True))
            for decision in cfr.decisions.values()
        }

    def action_probabilities(self, state: SubgameState, player_id: int | None = None) -> Any:
        return self.table[state.information_state_string()]


if __name__ == "__main__":
    public = ending(seed=3, cards_left=4).view(None)
    print(public)
    deals = kozyr.Sampler(public).deals()
    cfr, game = CFR(deals), Subgame(deals)
    for iterations in 1, 30:
        while cfr.iterations < iterations:
            cfr.iterate()
        measured = nash_conv(game, AveragePolicy(cfr, game)) / 2
        print(f"{iterations:4} iterations: exploitability {measured:.5f}")
    print(f"{len(deals)} deals, {len(cfr.decisions)} information sets")
