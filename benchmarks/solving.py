"""The solver on Durak with a stock: against a release, on two threads, and on whole deals.

    python benchmarks/solving.py release|threads|deals

Each takes a few minutes, on a machine that is doing nothing else.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean, median

import kozyr
from reach import position

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools.releases import building

DECKS = "durak deck_size=24", "durak"
THREADED = {"durak deck_size=24": 21, "perevodnoy deck_size=24": 18, "dost-kazigi teams=true": 24}
FIRST_SEED = 5000


def solved(game: kozyr.Game, limit: float, **threads: int) -> tuple[float, float | None]:
    """The seconds with a cold table, and the value if it was found."""
    start = time.perf_counter()
    solution = kozyr.solve(game, max_seconds=limit, **threads)
    return time.perf_counter() - start, solution.value if solution.exact else None


def positions(line: str, cards: int, count: int) -> list[kozyr.Game]:
    return [position(kozyr.parse_rules(line), cards, FIRST_SEED + n) for n in range(count)]


def eighteen_cards(count: int, limit: float) -> dict[str, list[tuple[float, float | None]]]:
    return {line: [solved(game, limit) for game in positions(line, 18, count)] for line in DECKS}


def ratios(before: list, after: list) -> list[float]:
    """Of the times, where either side found the value. Where both did, it must be the same."""
    pairs = list(zip(before, after, strict=True))
    if any(None is not one[1] != other[1] is not None for one, other in pairs):
        sys.exit("the values differ")
    return [one[0] / other[0] for one, other in pairs if (one[1], other[1]) != (None, None)]


def release(count: int, limit: float) -> None:
    old = building.release_build("1.0", building.CACHE)
    code = f"import json, solving; print(json.dumps(solving.eighteen_cards({3 * count}, {limit})))"
    command, here = [sys.executable, "-c", code], Path(__file__).parent
    before = json.loads(subprocess.check_output(command, cwd=here, env=old.environment()))
    for line, after in eighteen_cards(3 * count, limit).items():
        found = ratios(before[line], after)
        print(f"{line}: {geometric_mean(found):.2f} times as fast as 1.0, on {len(found)}")


def threads(count: int, limit: float) -> None:
    for line, cards in THREADED.items():
        alone = [(game, solved(game, limit)) for game in positions(line, cards, count)]
        long = [(game, one) for game, one in alone if one[0] > limit / 10 and one[1] is not None]
        found = ratios([one for _, one in long], [solved(g, limit, threads=2) for g, _ in long])
        if found:
            print(f"{line}, {cards} cards: {geometric_mean(found):.2f} on {len(found)} positions")


def deals(count: int, limit: float) -> None:
    rules = kozyr.parse_rules(DECKS[0])
    results = [solved(rules.deal(FIRST_SEED + number), limit) for number in range(count)]
    times = sorted(float("inf") if value is None else seconds for seconds, value in results)
    print(f"median {median(times):.3g} s:", *(f"{seconds:.3g}" for seconds in times))


def main() -> None:
    measures = {"release": (release, 3), "threads": (threads, 5), "deals": (deals, 10)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--limit", type=float, help="seconds for each solve")
    args = parser.parse_args()
    measure, limit = measures[args.measure]
    measure(args.count, args.limit or limit)


if __name__ == "__main__":
    main()
