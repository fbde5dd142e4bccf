"""Make ten million calls of each kind, and fail if the process keeps anything from them.

Three things are watched: Python's allocated blocks, the resident memory (on Linux), which also
shows what the core takes with `malloc`, and the reference counts of objects that calls share.
"""

import argparse
import gc
import mmap
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import kozyr
from kozyr import bots

Call = Callable[[], object]

RULES = ["pisti", "durak players=4 transfer=true free_order=true", "dost-kazigi"]
# What the interpreter's caches and the readings themselves may add, however long the run.
SPARE_BLOCKS = SPARE_REFERENCES = 50
SPARE_BYTES = 2**20


class Usage(NamedTuple):
    blocks: int
    resident: int
    references: list[int]


def usage(shared: list[object]) -> Usage:
    gc.collect()
    sys._clear_type_cache() if sys.version_info < (3, 13) else sys._clear_internal_caches()
    sizes = Path("/proc/self/statm")
    pages = int(sizes.read_text().split()[1]) if sizes.exists() else 0
    return Usage(sys.getallocatedblocks(), pages * mmap.PAGESIZE, [*map(sys.getrefcount, shared)])


def calls_on(game: kozyr.Game) -> Iterator[tuple[str, int, Call]]:
    """A name, how many times rarer than `push` it is made, and the call."""
    move, view = game.legal_moves()[0], game.view(game.turn)
    batch, masks = kozyr.Batch(game.rules, 2), bytearray(2 * game.rules.num_actions)
    bot = bots.ExpertBot(seed=1, iterations=4)

    def refused(call: Callable[..., object], *arguments: object) -> Call:
        def attempt() -> None:
            with suppress(kozyr.KozyrError):
                call(*arguments)

        return attempt

    yield "push and pop", 1, lambda: (game.push(move), game.pop())
    yield "view", 1, lambda: game.view(0)
    yield "sample", 1, view.sample
    yield "legal_moves", 1, game.legal_moves
    yield "copy with history", 1, lambda: game.copy(history=True)
    yield "refused push", 100, refused(game.push, move, (game.turn + 1) % game.rules.players)
    yield "view as a dict", 100, view.to_dict
    yield "batch observe", 100, lambda: batch.observe(masks=masks)
    yield "refused batch step", 100, refused(batch.step, b"\xff\xff")
    yield "new batch", 100, lambda: kozyr.Batch(game.rules, 4)
    yield "perft and playouts", 100, lambda: (kozyr.perft(game, 2), kozyr.playouts(view, 1))
    yield "search", 1000, lambda: (bot(view), kozyr.pimc(view, iterations=1))
    yield "pickle", 1000, lambda: pickle.loads(pickle.dumps(game))


def growth(calls: list[Call], count: int, shared: list[object]) -> tuple[int, int, int]:
    """The blocks and bytes gained, and the greatest change in a reference count."""
    readings = []
    for length in min(count, 300), count:  # The first run fills the caches.
        for call in islice(cycle(calls), length):
            call()
        readings.append(usage(shared))
    before, after = readings
    changes = (abs(a - b) for a, b in zip(after.references, before.references, strict=True))
    return after.blocks - before.blocks, after.resident - before.resident, max(changes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--smoke", action="store_true", help="a hundredth of the calls")
    total = 100_000 if parser.parse_args().smoke else 10_000_000
    games = [kozyr.parse_rules(line).deal(1) for line in RULES]
    shared: list[object] = [None, (), *kozyr.CardSet.from_mask(2**52 - 1)]
    for game in games:
        for _ in range(5):
            game.push(game.legal_moves()[0])
        shared += [game, game.rules, type(game), type(game.view(0)), *game.legal_moves()]
    leaks = []
    print(f"{'call':20}{'made':>12}{'blocks':>8}{'bytes':>10}{'references':>12}")
    for for_each_game in zip(*map(calls_on, games), strict=True):
        (name, *_), (rarity, *_), calls = zip(*for_each_game, strict=True)
        count = total // rarity
        blocks, size, references = growth(list(calls), count, shared)
        print(f"{name:20}{count:12,}{blocks:8}{size:10,}{references:12}", flush=True)
        if blocks > SPARE_BLOCKS or size > SPARE_BYTES or references > SPARE_REFERENCES:
            leaks.append(name)
    print(f"Leaks in: {', '.join(leaks)}" if leaks else "No leaks.")
    return bool(leaks)


if __name__ == "__main__":
    sys.exit(main())
