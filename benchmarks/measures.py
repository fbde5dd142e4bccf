"""The measurements of report.py. Each is a ratio to a peer that is timed right beside it."""

import json
import os
import random
import subprocess
import sys
import time
from functools import partial
from statistics import median
from typing import NamedTuple

import numpy as np
import pyspiel

import kozyr
import peers

BATCH = 4096
OTHER_RULES = (
    "pisti players=2",
    "pisti players=3 card_points=J:5,A:11,Td:200",
    "perevodnoy",
    "durak players=4 deck_size=52 attack_limit=none",
    "perevodnoy players=6 teams=true show_transfer=true",
    "perevodnoy players=4 free_order=true throwers=neighbours",
    "dost-kazigi players=2",
    "dost-kazigi teams=true came_from=giver",
)


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    ratio: float
    target: float | None
    at_most: bool = False


class Effort(NamedTuple):
    rounds: int
    games: int
    lines: int


def timed(work, clock=time.perf_counter):
    start = clock()
    work()
    return clock() - start


def moves_a_second(line, games):
    """As the yardstick times itself: the best of five runs, in CPU time."""
    rules = kozyr.parse_rules(line)
    runs = []
    for seed in range(5):
        start = time.process_time()
        moves = kozyr.playouts(rules, games, seed=seed).moves
        runs.append(moves / (time.process_time() - start))
    return max(runs)


def portable_moves_a_second(line, games):
    code = f"import measures; print(measures.moves_a_second({line!r}, {games}))"
    environment = os.environ | {"KOZYR_CPU": "baseline"}
    output = subprocess.check_output([sys.executable, "-c", code], cwd=peers.HERE, env=environment)
    return json.loads(output)


def middle(rounds):
    """For each work, the round with the median ratio."""
    return [
        sorted(rows, key=lambda r: r.ratio)[len(rows) // 2] for rows in zip(*rounds, strict=True)
    ]


def playout_rows(yardstick, lines, speed, title, target, effort):
    limits, rows = yardstick.run(), []
    for line in lines:
        games, moves = limits[kozyr.parse_rules(line).name]
        ours, theirs = speed(line, effort.games), games * moves
        figures = f"{ours / 1e6:.0f} M moves/s", f"yardstick, {theirs / 1e6:.0f} M"
        rows.append(Row(f"{title}, `{line}`", *figures, ours / theirs, target))
    return rows


def thread_rows(effort):
    for name in peers.GAMES:
        play = partial(kozyr.playouts, kozyr.parse_rules(name), 3 * effort.games)
        one, two = (min(timed(partial(play, threads=n)) for _ in range(3)) for n in (1, 2))
        figures = (f"{3 * effort.games / seconds / 1e6:.2f} M" for seconds in (two, one))
        yield Row(
            f"playouts, two threads, `{name}`",
            f"{next(figures)} games/s",
            f"one thread, {next(figures)}",
            one / two,
            1.8,
        )


def call_time(statement, subjects, **names):
    """The best time of `statement` for each `x` in what `subjects` makes, loop included."""
    namespace = dict(names)
    exec(f"def loop(xs):\n    for x, y in xs: {statement}", namespace)
    best = []
    for _ in range(15):
        xs = subjects()
        best.append(timed(partial(namespace["loop"], xs)) / len(xs))
    return min(best)


def call_times(lines, copy, push, statements, **names):
    """Seconds a call for listing moves, playing, copying and sampling, over whole games."""
    states = [state for line in lines for state in peers.positions_along(line, copy, push)]
    standing = [(state, None) for state in states]
    if isinstance(states[0], kozyr.Game):
        hidden = [(state.view(state.turn), 1) for state in states]
    else:
        hidden = [(state, state.current_player()) for state in states[::7]]

    def pushes():
        return [(game, move) for start, moves in lines for game in [copy(start)] for move in moves]

    subjects = (lambda: standing, pushes, lambda: standing, lambda: hidden)
    return [call_time(s, xs, **names) for s, xs in zip(statements, subjects, strict=True)]


def call_rows(effort):
    theirs = (
        "x.legal_actions()",
        "x.apply_action(y)",
        "x.clone()",
        "x.resample_from_infostate(y, dice)",
    )
    ours = "x.legal_moves()", "x.push(y)", "x.copy()", "x.sample()"
    hearts = [peers.hearts_line(seed) for seed in range(effort.lines)]
    dice = pyspiel.UniformProbabilitySampler(0, 1)
    rows = []
    for name in peers.GAMES:
        lines = [peers.kozyr_line(name, seed) for seed in range(effort.lines)]
        peer = call_times(
            hearts, pyspiel.State.clone, pyspiel.State.apply_action, theirs, dice=dice
        )
        own = call_times(lines, kozyr.Game.copy, kozyr.Game.push, ours)
        for index, target in enumerate((3, 8, 8, 30)):
            call, other = (text[2 : text.index("(")] for text in (ours[index], theirs[index]))
            figures = f"{own[index] * 1e9:.0f} ns", f"hearts `{other}`, {peer[index] * 1e9:,.0f} ns"
            rows.append(
                (index, Row(f"`{call}()`, `{name}`", *figures, peer[index] / own[index], target))
            )
    return [row for _, row in sorted(rows, key=lambda entry: entry[0])]


def floor_row(effort):
    """The quickest that any method can be called in the same loop."""
    hearts = [peers.hearts_line(seed) for seed in range(effort.lines)]
    plays = lambda: [(s, m) for start, moves in hearts for s in [start.clone()] for m in moves]  # noqa: E731
    peer, floor = (
        call_time("x.apply_action(y)", plays),
        call_time("x.count(y)", lambda: [([], 1)] * 500),
    )
    figures = f"{floor * 1e9:.0f} ns", f"hearts `apply_action`, {peer * 1e9:.0f} ns"
    yield Row("for scale: `count()` of an empty list", *figures, peer / floor, None)


def ismcts_rows(effort):
    iterations, deals = effort.games // 20, range(3)
    openings = [peers.dealt_hearts(random.Random(seed)) for seed in deals]
    theirs = median(timed(partial(peers.hearts_ismcts(iterations).step, s)) for s in openings)
    for name in peers.GAMES:
        games = [kozyr.parse_rules(name).deal(seed) for seed in deals]
        search = partial(kozyr.ismcts, iterations=iterations, seed=1)
        ours = median(timed(partial(search, game.view(game.turn))) for game in games)
        figures = (
            f"{ours / iterations * 1e6:.1f} µs",
            f"hearts `ISMCTSBot`, {theirs / iterations * 1e6:.0f} µs",
        )
        yield Row(f"ISMCTS iteration, `{name}`", *figures, theirs / ours, 10)


def solver_rows(yardstick):
    games_a_second = yardstick.run()["durak"][0]
    for cards, target in (6, 110), (8, 14_000):
        games = peers.endgames(cards)
        mean = min(timed(partial(list, map(kozyr.solve, games))) for _ in range(3)) / len(games)
        figures = f"{mean * 1e3:.3g} ms", f"a yardstick game, {1e6 / games_a_second:.2f} µs"
        yield Row(
            f"`solve`, cold, {cards} v {cards}", *figures, mean * games_a_second, target, True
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


def batch_steps_a_second(rules, actions, observing):
    out = {"returns": np.zeros((BATCH, rules.players), np.float32), "done": np.zeros(BATCH, bool)}
    out["masks"] = np.zeros((BATCH, rules.num_actions), bool)
    out["observations"] = np.zeros((BATCH, kozyr.feature_layout(rules).size), np.float32)
    step = partial(kozyr.Batch.step, **out) if observing else kozyr.Batch.step
    runs = []
    for _ in range(3):
        batch = kozyr.Batch(rules, BATCH, seed=1, auto_reset=True)
        runs.append(timed(partial(list, map(partial(step, batch), actions))))
    return BATCH * len(actions) / min(runs)


def batch_rows(yardstick, effort):
    limits = yardstick.run()
    for observing, title, target in (False, "bare", 0.25), (True, "masks and features", 0.03):
        for name in peers.GAMES:
            rules = kozyr.parse_rules(name)
            ours = batch_steps_a_second(
                rules, recorded_actions(rules, 20 * effort.lines), observing
            )
            theirs = limits[name][0] * limits[name][1]
            figures = f"{ours / 1e6:.1f} M steps/s", f"yardstick, {theirs / 1e6:.0f} M"
            yield Row(f"`Batch`, {title}, `{name}`", *figures, ours / theirs, target)
    rules = kozyr.DurakRules()
    ours = batch_steps_a_second(rules, recorded_actions(rules, 20 * effort.lines), True)
    for label, play in peers.LEARNING_GAMES.items():
        start = time.perf_counter()
        theirs = play(10 * effort.lines) / (time.perf_counter() - start)
        figures = f"{ours / 1e6:.1f} M steps/s", f"{label}, {theirs / 1e3:.0f} k"
        yield Row("`Batch`, masks and features, `durak`", *figures, ours / theirs, None)


def scaling_rows(effort):
    few, many = effort.games // 2, effort.games * 50
    for name in peers.GAMES:
        play = partial(kozyr.playouts, kozyr.parse_rules(name))
        short = median(timed(partial(play, few), time.process_time) for _ in range(9)) / few
        long = timed(partial(play, many), time.process_time) / many
        figures = f"{long * 1e9:.0f} ns a game", f"{few:,} games, {short * 1e9:.0f} ns"
        yield Row(f"{many:,} playouts, `{name}`", *figures, short / long, None)


def all_rows(folder, effort):
    native, portable = peers.Yardstick(folder, True), peers.Yardstick(folder, False)
    for measure in (
        partial(playout_rows, native, peers.GAMES, moves_a_second, "playouts", 0.85, effort),
        partial(thread_rows, effort),
        partial(playout_rows, native, OTHER_RULES, moves_a_second, "playouts", 0.5, effort),
        partial(
            playout_rows,
            portable,
            peers.GAMES,
            portable_moves_a_second,
            "portable build",
            0.85,
            effort,
        ),
        partial(call_rows, effort),
        partial(floor_row, effort),
        partial(ismcts_rows, effort),
        partial(solver_rows, native),
        partial(batch_rows, native, effort),
    ):
        yield from middle([list(measure()) for _ in range(effort.rounds)])
    yield from scaling_rows(effort)
