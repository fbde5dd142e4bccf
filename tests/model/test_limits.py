"""Past a limit the refusal is clear, and a failure to allocate is a MemoryError."""

import textwrap

import pytest

import kozyr
from support import CAN_CAP_MEMORY, run_python

pytestmark = pytest.mark.skipif(not CAN_CAP_MEMORY, reason="needs a cap on address space")

# Leaves the script 48 MB more than it has after importing, and 20 seconds of processor time.
CAPPED = """
import itertools, resource, threading
from kozyr import *
from kozyr import bots
game = Durak(seed=1)
rules, view = game.rules, game.view(game.turn)
with open("/proc/self/statm") as sizes:
    cap = int(sizes.read().split()[0]) * resource.getpagesize() + 48 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

def outcome(call):
    try:
        print("gave", eval(call))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")
"""

PAST_THE_LIMITS = {
    "perft(game, 1001)": "depth must be from 0 to 1000,",
    "perft_breakdown(game, 10**100)": "depth must be from 0 to 1000,",
    "playouts(game, 10**14 + 1)": "n must be from 0 to 100000000000000,",
    "Batch(rules, 2**24 + 1)": "size must be from 1 to 16777216,",
    "Solver(65537)": "table_mb may be at most 65536,",
    "Solver(float('inf'))": "table_mb may be at most 65536,",
    "ismcts(view, memory_mb=65537)": "memory_mb may be at most 65536,",
    "pimc(view, memory_mb=65537)": "memory_mb may be at most 65536,",
    "ismcts(view, trees=1025)": "trees must be from 1 to 1024,",
    "ismcts(view, iterations=2**32 - 1)": "iterations must be from 1 to 4294967294,",
    "arena(rules, [bots.RandomBot()] * 2, 10**9 + 1)": "deals must be from 1 to 1000000000,",
    "Match(rules, names=['n' * 201] * 2)": "at most 200 characters",
    "CardSet(itertools.repeat('6c'))": "at most 1000",
    "Pisti.from_position(['2c', '3c'], pistis=itertools.repeat(0))": "must have 2 entries",
    "DostKazigi.from_position(['2c', '3c'], piles=itertools.repeat(''))": "must have 2 entries",
} | {
    f"{call}threads=1025)": "threads must be from 1 to 1024,"
    for call in (
        "perft(game, 1, ",
        "playouts(game, 1, ",
        "ismcts(view, ",
        "pimc(view, ",
        "Batch(rules, 1, ",
        "bots.IsmctsBot(",
        "bots.PimcBot(",
    )
}


def capped(script):
    return run_python("-c", CAPPED + textwrap.dedent(script)).splitlines()


def outcomes(calls):
    return capped(f"for call in {list(calls)!r}: outcome(call)")


def test_past_a_limit_the_refusal_names_it():
    for line, limit in zip(outcomes(PAST_THE_LIMITS), PAST_THE_LIMITS.values(), strict=True):
        assert issubclass(getattr(kozyr, line.partition(":")[0]), kozyr.KozyrError)
        assert limit in line


def test_at_a_limit_the_call_works_in_little_memory():
    ending = "Durak.from_position(['6c 8d', '7c 9d'], 'h')"
    assert outcomes(
        [
            f"perft({ending}, 1000)",
            f"Solver(65536).solve({ending}).exact",
            "ismcts(view, iterations=2048, trees=1024, memory_mb=65536).iterations",
        ]
    ) == ["gave 0", "gave True", "gave 2048"]


# A process each: the C library keeps the stacks of ended threads, which count towards the cap.
@pytest.mark.parametrize(
    "call",
    [
        "playouts(rules, 20_000, seed=1, threads={}).moves",
        "perft(game, 9, threads={})",
        "pimc(view, iterations=64, seed=1, threads={}).moves",
    ],
)
def test_threads_that_cannot_start_change_no_result(call):
    one, many = outcomes([call.format(1), call.format(1024)])
    assert one.startswith("gave")
    assert many == one


def test_too_large_a_batch_or_tree_is_a_memory_error():
    calls = ["Batch(rules, 2**24)", "ismcts(view, iterations=10**9, memory_mb=4000)"]
    *failures, after = outcomes([*calls, "len(Batch(rules, 100_000))"])
    assert [line.partition(" ")[0] for line in failures] == ["MemoryError:"] * 2
    assert after == "gave 100000"


def test_when_memory_runs_out_a_game_and_a_solver_stay_whole():
    assert capped(
        """
        game = Durak(DurakRules(players=6, deck_size=52), seed=1)
        for _ in range(64):  # The history is full at 64 moves.
            game.push(game.legal_moves()[0])
        ending = Durak.from_position(["6c 8d 9s", "7c 9d Ts"], "h")
        before, move, solver = game.copy(history=True), game.legal_moves()[0], Solver()
        value, failed, hoard = solve(ending).value, [False] * 3, []
        calls = lambda: game.push(move), lambda: game.copy(True), lambda: solver.solve(ending)
        for size in 2**20, 2**13:
            try:
                while True:
                    hoard.append(bytes(size))
            except MemoryError:
                pass
        for index, call in enumerate(calls):
            try:
                call()
            except MemoryError:
                failed[index] = True
        hoard.clear()
        print(failed, game == before, game.history == before.history)
        game.push(move)
        print(game.ply, solver.solve(ending).value == value)
        """
    ) == ["[True, True, True] True True", "65 True"]


def test_a_table_that_cannot_grow_still_serves():
    (line,) = capped(
        """
        hoard, solver = bytes(44 * 2**20), Solver(65536)
        print(solver.solve(game, max_nodes=3_000_000).nodes >= 3_000_000, solver.table_bytes)
        """
    )
    searched, size = line.split()
    assert searched == "True"
    assert int(size) <= 4 * 2**20
