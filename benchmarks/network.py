"""How many positions a second the networks value, in each kind of vector that this CPU has."""

import argparse
import gzip
from functools import partial
from importlib.resources import files

import kozyr
from harness import cpu_time, played
from kozyr import _native
from kozyr._model.cpu import lanes_module, runnable_lanes
from tables import Work, speeds

LINES = "durak", "durak players=4", "pisti", "dost-kazigi"


def kernels() -> dict[str, object]:
    """The portable code, and then the vectors from the narrowest to the widest."""
    modules = {name: lanes_module(name) for name in reversed(runnable_lanes(_native.cpuid))}
    return {"portable": "portable"} | {
        name: getattr(module, "FORWARD_PASS", None) for name, module in modules.items() if module
    }


def valuing(rules: kozyr.Rules, seeds: range) -> list[Work]:
    """Every legal move's position, all through some random games."""
    games = []
    for game in map(partial(played, rules), seeds):
        while game.ply:
            game.pop()
            games.append(game.copy())
    batch = kozyr.Batch(rules, len(games))
    for slot, game in enumerate(games):
        batch[slot] = game
    count = sum(len(game.legal_moves()) for game in games)
    file = files("kozyr").joinpath("networks", f"{_native.network_for(rules)}.gz")

    def work(network: _native.NetworkCore) -> tuple[int, float]:
        return count, cpu_time(partial(batch._games.evaluate, network, None, None, 1))

    data = gzip.decompress(file.read_bytes())
    return [partial(work, _native.NetworkCore(data, kernel)) for kernel in kernels().values()]


def table(seeds: range, rounds: int) -> str:
    rows = [["Rules", *kernels()], ["---"] + ["--:"] * len(kernels())]
    for line in LINES:
        found = speeds(valuing(kozyr.parse_rules(line), seeds), rounds)
        rows.append([f"`{line}`", *(f"{speed / 1e6:.1f}" for speed in found)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=100, help="of the first deal")
    parser.add_argument("--rounds", type=int, default=30)
    args = parser.parse_args()
    print(table(range(args.seed, args.seed + 100), args.rounds))
