"""Perft beside perft_yardstick.c, on the same deals."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import kozyr
import peers
from harness import cpu_time
from measures import OTHER_RULES, Effort, Row

DEPTHS = {"durak": 14, "dost-kazigi": 9}
PISTI_DEPTH = 19
FIRST_SEED = 100


def counted_by(yardstick: Path, game: kozyr.Game, depth: int) -> tuple[int, float]:
    """The leaves, and the best CPU seconds of three runs."""
    deck = [str(int(card)) for card in game.deck]
    output = subprocess.check_output([yardstick, game.rules.name, str(depth), *deck])
    leaves, seconds = output.split()
    return int(leaves), float(seconds)


def seconds_for(game: kozyr.Game, depth: int, bulk: bool = True) -> float:
    count = partial(kozyr.perft, game, depth, bulk=bulk)
    return min(cpu_time(count) for _ in range(3))


def deals(line: str, count: int) -> list[kozyr.Game]:
    return [kozyr.parse_rules(line).deal(FIRST_SEED + seed) for seed in range(count)]


def leaves_a_second(line: str, effort: Effort) -> float:
    """Each deal is counted to the first depth with as many leaves as five times the games."""
    leaves, seconds = 0, 0.0
    for game in deals(line, effort.rounds):
        depth = 1
        while 0 < (found := kozyr.perft(game, depth)) < 5 * effort.games:
            depth += 1
        leaves, seconds = leaves + found, seconds + seconds_for(game, depth)
    return leaves / seconds


def row(work: str, ours: float, theirs: float, peer: str = "yardstick") -> Row:
    return Row(work, f"{ours / 1e6:.0f} M leaves/s", f"{peer}, {theirs / 1e6:.0f} M", ours / theirs)


def rows(folder: str, effort: Effort) -> Iterator[Row]:
    yardstick = peers.compiled("perft_yardstick.c", Path(folder, "perft-yardstick"), native=True)
    limits = {}
    for name, depth in DEPTHS.items():
        leaves, ours, theirs = 0, 0.0, 0.0
        for game in deals(name, 2 * effort.lines):
            found, seconds = counted_by(yardstick, game, depth)
            if found != kozyr.perft(game, depth):
                raise AssertionError(f"the yardstick counts otherwise from {game.to_text()}")
            leaves, ours, theirs = leaves + found, ours + seconds_for(game, depth), theirs + seconds
        limits[name] = leaves / theirs
        yield row(f"`{name}` to depth {depth}", leaves / ours, limits[name])
    (game,) = deals("pisti", 1)
    played = kozyr.perft(game, PISTI_DEPTH) / seconds_for(game, PISTI_DEPTH, bulk=False)
    work = f"`pisti` to depth {PISTI_DEPTH}, every move played"
    yield row(work, played, limits["durak"], "Durak's yardstick")._replace(charted=False)
    for line in OTHER_RULES:
        if limit := limits.get(kozyr.parse_rules(line).name):
            yield row(f"`{line}`", leaves_a_second(line, effort), limit)
