"""Stopping by a sequential test."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from math import log, sqrt
from statistics import fmean

import pytest

import kozyr
from kozyr import DurakRules, arena
from kozyr._arena.playing import Contest
from kozyr._arena.ratings import expected_score
from kozyr._arena.sprt import Sprt
from kozyr.bots import GreedyBot, RandomBot
from support import pickled

RUNS = 400
# The chances that a deal scores 0, 1/4, 1/2, 3/4 and 1, for a mean of `p`.
SHAPES = {
    "independent games": lambda p: [(1 - p) ** 2, 0, 2 * p * (1 - p), 0, p**2],
    "both games alike": lambda p: [1 - p, 0, 0, 0, p],
    "mostly tied": lambda p: [0.01, 0.1 - 2 * (p - 0.5), 0.78, 0.1 + 2 * (p - 0.5), 0.01],
}


@pytest.mark.parametrize(
    ("shape", "settings"),
    [
        ("independent games", (0, 70, 0.05, 0.05)),
        ("independent games", (300, 450, 0.05, 0.05)),
        ("both games alike", (-50, 50, 0.02, 0.2)),
        ("mostly tied", (0, 25, 0.05, 0.05)),
    ],
)
@pytest.mark.parametrize("truth", [0, 1])
def test_the_error_rates(shape, settings, truth):
    test, rng, errors = Sprt(settings), random.Random(truth), 0
    chances = SHAPES[shape](expected_score(settings[truth]))
    for _ in range(RUNS):
        counts = Counter()
        while not (accepted := test.result(counts).accepted):
            counts.update(rng.choices([0, 0.25, 0.5, 0.75, 1], chances))
        errors += accepted != f"H{truth}"
    allowed = settings[2 + truth]
    assert allowed / 4 <= errors / RUNS <= allowed + 2.5 * sqrt(allowed * (1 - allowed) / RUNS)


@pytest.mark.parametrize(("won", "lost"), [(30, 20), (5, 0), (0, 7), (10**6, 10**6)])
def test_for_wins_and_losses_alone_the_ratio_is_walds(won, lost):
    p = expected_score(20)
    counts = {score: count for score, count in ((1, won), (0, lost)) if count}
    expected = won * log(2 * p) + lost * log(2 - 2 * p)
    assert Sprt((0, 20)).result(counts).llr == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("line", ["durak", "pisti", "dost-kazigi players=3"])
def test_the_run_stops_at_the_first_deal_that_decides(line):
    rules = kozyr.parse_rules(line)
    bots = [GreedyBot()] + [RandomBot(seed=1)] * (len(rules.sides) - 1)
    result = arena(rules, bots, 10**9, seed=1, sprt=(0, 30), records=True)
    assert (result.sprt.accepted, "H1 accepted" in str(result)) == ("H1", True)
    assert arena(rules, bots, result.deals - 1, seed=1, sprt=(0, 30)).sprt.accepted is None
    assert arena(rules, bots, result.deals, seed=1).scores == result.scores
    assert pickled(result) == result

    scores = []
    for game in map(kozyr.loads, result.records):
        returns = game.returns()[: len(bots)]
        own = returns.pop(game.names.index("GreedyBot"))
        scores.append(fmean(1 if own > other else 0.5 * (own == other) for other in returns))
    by_deal = Counter(fmean(scores[i : i + len(bots)]) for i in range(0, len(scores), len(bots)))
    assert result.sprt.llr == pytest.approx(Sprt((0, 30)).result(by_deal).llr)


@pytest.mark.parametrize(("settings", "accepted"), [((0, 10), "H0"), ((-10, 0), "H1")])
def test_equal_bots_end_the_test(settings, accepted):
    assert arena(DurakRules(), [GreedyBot()] * 2, 1000, sprt=settings).sprt.accepted == accepted


def test_the_order_in_which_deals_finish_changes_nothing(monkeypatch):
    def run(executor):
        bots = [RandomBot(seed=1), RandomBot(seed=2)]
        return arena(DurakRules(), bots, 10**9, seed=1, sprt=(0, 80), executor=executor)

    alone, play, overtaken = run(None), Contest.play, threading.Event()

    def first_deal_last(contest, deal):
        if deal > 2 * alone.deals:
            overtaken.set()
        assert deal or overtaken.wait(60)
        return play(contest, deal)

    monkeypatch.setattr(Contest, "play", first_deal_last)
    with ThreadPoolExecutor(3) as executor:
        assert run(executor) == alone


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ((5, 0), "elo0 below elo1"),
        ((0, float("nan")), "elo0 below elo1"),
        ((0, 10**400), "to 2000"),
        ((0, 5, 0.05), "2 numbers or 4"),
        ((0, 5, 5, 5), "below 0.5"),
        ((0, 5, 0, 0.05), "above 0"),
        (("0", "5"), "must be a number"),
        (True, "elo0, elo1"),
    ],
)
def test_bad_settings(settings, fault):
    with pytest.raises((kozyr.KozyrError, TypeError), match=fault):
        arena(DurakRules(), [GreedyBot()] * 2, 1, sprt=settings)
