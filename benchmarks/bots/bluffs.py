"""How often the bots bluff and challenge, and what one fixed answer would gain against them.

    python benchmarks/bots/bluffs.py

It prints the table of docs/guides/solvers.md, and takes under ten minutes of CPU time.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import kozyr
from kozyr.bots import ExpertBot, GreedyBot, IsmctsBot, PimcBot

Bot = Callable[[kozyr.View], kozyr.Move]
TABLES = "pisti players=2 bluff=true", "pisti bluff=true"
# Each with its number of deals.
BOTS = [
    (GreedyBot(), 20_000),
    (IsmctsBot(seed=1, iterations=200), 2000),
    (PimcBot(seed=1, iterations=20, solve_cards=4), 2000),
    (ExpertBot(seed=1, iterations=200), 2000),
]


def answering(answer: str, bot: Bot, view: kozyr.PistiView) -> kozyr.Move:
    return bot(view) if view.bluffer is None else view.rules.move(answer)


def share(count: int, total: int) -> str:
    rate = count / max(total, 1)
    return f"{rate:.1%} ± {196 * (rate * (1 - rate) / max(total, 1)) ** 0.5:.1f}"


def habits(rules: kozyr.Rules, bot: Bot, deals: int, seed: int) -> list[str]:
    """The shares of its claims that are false, and of its answers that are challenges."""
    made: Counter[str] = Counter()
    for number in range(deals):
        game = rules.deal(seed + number)
        while not game.is_over():
            move = bot(game.view(game.turn))
            made[move.kind] += 1
            made["lie"] += move.kind == "bluff" and move.card.rank != game.top_card.rank
            game.push(move)
    return [share(made[kind], made["bluff"]) for kind in ("lie", "challenge")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--seed", type=int, default=2**40)
    args = parser.parse_args()
    print(
        "| Bot | Seats | Claims that are false | Challenged | Always challenge | Always believe |"
    )
    print("|---" * 6 + "|")
    with ProcessPoolExecutor() as pool:
        for bot, deals in BOTS:
            count = max(round(deals * args.scale), 1)
            for rules in map(kozyr.parse_rules, TABLES):
                cells = [f"`{type(bot).__name__}`", str(rules.players)]
                cells += habits(rules, bot, -(-count // 2), args.seed)
                for answer in "challenge", "believe":
                    bots = [partial(answering, answer, bot), bot]
                    score = kozyr.arena(rules, bots, count, seed=args.seed, executor=pool).scores[0]
                    figures = score.mean_return, *score.return_interval
                    cells.append("{:+.2f} ({:+.2f} to {:+.2f})".format(*figures))
                print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
