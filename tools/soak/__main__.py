"""Play very many random games under random options: `python tools/soak`.

Most are audited natively, after every move. The rest are compared with the slow reference.
It needs Cython and a C compiler. A fault gives status 1, and the seed that repeats it.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from lockstep import play_in_lockstep  # noqa: E402
from support import GAMES, RULES, random_options  # noqa: E402

GAMES_A_RULE_SET = 1000
BUILD = """
import shutil, sys
from Cython.Build import cythonize
from setuptools import setup
shutil.copy(sys.argv.pop(1), ".")
setup(ext_modules=cythonize("audit.pyx", include_path=[sys.argv.pop(1)], quiet=True))
"""

# A task takes its number, a seed and a count of games. It gives the moves, and the longest game's.
Task = Callable[[int, int, int], tuple[int, int]]


def game_and_dice(number: int, seed: int) -> tuple[str, random.Random]:
    return list(GAMES)[number % len(GAMES)], random.Random(f"{seed} {number}")


def audit_natively(number: int, seed: int, games: int) -> tuple[int, int]:
    name, rng = game_and_dice(number, seed)
    rules = RULES[name](**random_options(name, rng))
    try:
        return import_module("audit").audit(rules, rng.getrandbits(64), games)
    except AssertionError as fault:
        raise AssertionError(f"{rules}, {fault}") from None


def compare_with_reference(number: int, seed: int, games: int) -> tuple[int, int]:
    name, rng = game_and_dice(number, seed)
    lengths = [play_in_lockstep(name, rng).ply for _ in range(games)]
    return sum(lengths), max(lengths)


def soak(pool: ProcessPoolExecutor, task: Task, seed: int, games: int, at_once: int) -> str:
    sizes = [min(at_once, games - first) for first in range(0, games, at_once)]
    start = time.perf_counter()
    results = list(pool.map(task, range(len(sizes)), [seed] * len(sizes), sizes, chunksize=20))
    moves, longest = sum(r[0] for r in results), max((r[1] for r in results), default=0)
    seconds = time.perf_counter() - start
    return f"{games:,} games, {moves:,} moves, longest {longest:,}, {seconds:.0f} s, no fault"


def find_modules_in(folder: str) -> None:
    sys.path.insert(0, folder)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python tools/soak", description=__doc__)
    parser.add_argument("--games", type=int, default=100_000_000, help="audited natively")
    parser.add_argument("--reference-games", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        build = [HERE / "audit.pyx", ROOT / "cython", "-q", "build_ext", "--inplace"]
        subprocess.run([sys.executable, "-c", BUILD, *build], cwd=folder, check=True)
        pool = ProcessPoolExecutor(args.jobs, initializer=find_modules_in, initargs=[folder])
        try:
            native = soak(pool, audit_natively, args.seed, args.games, GAMES_A_RULE_SET)
            print(f"native:    {native}", flush=True)
            slow = soak(pool, compare_with_reference, args.seed, args.reference_games, 10)
            print(f"reference: {slow}")
        except AssertionError:
            print(f"FAULT with --seed {args.seed}:", file=sys.stderr)
            raise
        finally:
            pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
