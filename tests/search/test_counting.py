"""Perft, playouts, threads, and the two builds of the kernels."""

import importlib
import json
import random
import re
import sys

import pytest

import kozyr
from kozyr import _native
from kozyr._model import cpu as cpu_choice
from support import DATA, GAMES, positions, random_game, run_python


def walk(game, depth):
    """The leaves' digests, by push and pop."""
    if depth == 0:
        scores = game.scores()[: len(game.rules.sides)]
        digest = game.key()
        for score in scores:
            digest = absorb(digest, score)
        return [digest]
    digests = []
    for move in game.legal_moves():
        game.push(move)
        digests += walk(game, depth - 1)
        game.pop()
    return digests


def absorb(digest, word):
    return _native.digest([(digest + 0x9E3779B97F4A7C15) % 2**64 ^ word ^ 0x9E3779B97F4A7C15])


@pytest.mark.parametrize("name", GAMES)
def test_the_breakdown_and_checksum_agree_with_a_walk(name):
    for game in positions(name, 6):
        if game.ply % 9 == 0 or game.is_over():
            for depth in 0, 1, 3:
                digests, found = walk(game, depth), kozyr.perft_breakdown(game, depth)
                assert (found.leaves, found.checksum) == (len(digests), sum(digests) % 2**64)
                assert kozyr.perft(game, depth) == len(digests)
            assert list(found.by_move) == game.legal_moves()
            assert sum(found.by_move.values()) == found.leaves


def deepest_within(game, leaves):
    """The last depth, up to 30, before the count passes `leaves`."""
    return next((d - 1 for d in range(1, 31) if kozyr.perft(game, d, bulk=False) > leaves), 30)


def assert_counted_as_by_the_plain_walk(game, most):
    depth = deepest_within(game, most)
    counts = {kozyr.perft(game, depth, bulk=bulk) for bulk in (False, True)}
    assert counts == {kozyr.perft_breakdown(game, depth).leaves}, game.to_text()


@pytest.mark.parametrize("name", GAMES)
def test_frontiers_count_as_the_plain_walk_does_under_any_rules(name):
    for game in positions(name, 120):
        if game.ply % 13 == 0:
            assert_counted_as_by_the_plain_walk(game, 3000)


@pytest.mark.parametrize(
    "line",
    [
        "durak",
        "durak deck_size=16 trumps=none",
        "durak deck_size=12 stalemate_bouts=2 draws=false",
        "perevodnoy deck_size=20 first_discard_limit=2 first_bout_transfer=false",
        "perevodnoy deck_size=16 hand_size=4 players=3 multi_card=false",
        "perevodnoy deck_size=20 hand_size=3 players=6 teams=true throwers=neighbours",
        "durak deck_size=20 hand_size=4 players=4 throw_in_after_take=false",
        "pisti",
        "pisti players=3",
        "dost-kazigi",
        "dost-kazigi players=2",
        "dost-kazigi players=3 came_from=giver",
    ],
)
def test_frontiers_count_as_the_plain_walk_does_from_the_deal_to_the_end(line):
    game, rng = kozyr.parse_rules(line).deal(4), random.Random(4)
    while moves := game.legal_moves():
        assert_counted_as_by_the_plain_walk(game, 10_000)
        game.push(rng.choice(moves))


@pytest.mark.parametrize("rules", ["durak", "perevodnoy"])
def test_open_cards_are_answered_in_the_order_that_a_line_gives(rules):
    counts = set()
    for table in "7c 7d 7h", "7h 7d 7c":
        game = kozyr.from_text(f"{rules}; hands 8s 9d Kc / 8c 9c 9h Td; trump s; table {table}")
        counts.add(leaves := kozyr.perft(game, 5))
        assert leaves == len(walk(game, 5))
    assert len(counts) == 2


def test_the_published_counts():
    page = (DATA.parent.parent / "docs/guides/perft.md").read_text(encoding="utf-8")
    decks = re.findall(r"(?m)^\| `(\S+)` \| `(.*)` \|$", page)
    rows = [row.strip("| ").split(" | ") for row in re.findall(r"(?m)^\| \d+ \|.*", page)]
    assert (len(decks), len(rows)) == (4, 16)
    for column, (name, deck) in enumerate(decks, 1):
        game = kozyr.parse_rules(name).deal(0)
        assert " ".join(map(str, game.deck)) == deck
        for row in rows:
            if (leaves := int(row[column].replace(",", "").strip("-") or 0)) in range(1, 10**8):
                assert kozyr.perft(game, int(row[0])) == leaves


def test_the_checksum_sees_what_pisti_counts_cannot():
    games = [kozyr.Pisti(seed=seed) for seed in (1, 2)]
    first, second = (kozyr.perft_breakdown(game, 6) for game in games)
    assert first.leaves == second.leaves
    assert first.checksum != second.checksum


@pytest.mark.parametrize("name", GAMES)
def test_threads_change_no_result(name):
    game = random_game(name, random.Random(1))
    assert kozyr.perft_breakdown(game, 7) == kozyr.perft_breakdown(game, 7, threads=4)
    for start in game.rules, game, game.view(0):
        results = [kozyr.playouts(start, 3001, seed=9, threads=threads) for threads in (1, 2, 7)]
        assert results[0] == results[1] == results[2] != kozyr.playouts(start, 3001, seed=10)
        assert (results[0].games, len(results[0].mean_returns)) == (3001, game.rules.players)
    assert game.ply == 0


def test_playouts_of_nothing():
    assert kozyr.playouts(kozyr.DurakRules(), 0).mean_returns == [0, 0]
    over = kozyr.from_text("durak; hands - / 7c; trump h; turn -; defender 1")
    assert kozyr.playouts(over, 5) == kozyr.PlayoutResult(5, 0, [1, -1])


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda game: kozyr.perft(game, -1), kozyr.KozyrError),
        (lambda game: kozyr.perft(game, 1001), kozyr.KozyrError),
        (lambda game: kozyr.perft(game.view(0), 1), TypeError),
        (lambda game: kozyr.perft(game, 1, bulk="no"), TypeError),
        (lambda game: kozyr.playouts(game, -1), kozyr.KozyrError),
        (lambda game: kozyr.playouts(game, 1, threads=0), kozyr.KozyrError),
        (lambda game: kozyr.playouts(game, 1, threads=1025), kozyr.KozyrError),
        (lambda game: kozyr.playouts("durak", 1), TypeError),
    ],
)
def test_bad_arguments(call, error):
    with pytest.raises(error, match="must be"):
        call(kozyr.Durak(seed=1))


@pytest.mark.parametrize(
    "call",
    [
        "playouts(DurakRules(), 10**13)",
        "playouts(PistiRules(), 10**13, threads=3)",
        "perft(DostKazigi(seed=1), 40)",
        "perft(Durak(DurakRules(players=3, transfer=True, free_order=True), seed=1), 1000)",
        "perft_breakdown(Durak(seed=1), 60, threads=3)",
        "solve(Durak(DurakRules(deck_size=52), seed=1))",
        "solve(Durak(DurakRules(deck_size=52), seed=1), threads=3)",
        "ismcts(Pisti(seed=1).view(0), seconds=1e6, threads=2)",
        "pimc(Pisti(seed=1).view(0), seconds=1e6, solve_cards=48)",
    ],
)
def test_ctrl_c_stops_it_and_its_threads(call):
    script = f"""
import _thread, signal, threading
from kozyr import *
signal.signal(signal.SIGINT, signal.default_int_handler)
timer = threading.Timer(0.3, _thread.interrupt_main)
timer.start()
try:
    {call}
except KeyboardInterrupt:
    timer.join()
    print("stopped", threading.active_count())
"""
    assert run_python("-c", script).strip() == "stopped 1"


@pytest.mark.skipif(sys.platform != "linux", reason="it calls the C library's __cxa_atexit")
def test_python_may_end_while_daemon_threads_search():
    script = """
import ctypes, signal, threading, time
from functools import partial
from kozyr import *
view = Pisti(seed=1).view(0)
searches = [
    partial(perft, DostKazigi(seed=1), 40),
    partial(playouts, DurakRules(), 10**13),
    partial(solve, Durak(DurakRules(deck_size=52), seed=1)),
    partial(ismcts, view, seconds=1e6, threads=2),
    partial(pimc, view, seconds=1e6),
    partial(analyse, view, seconds=1e6),
]
threads = [threading.Thread(target=search, daemon=True) for search in searches]
for thread in threads:
    thread.start()
time.sleep(0.5)
# The threads sleep for a second while Python ends. The process then lingers, as it does when it
# has large libraries to unload.
libc = ctypes.CDLL(None)
libc.__cxa_atexit(libc.usleep, ctypes.c_void_p(1_300_000), None)
libc.signal(signal.SIGHUP, libc.sleep)
for thread in threads:
    signal.pthread_kill(thread.ident, signal.SIGHUP)
print(threading.active_count())
"""
    assert run_python("-c", script).strip() == "7"


def test_the_portable_build_can_be_forced_and_has_the_same_signature():
    bench = ["-m", "kozyr", "bench", "--games", "100", "--json"]
    chosen, portable = (json.loads(run_python(*bench, KOZYR_CPU=cpu)) for cpu in ("", "baseline"))
    assert portable["cpu"] == "baseline"
    assert chosen["signature"] == portable["signature"] == "19d71b56ca7ca3b9"
    assert portable["position_bytes"] <= 256


@pytest.mark.skipif(not cpu_choice.runs_bmi2(_native.cpuid), reason="the CPU has no BMI2")
@pytest.mark.parametrize("name", GAMES)
def test_both_builds_give_identical_results(name, request):
    in_use = importlib.import_module(f"kozyr._kernels_{kozyr.build_info()['cpu']}")
    request.addfinalizer(lambda: _native.use_kernels(in_use.KERNELS))

    def results(build, game):
        _native.use_kernels(build.KERNELS)
        cancel, searcher = _native.Cancel(), _native.Searcher(2**20)
        view, player = game.view(game.turn), "tuned"
        budget = {"seed": 1, "iterations": 20, "seconds": 1e9, "count": 2}
        return [
            [_native.perft(game, 4, bulk, not bulk, cancel) for bulk in (True, False)],
            [_native.playouts(start, 1, 0, 100, cancel) for start in (game.rules, game, view)],
            [_native.search(view, player, **budget, tree_bytes=room) for room in (0, 4096)],
            kozyr.analyse(view, iterations=20, seed=1),
            len(game.rules.sides) == 2 and searcher.solve(game, False, 3000, 1e9),
        ]

    builds = [importlib.import_module(f"kozyr._kernels_{cpu}") for cpu in ("baseline", "bmi2")]
    for game in positions(name, 30):
        if game.ply % 11 == 0 and not game.is_over():
            assert results(builds[0], game) == results(builds[1], game)


def cpu(vendor, family, features=True):
    signature = min(family, 15) << 8 | max(family - 15, 0) << 20
    leaves = {
        0: (13, int.from_bytes(vendor, "little"), 0, 0),
        1: (signature, 0, 1 << 23, 0),
        7: (0, 0x108 * features, 0, 0),
    }
    return leaves.__getitem__


@pytest.mark.parametrize(
    ("wanted", "cpuid", "chosen"),
    [
        ("", cpu(b"Genu", 6), "bmi2"),
        ("", cpu(b"Genu", 6, features=False), "baseline"),
        ("", cpu(b"Auth", 0x17), "baseline"),
        ("", cpu(b"Hygo", 0x18), "baseline"),
        ("", cpu(b"Auth", 0x19), "bmi2"),
        ("", lambda leaf: (0, 0, 0, 0), "baseline"),
        ("bmi2", cpu(b"Auth", 0x17), "bmi2"),
        ("baseline", cpu(b"Genu", 6), "baseline"),
    ],
)
def test_the_build_is_chosen_by_the_cpu(wanted, cpuid, chosen):
    assert cpu_choice.choose_cpu(wanted, cpuid) == chosen


def test_a_build_that_the_cpu_cannot_run_is_not_chosen():
    with pytest.warns(RuntimeWarning, match="KOZYR_CPU=bmi2 is ignored"):
        assert cpu_choice.choose_cpu("bmi2", cpu(b"Genu", 6, features=False)) == "baseline"


def test_importing_kozyr_loads_nothing_heavy():
    script = "import sys; old = set(sys.modules); import kozyr; print(*set(sys.modules) - old)"
    loaded = set(run_python("-c", script).split())
    assert "kozyr" in loaded
    assert not {"typing", "re", "enum", "json", "dataclasses", "threading"} & loaded
    assert not {"kozyr._cli", "kozyr._search.solver"} & loaded
