"""Tunes a table of a game's weights.toml, and rewrites that file.

    python benchmarks/bots/tune.py pisti player --seconds 60

A `player` is the quick one that finishes `tuned` rollouts. It is tuned by an evolution strategy,
against the greedy player. Durak's `ordering` is the solver's move order, tuned by coordinate
descent on the nodes searched. Seeds here are below 2**32; strength.py measures on others.
Afterwards, run `python -m tools.generate` and build again.
"""

import argparse
import random
import time
import tomllib
from array import array
from pathlib import Path

import kozyr
from kozyr import _native
from kozyr.bots import GreedyBot

GAMES = Path(__file__).parents[2] / "cython" / "kozyr" / "games"
TABLES = {
    "durak": ["durak"] * 6 + ["durak transfer=true", "durak players=4"],
    "pisti": ["pisti players=2", "pisti"],
}


def write_weights(file, weights):
    lines = file.read_text(encoding="utf-8").splitlines()[:1]
    for name, table in weights.items():
        lines += ["", f"[{name}]", *(f"{feature} = {row}" for feature, row in table.items())]
    file.write_text("\n".join(lines) + "\n", encoding="utf-8")


def packed(table):
    """As the core reads them: all the features of one stage, then of the next."""
    weights = [round(weight) for stage in zip(*table.values(), strict=True) for weight in stage]
    return array("h", weights + [0] * (_native.WEIGHT_COUNT - len(weights))).tobytes()


def mean_gain(views, table, seed, games=150):
    """Against greedy rivals, when the quick player makes every move."""
    weights, total = packed(table), 0
    for number, view in enumerate(views):
        gain = _native.try_weights(view, weights, seed + number, games)
        total += gain / games / (len(view.rules.sides) - 1)
    return total / len(views)


def shifted(table, direction, size):
    steps = iter(direction)
    return {feature: [w + size * next(steps) for w in row] for feature, row in table.items()}


def tune_player(name, table, seconds, rng):
    # A feature that counts ranks or points moves in smaller steps than one that is 0 or 1.
    small = ("rank", "points", "cards", "pile", "key", "lower", "beaters")
    scales = [2 if feature.endswith(small) else 14 for feature, row in table.items() for _ in row]
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        games = [
            kozyr.parse_rules(rng.choice(TABLES[name])).deal(rng.getrandbits(32)) for _ in range(20)
        ]
        for game in games:  # So that every seat gets its share.
            for _ in range(rng.randrange(game.rules.players)):
                game.push(GreedyBot()(game.view(game.turn)))
        views = [game.view(game.turn) for game in games]
        seed = rng.getrandbits(31)
        trials = []
        for _ in range(16):
            direction = [rng.gauss(0, scale) for scale in scales]
            up, down = (mean_gain(views, shifted(table, direction, s), seed) for s in (1, -1))
            trials.append((up - down, direction))
        spread = (sum(gain**2 for gain, _ in trials) / len(trials)) ** 0.5 or 1
        step = [sum(gain * d[i] for gain, d in trials) / spread / 16 for i in range(len(scales))]
        table = shifted(table, step, 0.3 + 1.2 * left / seconds)
    print(f"{name}: {mean_gain(views * 30, table, 0):+.3f} against the greedy player")
    return {feature: [round(weight) for weight in row] for feature, row in table.items()}


def ordering_positions(rng, with_stock):
    for _ in range(60 if with_stock else 400):
        rules = kozyr.DurakRules(deck_size=24 if with_stock else 36, transfer=rng.random() < 0.2)
        deck = rules.deal(rng.getrandbits(32)).deck
        first, second = (6, 6) if with_stock else (rng.randint(5, 7), rng.randint(6, 8))
        stock = deck[-rng.randint(1, 5) :] if with_stock else []
        hands = [deck[:first], deck[first : first + second]]
        yield kozyr.Durak.from_position(hands, deck[-1].suit, stock=stock, rules=rules)


def tune_ordering(table, seconds, rng):
    def cost(games):
        searchers = (_native.Searcher(2**26, packed(table)) for _ in games)
        # The root keeps a few hard positions from deciding everything.
        return sum(
            s.solve(g, False, 10**6, 1e9)[-1] ** 0.6 for s, g in zip(searchers, games, strict=True)
        )

    for column in (0, 1):
        games = list(ordering_positions(rng, with_stock=column))
        best, end = cost(games), time.monotonic() + seconds / 2
        while time.monotonic() < end:
            row = rng.choice(list(table.values()))
            step = rng.choice([1, 3, 10, 25]) * rng.choice([1, -1])
            row[column] += step
            if (tried := cost(games)) < best:
                best = tried
            else:
                row[column] -= step
    return table


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=list(TABLES))
    parser.add_argument("table", choices=["player", "ordering"])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--dry-run", action="store_true", help="leave the file as it is")
    args = parser.parse_args()
    file = GAMES / args.game / "ai" / "weights.toml"
    weights = tomllib.loads(file.read_text(encoding="utf-8"))
    if args.table not in weights:
        parser.error(f"{args.game} has no {args.table}")
    rng, table = random.Random(args.seed), weights[args.table]
    if args.table == "ordering":
        table = tune_ordering(table, args.seconds, rng)
    else:
        table = tune_player(args.game, table, args.seconds, rng)
    if not args.dry_run:
        write_weights(file, weights | {args.table: table})


if __name__ == "__main__":
    main()
