"""The solver on Durak with a stock: on two threads, and on whole deals.

    python benchmarks/solving.py threads|deals

Each takes a few minutes, on a machine that is doing nothing else.
"""

import argparse
import sys
from statistics import geometric_mean, median

import kozyr
from reach import position, solved, solving_time

THREADED = {"durak deck_size=24": 21, "perevodnoy deck_size=24": 18, "dost-kazigi teams=true": 24}
FIRST_SEED = 5000


def positions(line: str, cards: int, count: int) -> list[kozyr.Game]:
    return [position(kozyr.parse_rules(line), cards, FIRST_SEED + n) for n in range(count)]


def ratios(before: list, after: list) -> list[float]:
    """Of the times, where either side found the value. Where both did, it must be the same."""
    pairs = list(zip(before, after, strict=True))
    if any(None is not one[1] != other[1] is not None for one, other in pairs):
        sys.exit("the values differ")
    return [one[0] / other[0] for one, other in pairs if (one[1], other[1]) != (None, None)]


def threads(count: int, limit: float) -> None:
    for line, cards in THREADED.items():
        alone = [(game, solved(game, limit)) for game in positions(line, cards, count)]
        long = [(game, one) for game, one in alone if one[0] > limit / 10 and one[1] is not None]
        found = ratios([one for _, one in long], [solved(g, limit, threads=2) for g, _ in long])
        if found:
            print(f"{line}, {cards} cards: {geometric_mean(found):.2f} on {len(found)} positions")


def deals(count: int, limit: float) -> None:
    rules = kozyr.parse_rules("durak deck_size=24")
    times = sorted(solving_time(rules.deal(FIRST_SEED + number), limit) for number in range(count))
    print(f"median {median(times):.3g} s:", *(f"{seconds:.3g}" for seconds in times))


def main() -> None:
    measures = {"threads": (threads, 5), "deals": (deals, 10)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--limit", type=float, help="seconds for each solve")
    args = parser.parse_args()
    measure, limit = measures[args.measure]
    measure(args.count, args.limit or limit)


if __name__ == "__main__":
    main()
