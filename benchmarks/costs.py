"""kozyr's side of the rows of measures.py, as seconds for a unit of work.

As a script it serves against_release.py: it lists its rows, then measures each that it is sent.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial

import kozyr
import measures
from harness import cpu_time, timed
from measures import Effort
from peers import GAMES

PERFT_DEPTHS = {"pisti": 15, "durak": 12, "dost-kazigi": 8}
Rows = Iterator[tuple[str, Callable[[], float]]]


def playout_move(line: str, effort: Effort) -> float:
    return 1 / measures.moves_a_second(line, effort.games)


def threaded_game(name: str, effort: Effort) -> float:
    games = 3 * effort.games
    play = partial(kozyr.playouts, kozyr.parse_rules(name), games, seed=1, threads=2)
    return min(timed(play) for _ in range(3)) / games


def call(index: int, name: str, effort: Effort) -> float:
    statement, subjects = measures.CALLS[index][0], measures.own_subjects(name, effort)[index]
    return measures.call_times([(f"x.{statement}", subjects)])[0]


def ismcts_iteration(name: str, effort: Effort) -> float:
    iterations = effort.games // 2
    return min(measures.ismcts_seconds(name, iterations) for _ in range(3)) / iterations


def batch_step(name: str, features: type | None, effort: Effort) -> float:
    return 1 / measures.batch_steps_a_second(kozyr.parse_rules(name), 10 * effort.lines, features)


def perft_leaf(name: str) -> float:
    count = partial(kozyr.perft, kozyr.parse_rules(name).deal(1), PERFT_DEPTHS[name])
    return min(cpu_time(count) for _ in range(3)) / count()


def is_playable(line: str) -> bool:
    """A release lacks the options that came after it."""
    try:
        kozyr.parse_rules(line)
    except kozyr.RulesError:
        return False
    return True


def playout_rows(title: str, lines: tuple[str, ...], effort: Effort) -> Rows:
    for line in filter(is_playable, lines):
        yield f"{title}, `{line}`", partial(playout_move, line, effort)


def usual_rows(effort: Effort) -> Rows:
    yield from playout_rows("playouts", GAMES + measures.OTHER_RULES, effort)
    for name in GAMES:
        yield f"playouts, two threads, `{name}`", partial(threaded_game, name, effort)
    for index, (statement, _) in enumerate(measures.CALLS):
        for name in GAMES:
            yield f"`{statement.split('(')[0]}()`, `{name}`", partial(call, index, name, effort)
    for name in GAMES:
        yield f"ISMCTS iteration, `{name}`", partial(ismcts_iteration, name, effort)
    for cards in measures.ENDGAME_CARDS:
        yield f"`solve`, cold, {cards} v {cards}", partial(measures.solve_seconds, cards)
    for title, features in measures.BATCH_WORK.items():
        for name in GAMES if "byte" not in title or kozyr.__version__ != "1.0.0" else ():
            yield f"`Batch`, {title}, `{name}`", partial(batch_step, name, features, effort)
    for name in GAMES:
        yield f"perft, `{name}`", partial(perft_leaf, name)
    yield "`import kozyr`", lambda: min(measures.import_seconds("kozyr") for _ in range(5))


def rows(effort: Effort) -> Rows:
    """A process has one CPU build, so each build has its own rows."""
    cpu = os.environ["KOZYR_CPU"]
    if cpu == "auto":
        yield from usual_rows(effort)
    elif cpu == kozyr.build_info()["cpu"]:
        yield from playout_rows(
            "without lanes" if cpu == "bmi2" else "portable build", GAMES, effort
        )


if __name__ == "__main__":
    work = dict(rows(Effort(1, 1000, 1) if "--smoke" in sys.argv else Effort(1, 10_000, 4)))
    print(json.dumps(list(work)), flush=True)
    for row in sys.stdin:
        print(work[row.rstrip()](), flush=True)
