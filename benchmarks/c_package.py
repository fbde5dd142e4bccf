"""The C package's speed, as CMake builds it by default, in shares of Python's."""

import argparse
import ctypes
import subprocess
import sys
import tempfile
from pathlib import Path

import kozyr
from harness import ratio
from kozyr.bots import ExpertBot

ROOT = Path(__file__).parent.parent
DEPTHS = {"pisti": 16, "durak": 13, "perevodnoy players=4": 14, "dost-kazigi": 9}
GAMES, ITERATIONS = 100_000, 5000


def built(folder: Path) -> tuple[ctypes.CDLL, ctypes.CDLL]:
    for command in (
        [sys.executable, ROOT / "tools" / "libkozyr.py", folder, "--sources-only"],
        ["cmake", "-S", folder, "-B", folder / "build"],
        ["cmake", "--build", folder / "build", "--parallel", "2"],
    ):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return tuple(ctypes.CDLL(folder / "build" / f"lib{n}.so") for n in ("kozyr", "kozyr_search"))


def checked(result: int) -> None:
    if result < 0:
        raise RuntimeError(f"kozyr's error {result}")


def shares(line: str, rules: ctypes.CDLL, search: ctypes.CDLL) -> dict[str, float]:
    game, depth, number = kozyr.parse_rules(line).deal(0), DEPTHS[line], ctypes.c_uint64
    bulk, expert = line != "pisti", ExpertBot(seed=1, iterations=ITERATIONS)
    views = [deal.view(deal.turn) for deal in map(game.rules.deal, range(20))]
    c_game, *c_views = (ctypes.create_string_buffer(kozyr.c_position(s)) for s in (game, *views))
    memory, result = ctypes.create_string_buffer(2**22), ctypes.create_string_buffer(64)
    size = ctypes.pointer(ctypes.c_size_t(len(memory)))
    pairs = {
        "playouts": (
            lambda: kozyr.playouts(game, GAMES, seed=1),
            lambda: checked(rules.kozyr_playouts(c_game, number(GAMES), number(1), result)),
        ),
        "perft": (
            lambda: kozyr.perft(game, depth, bulk=bulk),
            lambda: checked(rules.kozyr_perft(c_game, depth, bulk, memory, size, result)),
        ),
        "expert": (
            lambda: [*map(expert, views)],
            lambda: [
                checked(search.kozyr_expert_move(view, 5, ITERATIONS, number(1), None))
                for view in c_views
            ],
        ),
    }
    return {work: ratio(python, c, 7) for work, (python, c) in pairs.items()}


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        libraries = built(Path(folder))
        for line in DEPTHS:
            found = shares(line, *libraries)
            print(
                f"{line:22}", *(f"{work} {share:.2f}" for work, share in found.items()), sep="   "
            )


if __name__ == "__main__":
    main()
