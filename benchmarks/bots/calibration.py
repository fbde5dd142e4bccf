"""Whether the returns that `analyse` predicts come true, as a table for docs/topics/expert.md.

    python benchmarks/bots/calibration.py

Each game is played by the expert's level 4, and gives one position, drawn at random. The positions
are sorted into fifths by the prediction for the move that was made.
"""

import argparse
import random
from statistics import fmean, stdev

import kozyr
from kozyr.bots import ExpertBot

LINES = "durak", "durak players=4", "pisti players=2", "dost-kazigi"


def predicted_and_real(rules: kozyr.Rules, seed: int) -> tuple[float, float]:
    game, bot = rules.deal(seed), ExpertBot(seed=seed, iterations=500, level=4)
    while not game.is_over():
        game.push(bot(game.view(game.turn)))
    returns = game.returns()
    for _ in range(random.Random(seed).randint(1, game.ply)):
        move = game.pop()
    analysis = kozyr.analyse(game.tracker(game.turn), iterations=2000, seed=seed)
    return analysis[move].expected_return, returns[game.turn]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2500, help="for each set of rules")
    games = parser.parse_args().games
    print("| Rules | Lowest fifth | | | | Highest fifth |\n" + "|---" * 6 + "|")
    for line in LINES:
        rules, cells = kozyr.parse_rules(line), []
        pairs = [predicted_and_real(rules, 2**41 + number) for number in range(games)]
        pairs.sort(key=lambda pair: pair[0])
        for fifth in range(5):
            predicted, real = zip(
                *pairs[fifth * games // 5 : (fifth + 1) * games // 5], strict=True
            )
            margin = 1.96 * stdev(real) / len(real) ** 0.5
            cells.append(f"{fmean(predicted):+.2f}: {fmean(real):+.2f} ± {margin:.2f}")
        print(f"| `{line}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
