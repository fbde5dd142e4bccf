"""How strong ExpertBot is at 20 ms a move. It prints the table of docs/search.md.

    python benchmarks/strength.py

It takes about 35 minutes of CPU time. The deals' seeds are 64-bit, and none was tuned on.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor

import kozyr
from kozyr.bots import ExpertBot, GreedyBot, IsmctsBot, PimcBot

SECONDS = 0.02
RIVALS = {
    "`GreedyBot`": GreedyBot(),
    "flat Monte Carlo": PimcBot(seconds=SECONDS, solve_cards=0),
    "`IsmctsBot`": IsmctsBot(seconds=SECONDS),
}
CONTESTS = [
    ("durak", "`GreedyBot`", 1500),
    ("durak", "flat Monte Carlo", 200),
    ("pisti players=2", "`GreedyBot`", 400),
    ("dost-kazigi", "`GreedyBot`", 100),
    ("pisti", "`GreedyBot`", 120),
    ("durak players=4", "`GreedyBot`", 50),
    ("durak", "`IsmctsBot`", 50),
    ("pisti players=2", "`IsmctsBot`", 80),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--seed", type=int, default=2**40)
    args = parser.parse_args()
    print("| Rules | Against | Games | Wins | Draws | Mean return |\n" + "|---" * 6 + "|")
    with ProcessPoolExecutor() as pool:
        for line, rival, deals in CONTESTS:
            rules = kozyr.parse_rules(line)
            bots = [ExpertBot(seconds=SECONDS)] + [RIVALS[rival]] * (len(rules.sides) - 1)
            count = max(round(deals * args.scale), 1)
            result = kozyr.arena(rules, bots, count, seed=args.seed, executor=pool)
            score = result.scores[0]
            wins = "{:.1%} ({:.1%} to {:.1%})".format(score.win_rate, *score.win_interval)
            mean = "{:+.2f} ({:+.2f} to {:+.2f})".format(score.mean_return, *score.return_interval)
            cells = f"`{line}`", rival, result.games, wins, f"{score.draw_rate:.1%}", mean
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
