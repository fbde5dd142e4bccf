"""Learns two-player Pişti by self-play, with NumPy and a Batch, and then meets RandomBot.

    python examples/self_play.py [UPDATES]

The policy is one matrix from features to cards, trained by REINFORCE.
"""

import sys

import numpy as np

import kozyr
from kozyr.bots import RandomBot

RULES = kozyr.PistiRules(players=2)
FEATURES, GAMES, PLAYS = kozyr.feature_layout(RULES).size, 1024, 48


def gradient(weights: np.ndarray, batch: kozyr.Batch, rng: np.random.Generator) -> np.ndarray:
    """Play every game of the batch to its end, and credit each move with its seat's return."""
    seen = np.empty((PLAYS, GAMES, FEATURES), np.float32)
    nudges = np.empty((PLAYS, GAMES, RULES.num_actions), np.float32)
    turns, masks = np.empty((PLAYS, GAMES), np.int8), np.empty((GAMES, RULES.num_actions), bool)
    returns = np.empty((GAMES, RULES.players), np.float32)
    batch.reset()
    for play in range(PLAYS):
        batch.observe(observations=seen[play], masks=masks, turns=turns[play])
        logits = np.where(masks, seen[play] @ weights, -np.inf)
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        nudges[play] = -odds / odds.sum(axis=1, keepdims=True)
        nudges[play, np.arange(GAMES), actions] += 1
        batch.step(actions, returns=returns)
    nudges *= returns[np.arange(GAMES), turns][..., None]
    return seen.reshape(-1, FEATURES).T @ nudges.reshape(-1, RULES.num_actions)


def train(updates: int) -> np.ndarray:
    batch, rng = kozyr.Batch(RULES, GAMES, seed=1), np.random.default_rng(1)
    weights = np.zeros((FEATURES, RULES.num_actions), np.float32)
    squares = np.zeros_like(weights)
    for update in range(1, updates + 1):
        step = gradient(weights, batch, rng)
        squares += (step**2 - squares) / min(update, 50)
        weights += 0.04 * step / (np.sqrt(squares) + 1e-6)
    return weights


def against_random(weights: np.ndarray) -> kozyr.ArenaResult:
    def learner(view: kozyr.View) -> kozyr.Move:
        logits = np.asarray(view.encode()) @ weights
        return max(view.legal_moves(), key=lambda move: logits[move])

    return kozyr.arena(RULES, [learner, RandomBot(seed=1)], 500, seed=2)


if __name__ == "__main__":
    print(against_random(train(int(sys.argv[1]) if len(sys.argv) > 1 else 400)))
