"""How many won Durak endings of up to 20 cards the expert throws away, at its default budget."""

import argparse
import random
from itertools import count

import kozyr
from kozyr.bots import ExpertBot, GreedyBot

NODES = 50_000_000  # An ending counts as won if the solver proves that within so many.


def ending(seed: int) -> kozyr.Game:
    """Careless play leaves large hands, which are the hard ones."""
    game, rng = kozyr.Durak(seed=seed), random.Random(seed)
    care = rng.choice([0.6, 0.8, 1])
    while game.stock_size:
        careful = rng.random() < care
        game.push(GreedyBot()(game.view(game.turn)) if careful else rng.choice(game.legal_moves()))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=2**40)
    args, solver, sizes, lost = parser.parse_args(), kozyr.Solver(), [], 0
    for game in map(ending, count(args.seed)):
        if not game.legal_moves()[1:] or sum(game.hand_sizes) > 20:
            continue
        if solver.solve(game, max_nodes=NODES).bounds[0] < 1:
            continue
        seat = game.turn
        sizes.append(sum(game.hand_sizes))
        game.push(ExpertBot(seed=1)(game.tracker(seat)))
        if game.is_over():
            lost += game.returns()[seat] < 1
        else:
            low, high = solver.solve(game, max_nodes=4 * NODES).bounds
            lost += low < 1 if game.turn == seat else high > -1
        if len(sizes) == args.count:
            break
    print(
        f"{lost} of {len(sizes)} thrown away; {sum(size > 16 for size in sizes)} had over 16 cards"
    )


if __name__ == "__main__":
    main()
