"""What a solver of one's own pays, against the nearest thing that the core does for itself."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import kozyr
import peers
from harness import timed
from measures import BATCH, Effort, Row, batch_steps_a_second, call_times

LEAVES = 256


def cost_row(work: str, ours: float, peer: str, theirs: float) -> Row:
    return Row(work, f"{ours * 1e9:,.0f} ns", f"{peer}, {theirs * 1e9:,.0f} ns", ours / theirs)


def whole_games(rules: kozyr.Rules, effort: Effort) -> list[kozyr.Game]:
    """Every position of some random games, each with its history."""
    games, rng = [], random.Random(0)
    for seed in range(effort.lines):
        game = rules.deal(seed)
        while not game.is_over():
            games.append(game.copy(history=True))
            game.push(rng.choice(game.legal_moves()))
    return games


def times_of(*calls: tuple[str, list[Any]]) -> list[float]:
    return call_times([(statement, partial(list, subjects)) for statement, subjects in calls])


def sample_rows(line: str, effort: Effort) -> Iterator[Row]:
    """In the first twelve plies, when most is unseen."""
    rules, rng = kozyr.parse_rules(line), np.random.default_rng(0)
    trackers = [game.tracker(game.turn) for game in whole_games(rules, effort) if game.ply < 12]
    samplers = [
        kozyr.Sampler(tracker, weights=dict(enumerate(rng.random((rules.players, 52)))))
        for tracker in trackers
    ]
    sources = [tracker.view for tracker in trackers], trackers, samplers
    plain, tracked, weighted = times_of(
        *(("x.sample(y)", [(source, 1) for source in kind]) for kind in sources)
    )
    yield cost_row(f"a tracker's sample, `{line}`", tracked, "a view's", plain)
    yield cost_row(f"the same with weights for all cards, `{line}`", weighted, "a view's", plain)


def loading_row(line: str, effort: Effort) -> Row:
    rules = kozyr.parse_rules(line)
    games, batch = (whole_games(rules, effort) * BATCH)[:BATCH], kozyr.Batch(rules, BATCH)
    masks = np.zeros((BATCH, rules.num_actions), bool)
    features = np.zeros((BATCH, kozyr.feature_layout(rules).size), np.float32)

    def load_and_encode() -> None:
        for slot, game in enumerate(games):
            batch[slot] = game
        batch.observe(masks=masks, observations=features)

    step = 1 / batch_steps_a_second(rules, 5 * effort.lines, np.float32)
    ours = min(timed(load_and_encode) for _ in range(20)) / BATCH
    return cost_row(f"`batch[slot] = game` and `observe`, `{line}`", ours, "a step", step)


def tree_row(line: str, effort: Effort) -> Row:
    rules, count = kozyr.parse_rules(line), effort.games // 20
    views = [game.view(game.turn) for game in map(rules.deal, range(5))]
    priors = np.ones((LEAVES, rules.num_actions), np.float32)
    values = np.zeros((LEAVES, rules.players), np.float32)

    def puct(view: kozyr.View) -> None:
        search = kozyr.TreeSearch(view, count, leaves=LEAVES, seed=1)
        search.run(lambda leaves, _: (priors[: len(leaves)], values[: len(leaves)]))

    def each(search: Callable[[kozyr.View], object]) -> float:
        return min(timed(lambda: list(map(search, views))) for _ in range(3)) / count / len(views)

    native = each(partial(kozyr.ismcts, iterations=count, seed=1))
    return cost_row(f"a `TreeSearch` simulation, `{line}`", each(puct), "ISMCTS", native)


def key_rows(line: str, effort: Effort) -> Iterator[Row]:
    games = whole_games(kozyr.parse_rules(line), effort)
    seats = [(game, game.turn) for game in games]
    # Two moves in turn, so that what was kept for the last is never of use.
    moves = [(g, m) for g in games if len(g.legal_moves()) > 1 for m in g.legal_moves()[:2]]
    standing, plain, moved, viewed, keyed = times_of(
        ("x.information_hash(y)", seats),
        ("hash(x)", [(game.view(game.turn), None) for game in games]),
        ("x.push(y); x.information_hash(0); x.pop()", moves),
        ("x.push(y); hash(x.view(0)); x.pop()", moves),
        ("x.push(y); x.information_key(0); x.pop()", moves[:200]),
    )
    yield cost_row(f"`information_hash`, `{line}`", standing, "`hash(view)`", plain)
    for name, ours in ("hash", moved), ("key", keyed):
        work = f"`push`, `information_{name}`, `pop`, `{line}`"
        yield cost_row(work, ours, "with `hash(view)`", viewed)


def rows(effort: Effort) -> Iterator[Row]:
    for line in (*peers.GAMES, "durak players=4", "durak players=6"):
        yield from sample_rows(line, effort)
    for measure in loading_row, tree_row:
        yield from (measure(line, effort) for line in peers.GAMES)
    for line in peers.GAMES:
        yield from key_rows(line, effort)
