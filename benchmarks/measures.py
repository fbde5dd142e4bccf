"""The measurements of report.py. Each is a ratio to a peer that is timed right beside it."""

import compileall
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
import pyspiel

import kozyr
import peers
from harness import cpu_time, timed

BATCH = 4096
BATCH_WORK = {"bare": None, "masks and features": np.float32, "masks and byte features": np.uint8}
OPENINGS = range(3)
ENDGAME_CARDS = (6, 8)
# kozyr's call, and that of OpenSpiel's hearts.
CALLS = (
    ("legal_moves()", "legal_actions()"),
    ("push(y)", "apply_action(y)"),
    ("copy()", "clone()"),
    ("sample()", "resample_from_infostate(y, dice)"),
)
FLOOR = "for scale: `[].count()`, which does nothing"
OTHER_RULES = (
    "pisti players=2",
    "perevodnoy",
    "durak players=3",
    "durak players=4 deck_size=52 attack_limit=none",
    "japanese",
    "dost-kazigi players=2",
    # These run in neither the lanes nor perft's frontier.
    "pisti bluff=true",
    "perevodnoy players=6 teams=true show_transfer=true",
    "perevodnoy players=4 free_order=true throwers=neighbours",
    "durak trump_exchange=true",
    "dost-kazigi carry=run",
    "dost-kazigi stack_lays=true",
    "dost-kazigi-next-seat",
)


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    ratio: float
    charted: bool = True  # Whether the ratio is kozyr's speed over that of a peer.


class Effort(NamedTuple):
    rounds: int
    games: int
    lines: int


def moves_a_second(line, games):
    """As the yardstick times itself: the best of five runs, in CPU time."""
    rules = kozyr.parse_rules(line)
    runs = []
    for seed in range(5):
        start = time.process_time()
        moves = kozyr.playouts(rules, games, seed=seed).moves
        runs.append(moves / (time.process_time() - start))
    return max(runs)


def moves_a_second_with(cpu, line, games):
    code = f"import measures; print(measures.moves_a_second({line!r}, {games}))"
    environment = os.environ | {"KOZYR_CPU": cpu}
    output = subprocess.check_output([sys.executable, "-c", code], cwd=peers.HERE, env=environment)
    return float(output)


def middle(rounds):
    """For each work, the round with the median ratio."""
    return [
        sorted(rows, key=lambda r: r.ratio)[len(rows) // 2] for rows in zip(*rounds, strict=True)
    ]


def playout_rows(yardstick, lines, speed, title, effort):
    """A neighbour's load only ever slows a run, so each side keeps its best of the rounds."""
    ours, theirs = dict.fromkeys(lines, 0), dict.fromkeys(peers.GAMES, 0)
    for _ in range(effort.rounds):
        for name, (games, moves) in yardstick.run().items():
            theirs[name] = max(theirs[name], games * moves)
        for line in lines:
            ours[line] = max(ours[line], speed(line, effort.games))
    for line in lines:
        limit = theirs[kozyr.parse_rules(line).name]
        figures = f"{ours[line] / 1e6:.0f} M moves/s", f"yardstick, {limit / 1e6:.0f} M"
        yield Row(f"{title}, `{line}`", *figures, ours[line] / limit)


def lane_rows(yardstick, effort):
    """The default rules in the widest lanes, in narrower ones, and in none."""
    yield from playout_rows(yardstick, peers.GAMES, moves_a_second, "playouts", effort)
    from kozyr._model.cpu import lanes_in_use  # Not at the top: releases import this file too.

    if lanes_in_use == "avx512":
        narrower, lines = partial(moves_a_second_with, "avx2"), (*peers.GAMES, "perevodnoy")
        yield from playout_rows(yardstick, lines, narrower, "with AVX2 alone", effort)
    if lanes_in_use:
        scalar = partial(moves_a_second_with, kozyr.build_info()["cpu"])
        yield from playout_rows(yardstick, peers.GAMES, scalar, "without lanes", effort)


def thread_rows(effort):
    """Two processes share nothing, so they show what the machine's second core is worth."""
    games = 3 * effort.games
    with ProcessPoolExecutor(2) as pool:

        def in_processes(play):
            list(pool.map(play, [games // 2] * 2))

        for name in peers.GAMES:
            play = partial(kozyr.playouts, kozyr.parse_rules(name))
            ways = (
                partial(play, games),
                partial(play, games, threads=2),
                partial(in_processes, play),
            )
            one, threads, processes = (min(timed(way) for _ in range(3)) for way in ways)
            for title, two in (
                ("playouts, two threads", threads),
                ("for scale: two processes", processes),
            ):
                figures = (
                    f"{games / two / 1e6:.2f} M games/s",
                    f"one thread, {games / one / 1e6:.2f} M",
                )
                yield Row(f"{title}, `{name}`", *figures, one / two, charted=False)


def call_times(calls, **names):
    """The best time of each statement, loop included, over the `x, y` that its function makes.

    The statements take turns, so that all meet the same noise.
    """
    loops = []
    for statement, _ in calls:
        namespace = dict(names)
        exec(f"def loop(xs):\n    for x, y in xs: {statement}", namespace)
        loops.append(namespace["loop"])
    best = [float("inf")] * len(calls)
    for _ in range(100):
        for index, (_, subjects) in enumerate(calls):
            xs = subjects()
            best[index] = min(best[index], timed(partial(loops[index], xs)) / len(xs))
    return best


def subjects_of(lines, copy, push):
    """What to list moves on, play on, copy and sample: every position of whole games."""
    states = [state for line in lines for state in peers.positions_along(line, copy, push)]
    standing = [(state, None) for state in states]
    if isinstance(states[0], kozyr.Game):
        hidden = [(state.view(state.turn), None) for state in states]
    else:
        hidden = [(state, state.current_player()) for state in states[::7]]

    def pushes():
        return [(game, move) for start, moves in lines for game in [copy(start)] for move in moves]

    return lambda: standing, pushes, lambda: standing, lambda: hidden


def own_subjects(name, effort):
    lines = [peers.kozyr_line(name, seed) for seed in range(effort.lines)]
    return subjects_of(lines, kozyr.Game.copy, kozyr.Game.push)


def call_rows(effort):
    seeds, state = range(effort.lines), pyspiel.State
    hearts = subjects_of([peers.hearts_line(s) for s in seeds], state.clone, state.apply_action)
    own = {f"`{name}`": own_subjects(name, effort) for name in peers.GAMES}
    for index, (ours, theirs) in enumerate(CALLS):
        works = {
            f"`{ours.split('(')[0]}()`, {name}": (f"x.{ours}", own[name][index]) for name in own
        }
        if ours == "push(y)":
            works[FLOOR] = "x.count(y)", lambda: [([], 1)] * 500
        *times, peer = call_times(
            [*works.values(), (f"x.{theirs}", hearts[index])],
            dice=pyspiel.UniformProbabilitySampler(0, 1),
        )
        for work, seconds in zip(works, times, strict=True):
            figures = f"{seconds * 1e9:.0f} ns", f"`{theirs.split('(')[0]}`, {peer * 1e9:,.0f} ns"
            yield Row(work, *figures, peer / seconds, charted=work != FLOOR)


def ismcts_seconds(name, iterations):
    games = [kozyr.parse_rules(name).deal(seed) for seed in OPENINGS]
    search = partial(kozyr.ismcts, iterations=iterations, seed=1)
    return median(timed(partial(search, game.view(game.turn))) for game in games)


def ismcts_rows(effort):
    iterations = effort.games // 20
    openings = [peers.dealt_hearts(random.Random(seed)) for seed in OPENINGS]
    theirs = median(timed(partial(peers.hearts_ismcts(iterations).step, s)) for s in openings)
    for name in peers.GAMES:
        ours = ismcts_seconds(name, iterations)
        figures = (
            f"{ours / iterations * 1e6:.1f} µs",
            f"hearts `ISMCTSBot`, {theirs / iterations * 1e6:.0f} µs",
        )
        yield Row(f"ISMCTS iteration, `{name}`", *figures, theirs / ours)


def solve_seconds(cards):
    games = peers.endgames(cards)
    return min(timed(partial(list, map(kozyr.solve, games))) for _ in range(3)) / len(games)


def solver_rows(yardstick):
    games_a_second = yardstick.run()["durak"][0]
    for cards in ENDGAME_CARDS:
        mean = solve_seconds(cards)
        figures = f"{mean * 1e3:.3g} ms", f"a yardstick game, {1e6 / games_a_second:.2f} µs"
        yield Row(
            f"`solve`, cold, {cards} v {cards}", *figures, mean * games_a_second, charted=False
        )


def recorded_actions(rules, steps):
    """Random actions for a batch with seed 1, so that a replay need not choose any."""
    batch, rng = kozyr.Batch(rules, BATCH, seed=1, auto_reset=True), np.random.default_rng(1)
    masks, actions = np.empty((BATCH, rules.num_actions), bool), []
    for _ in range(steps):
        batch.observe(masks=masks)
        counts = masks.sum(axis=1)
        chosen = counts.cumsum() - 1 - rng.integers(counts)
        actions.append((np.flatnonzero(masks)[chosen] % rules.num_actions).astype(np.int32))
        batch.step(actions[-1])
    return actions


def batch_steps_a_second(rules, steps, features):
    actions = recorded_actions(rules, steps)
    out = {"returns": np.zeros((BATCH, rules.players), np.float32), "done": np.zeros(BATCH, bool)}
    out["masks"] = np.zeros((BATCH, rules.num_actions), bool)
    out["observations"] = np.zeros((BATCH, kozyr.feature_layout(rules).size), features)
    step = partial(kozyr.Batch.step, **out) if features else kozyr.Batch.step
    runs = []
    for _ in range(3):
        batch = kozyr.Batch(rules, BATCH, seed=1, auto_reset=True)
        runs.append(timed(partial(list, map(partial(step, batch), actions))))
    return BATCH * steps / min(runs)


def batch_rows(yardstick, effort):
    limits = yardstick.run()
    for title, features in BATCH_WORK.items():
        for name in peers.GAMES:
            ours = batch_steps_a_second(kozyr.parse_rules(name), 20 * effort.lines, features)
            theirs = limits[name][0] * limits[name][1]
            figures = f"{ours / 1e6:.1f} M steps/s", f"yardstick, {theirs / 1e6:.0f} M"
            yield Row(f"`Batch`, {title}, `{name}`", *figures, ours / theirs)
    ours = batch_steps_a_second(kozyr.DurakRules(), 20 * effort.lines, np.float32)
    for label, play in peers.LEARNING_GAMES.items():
        start = time.perf_counter()
        theirs = play(10 * effort.lines) / (time.perf_counter() - start)
        figures = f"{ours / 1e6:.1f} M steps/s", f"{label}, {theirs / 1e3:.0f} k"
        yield Row("`Batch`, masks and features, `durak`", *figures, ours / theirs)


def scaling_rows(effort):
    few, many = effort.games // 2, effort.games * 50
    for name in peers.GAMES:
        play = partial(kozyr.playouts, kozyr.parse_rules(name))
        short = median(cpu_time(partial(play, few)) for _ in range(9)) / few
        long = cpu_time(partial(play, many)) / many
        figures = f"{long * 1e9:.0f} ns a game", f"{few:,} games, {short * 1e9:.0f} ns"
        yield Row(f"{many:,} playouts, `{name}`", *figures, short / long, charted=False)


def import_seconds(module):
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def import_row(effort):
    compileall.compile_dir(Path(kozyr.__file__).parent, quiet=1)  # As pip does on installing.
    rounds = [list(map(import_seconds, ["kozyr", "pyspiel"])) for _ in range(3 * effort.lines)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    figures = f"{ours * 1e3:.1f} ms", f"`import pyspiel`, {theirs * 1e3:.1f} ms"
    return Row("`import kozyr`", *figures, theirs / ours)


def all_rows(folder, effort):
    native, portable = peers.Yardstick(folder, True), peers.Yardstick(folder, False)
    thorough = effort._replace(rounds=2 * effort.rounds)

    def median_of_rounds(measure, *arguments):
        return middle([list(measure(*arguments)) for _ in range(effort.rounds)])

    yield from lane_rows(native, thorough)
    yield from median_of_rounds(thread_rows, effort)
    yield from playout_rows(native, OTHER_RULES, moves_a_second, "playouts", effort)
    baseline = partial(moves_a_second_with, "baseline")
    yield from playout_rows(portable, peers.GAMES, baseline, "portable build", effort)
    yield from median_of_rounds(call_rows, effort)
    yield from median_of_rounds(ismcts_rows, effort)
    yield from median_of_rounds(solver_rows, native)
    yield from median_of_rounds(batch_rows, native, effort)
    yield from scaling_rows(effort)
    yield import_row(effort)
