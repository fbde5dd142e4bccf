"""libkozyr.a gives Python's results without Python, here and on a bare Cortex-M."""

import re
import struct
import sys
from functools import cache
from pathlib import Path

import pytest
from building import ROOT, make_package, needs, run

import kozyr
from kozyr.bots import ExpertBot, GreedyBot

C = Path(__file__).parent / "programs"
TRIAL_RULES = (
    "pisti",
    "pisti players=3",
    "pisti players=3 bluff=true",
    "durak",
    "perevodnoy players=3 show_transfer=true free_order=true",
    "perevodnoy players=3 show_transfer=true free_order=true hand_size=5 protected_suit=s "
    "trump_exchange=true",
    "dost-kazigi",
    "dost-kazigi players=3 came_from=giver",
    "dost-kazigi players=3 carry=run deliver=next stack_lays=true",
)
STRICT = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]


def bits(number):
    return int.from_bytes(struct.pack("<d", number), "little")


def trial_words(rules):
    """What programs/trial.c writes for these rules."""

    def totals(start, games, seed):
        result = kozyr.playouts(start, games, seed=seed)
        return [result.moves, *map(bits, result.mean_returns)]

    dealt = rules.deal(2)
    yield from totals(rules, 300, 1)
    yield type(dealt)(rules, deck=sorted(dealt.deck), dealer=0).key()
    yield dealt.view(1).unseen.mask
    yield from totals(dealt.view(1), 100, 3)
    game = dealt.view(1).sample(4)
    yield game.key()
    while moves := game.legal_moves():
        game.push(moves[game.ply * 7 % len(moves)])
    yield sum(move.cards.mask for _, move in game.history) % 2**64
    yield from (game.scores()[0], bits(game.returns()[0]))
    yield len(getattr(game, "stack", ()))


def expected_trial():
    return [f"{w:016x}" for line in TRIAL_RULES for w in trial_words(kozyr.parse_rules(line))]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    flags = " ".join(["-O2", "-fno-stack-protector", "-U_FORTIFY_SOURCE", *STRICT[:3], "-Werror"])
    folder = make_package(tmp_path_factory.mktemp("libkozyr"), "--search", CC="cc", CFLAGS=flags)
    return folder / "libkozyr.a"


def link(library, *sources):
    program = library.parent / sources[0].stem
    run("cc", *STRICT, "-I", library.parent, *sources, library, "-o", program)
    return program


@needs("cc", "ar")
def test_a_c_program_gets_the_results_of_python(library):
    assert run(link(library, C / "trial.c", C / "host.c")).split() == expected_trial()


@needs("cc", "ar")
def test_the_example_runs(library):
    view = kozyr.parse_rules("perevodnoy players=3").deal(7).view(0)
    expected = kozyr.playouts(view, 1000, seed=1).mean_returns[0]
    lines = run(link(library, ROOT / "examples" / "c" / "random_game.c")).splitlines()
    assert lines[0] == f"seat 0 expects {expected:+.4f}"
    assert lines[1].startswith("seat 0 gets")


def search_lines(rules):
    """What programs/searches.c writes for these rules."""
    game = rules.deal(3)
    while not game.is_over():
        view = game.view(game.turn)
        move = ExpertBot(seed=5, iterations=40)(view)
        line = f"{GreedyBot()(view):d} {move:d}"
        if not game.stock_size and len(rules.sides) == 2:
            solution = kozyr.Solver(1).solve(game, max_nodes=5000)
            line += f" {solution.best_move:d} {solution.nodes} {solution.exact:d}"
        yield line
        game.push(move)


@needs("cc", "ar")
def test_the_solver_and_the_bots_link_without_python(library):
    program = link(library, C / "searches.c", library.with_name("libkozyr_search.a"), "-lm")
    games = map(kozyr.parse_rules, ["pisti", "durak", "dost-kazigi"])
    expected = [line for rules in games for line in search_lines(rules)]
    assert run(program).splitlines() == [*expected, "stopped at the third look"]


@needs("cc", "ar", "nm")
@pytest.mark.skipif(sys.platform != "linux", reason="symbols are named as in ELF")
def test_it_needs_no_python_and_no_heap_and_has_no_globals(library):
    symbols = re.findall(r"(?m)^[\da-f ]+ (\w) (\S+)$", run("nm", library))
    declared = re.findall(r"(?m)^int (kozyr_\w+)\(", (library.parent / "kozyr.h").read_text())
    assert {name for kind, name in symbols if kind == "U"} <= {"bcmp", "memcmp", "memcpy", "memset"}
    assert {name for kind, name in symbols if kind == "T"} == set(declared)
    assert {kind for kind, _ in symbols} <= set("UTtrn")


def deepest_stack(call_graph, program):
    """The most stack that the program's calls can take, from GCC's -fcallgraph-info=su."""
    frames = dict(re.findall(r'node: { title: "(.*?)".*\\n(\d+) bytes \(static\)', call_graph))
    calls = re.findall(r'sourcename: "(.*?)" targetname: "(.*?)"', call_graph)
    assert "dynamic" not in call_graph

    @cache
    def depth(function):
        assert function != "__indirect_call"
        callees = [callee for caller, callee in calls if caller == function]
        return int(frames.get(function, 0)) + max(map(depth, callees), default=0)

    return max(map(depth, re.findall(r"(kozyr_\w+)\(", program)))


@needs("arm-none-eabi-gcc", "qemu-system-arm")
@pytest.mark.parametrize(
    ("cpu", "board"), [("cortex-m0", "microbit"), ("cortex-m3", "lm3s6965evb")]
)
def test_a_bare_cortex_m_gets_them_too(cpu, board, tmp_path, monkeypatch):
    monkeypatch.setenv("CCACHE_DISABLE", "1")  # A cached compilation writes no call graph.
    compiler, target = "arm-none-eabi-gcc", [f"-mcpu={cpu}", "-mthumb", "-Os"]
    flags = " ".join([*target, "-fcallgraph-info=su"])
    library = (
        make_package(tmp_path, CC=compiler, CFLAGS=flags, AR="arm-none-eabi-ar") / "libkozyr.a"
    )
    image, output = tmp_path / "trial.elf", tmp_path / "output"
    run(
        *(compiler, *target, "-nostartfiles", "-T", C / "cortex_m.ld", "-Wl,--gc-sections"),
        *("-I", tmp_path, C / "trial.c", C / "cortex_m.c", library, "-o", image),
    )
    run(
        *("qemu-system-arm", "-M", board, "-display", "none", "-nic", "none", "-kernel", image),
        *("-chardev", f"file,id=out,path={output}", "-semihosting-config", "enable=on,chardev=out"),
    )
    assert output.read_text().split() == expected_trial()
    flash, initialised = map(int, run("arm-none-eabi-size", image).splitlines()[1].split()[:2])
    stack = deepest_stack((tmp_path / "kozyr.ci").read_text(), (C / "trial.c").read_text())
    print(f"\n{cpu}: {flash:,} bytes of flash, at most {stack:,} of stack")
    assert initialised == 0
    assert flash <= 32 * 1024
    assert 1000 < stack <= 4096
