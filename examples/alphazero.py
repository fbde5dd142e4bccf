"""Learns a game from self-play alone, in AlphaZero's way and in NumPy, and then meets GreedyBot.

    python examples/alphazero.py [RULES] [--seconds 300] [--seed 1] [--deals 200]

A policy and a value guide a tree search, and are trained on the games that it plays against itself.
There it searches with open cards, which gives less noisy targets. In the arena it has only its
view, and each simulation guesses the hidden cards afresh.
"""

import argparse
import os
import time
from collections import deque
from collections.abc import Callable

if __name__ == "__main__":  # One core. BLAS reads these when NumPy is imported.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import numpy as np

import kozyr
from kozyr.bots import GreedyBot

HIDDEN = 64
GAMES, PLIES = 256, 16  # A generation is this many moves in each of this many games.
SIMULATIONS, EXPLORATION, NOISE = 16, 0.9, 0.1
LAMBDA = 0.9  # At 1, a value's target is the game's result. Less trades the deal's luck for bias.
MEMORY, MINIBATCH, RATE = 3, 256, 1.5e-3  # Each generation is trained on MEMORY times.


class Perceptron:
    """One hidden layer, trained by RMSProp."""

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        shapes = (inputs, HIDDEN), (HIDDEN, outputs)
        self.weights = [0.03 * rng.standard_normal(shape, np.float32) for shape in shapes]
        self.squares = [np.zeros(shape, np.float32) for shape in shapes]
        self.steps = 0

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        self.inputs, self.hidden = inputs, np.maximum(inputs @ self.weights[0], 0)
        return self.hidden @ self.weights[1]

    def correct(self, errors: np.ndarray, rate: float) -> None:
        """`errors` is the gradient of the loss at the outputs of the last call."""
        hidden_errors = errors @ self.weights[1].T * (self.hidden > 0)
        gradients = self.inputs.T @ hidden_errors, self.hidden.T @ errors
        self.steps += 1
        for weights, squares, gradient in zip(self.weights, self.squares, gradients, strict=True):
            squares += (gradient**2 - squares) / min(self.steps, 500)
            weights -= rate * gradient / (np.sqrt(squares) + 1e-3)


class Learner:
    """A policy and a value, and the games that they learn from."""

    def __init__(self, rules: kozyr.Rules, seed: int) -> None:
        self.rules, self.layout, self.seed = rules, kozyr.feature_layout(rules), seed
        self.rng = np.random.default_rng(seed)
        self.policy = Perceptron(self.layout.size, rules.num_actions, self.rng)
        self.value = Perceptron(self.layout.size + 52 * rules.players, rules.players, self.rng)
        self.batch = kozyr.Batch(rules, GAMES, seed=seed, auto_reset=True)

    def priors(self, seen: np.ndarray, masks: np.ndarray) -> np.ndarray:
        odds = np.exp(self.policy(seen).clip(-30, 30)) * masks
        return odds / odds.sum(axis=1, keepdims=True)

    def values(self, seen: np.ndarray, hands: np.ndarray) -> np.ndarray:
        """Each seat's return, the mover's first. The hands show what the last mover has kept."""
        return self.value(np.hstack([seen, hands.reshape(len(seen), -1)]))

    def search(
        self, roots: kozyr.View | kozyr.Batch, simulations: int, leaves: int, **options: float
    ) -> kozyr.TreeSearch:
        tree = kozyr.TreeSearch(
            roots, simulations, leaves=leaves, exploration=EXPLORATION, **options
        )
        seen = np.empty((leaves, self.layout.size), np.float32)
        masks = np.empty((leaves, self.rules.num_actions), bool)
        hands = np.empty((leaves, self.rules.players, 1), "<u8")
        while n := tree.select(observations=seen, masks=masks, hands=hands[..., 0]):
            cards = np.unpackbits(hands[:n].view(np.uint8), axis=2, count=52, bitorder="little")
            tree.back_up(self.priors(seen[:n], masks[:n]), self.values(seen[:n], cards))
        return tree

    def observe(self) -> tuple[np.ndarray, ...]:
        """Each mover's features and legal moves, and all the hands and seats, the mover's first."""
        players = self.rules.players
        masks, turns = np.empty((GAMES, self.rules.num_actions), bool), np.empty(GAMES, int)
        self.batch.observe(masks=masks, turns=turns)
        seats = (turns + np.arange(players)[:, None]) % players
        seen = np.empty((players, GAMES, self.layout.size), np.float32)
        for place in range(players):
            self.batch.observe(observations=seen[place], seats=seats[place])
        return seen[0], masks, seen[..., self.layout.segments["hand"]].swapaxes(0, 1), seats.T

    def play_ply(self) -> tuple[np.ndarray, ...]:
        """Search every game, and draw its move in proportion to the visits."""
        position, seed = self.observe(), self.rng.integers(2**63)
        tree = self.search(self.batch, SIMULATIONS, GAMES, noise=NOISE, open_cards=True, seed=seed)
        visits = np.empty((GAMES, self.rules.num_actions), np.float32)
        tree.report(visits=visits)
        moves = (visits.cumsum(axis=1) > self.rng.integers(SIMULATIONS, size=(GAMES, 1))).argmax(1)
        returns, done = np.empty((GAMES, self.rules.players), np.float32), np.empty(GAMES, bool)
        self.batch.step(moves, returns=returns, done=done)
        return *position, visits / SIMULATIONS, returns, done

    def self_play(self) -> list[np.ndarray]:
        """A generation's positions, with their targets: the shares of visits, and TD(λ) returns."""
        plies = [self.play_ply() for _ in range(PLIES)]
        seen, _, hands, seats = self.observe()
        games, outlook, rows = np.arange(GAMES)[:, None], np.empty(seats.shape, np.float32), []
        outlook[games, seats] = self.values(seen, hands)
        for seen, masks, hands, seats, shares, returns, done in reversed(plies):
            outlook[done] = returns[done]
            targets = outlook[games, seats]
            rows.append((seen, masks, hands, shares, targets))
            outlook[games, seats] = LAMBDA * targets + (1 - LAMBDA) * self.values(seen, hands)
        return [np.concatenate(column) for column in zip(*rows, strict=True)]

    def study(self, generation: list[np.ndarray], rate: float) -> None:
        """One pass down the policy's cross entropy and the value's squared error."""
        for rows in self.rng.permutation(GAMES * PLIES).reshape(-1, MINIBATCH):
            seen, masks, hands, shares, targets = (column[rows] for column in generation)
            self.policy.correct(self.priors(seen, masks) - shares, rate)
            self.value.correct(self.values(seen, hands) - targets, rate)

    def train(self, budget: float, clock: Callable[[], float] = time.process_time) -> None:
        """The rate falls to nothing as the budget is spent."""
        memory, end = deque(maxlen=MEMORY), clock() + budget
        while (left := end - clock()) > 0:
            memory.append(self.self_play())
            for generation in memory:
                self.study(generation, RATE * left / budget)

    def searching(self, view: kozyr.View) -> kozyr.Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        return self.search(view, 100, leaves=10, seed=self.seed).result().best_move

    def policy_alone(self, view: kozyr.View) -> kozyr.Move:
        logits = self.policy(np.asarray(view.encode()))
        return max(view.legal_moves(), key=lambda move: logits[move])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="?", default="durak", help="such as 'pisti players=2'")
    parser.add_argument("--seconds", type=float, default=300, help="of CPU time, for training")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deals", type=int, default=200, help="for each match with GreedyBot")
    options = parser.parse_args(arguments)
    rules = kozyr.parse_rules(options.rules)
    learner = Learner(rules, options.seed)

    def meet_greedy(title: str, bot: Callable[[kozyr.View], kozyr.Move]) -> None:
        bots = [bot] + [GreedyBot() for _ in rules.sides[1:]]
        print(f"{title}: {kozyr.arena(rules, bots, options.deals, seed=0)}\n", flush=True)

    meet_greedy("Untrained, with search", learner.searching)
    learner.train(options.seconds)
    meet_greedy("Trained, with search", learner.searching)
    meet_greedy("Trained, without search", learner.policy_alone)


if __name__ == "__main__":
    main()
