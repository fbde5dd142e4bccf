"""The arena's intervals, by seeded simulation: runs are drawn from deals whose mean is known."""

import random
from functools import cache
from math import comb, sqrt
from statistics import fmean, stdev

import pytest

import kozyr
from kozyr._arena.arena import ArenaTally
from kozyr._arena.intervals import mean_interval
from kozyr._arena.playing import Contest, Played, rotations
from kozyr._model.odds import return_range
from kozyr.bots import GreedyBot, RandomBot

RUNS = 200


def nearly_greedy(view):
    return (RandomBot(seed=1) if view.ply in (20, 21) and "As" in view.hand else GreedyBot())(view)


FIRST_BOTS = {"greedy": GreedyBot(), "random": RandomBot(seed=9), "nearly greedy": nearly_greedy}


@cache
def population(line, first):
    rules = kozyr.parse_rules(line)
    rival = GreedyBot() if first == "nearly greedy" else RandomBot(seed=1)
    sides = len(rules.sides)
    bots = [FIRST_BOTS[first]] + [rival] * (sides - 1)
    contest = Contest(rules, bots, ["bot"] * sides, rotations(range(sides)), 1, False, False)
    return contest, [contest.play(deal) for deal in range(500)]


def score_of(contest, deals):
    tally = ArenaTally(contest)
    for played in deals:
        tally.add(played)
    return tally.result().scores[0]


def check_coverage(contest, deals, size):
    truth, rng = score_of(contest, deals), random.Random(size)
    scores = [score_of(contest, rng.choices(deals, k=size)) for _ in range(RUNS)]
    for figure, interval, (least, most) in [
        ("mean_return", "return_interval", return_range(contest.rules)),
        ("win_rate", "win_interval", (0, 1)),
    ]:
        ends = [getattr(score, interval) for score in scores]
        assert all(least <= low < high <= most for low, high in ends)
        # 95%, less two standard errors of the simulation.
        assert fmean(low <= getattr(truth, figure) <= high for low, high in ends) >= 0.92


@pytest.mark.parametrize("size", [1, 3, 10, 30, 100])
@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("durak", "greedy"),
        ("durak", "random"),
        ("durak players=4", "greedy"),
        ("pisti players=2", "greedy"),
        ("pisti players=2", "nearly greedy"),
        ("dost-kazigi", "greedy"),
    ],
)
def test_the_intervals_cover_the_truth(line, first, size):
    check_coverage(*population(line, first), size)


@pytest.mark.parametrize("size", [10, 30, 100])
@pytest.mark.parametrize("losses", [1, 3, 10, 25])
def test_the_intervals_allow_for_a_rare_loss_of_both_games(losses, size):
    won, lost = Played(0, [[1, -1], [-1, 1]], []), Played(0, [[-1, 1], [1, -1]], [])
    contest, _ = population("durak", "greedy")
    check_coverage(contest, [lost] * losses + [won] * (100 - losses), size)


@pytest.mark.parametrize("size", [2, 5, 30, 200])
def test_results_of_two_kinds_are_covered_at_every_rate(size):
    counts = [{1: wins, 0: size - wins} for wins in range(size + 1)]
    ends = [mean_interval({k: n for k, n in count.items() if n}, 0, 1) for count in counts]
    for rate in (step / 400 for step in range(401)):
        covering = [wins for wins, (low, high) in enumerate(ends) if low <= rate <= high]
        assert sum(comb(size, k) * rate**k * (1 - rate) ** (size - k) for k in covering) >= 0.95


@pytest.mark.parametrize(("size", "ratio"), [(30, 1.35), (100, 1.25), (3000, 1.06)])
@pytest.mark.parametrize("line", ["pisti players=2", "dost-kazigi"])
def test_the_interval_is_little_wider_than_the_normal_one(line, size, ratio):
    contest, deals = population(line, "greedy")
    spread = stdev(score_of(contest, [played]).mean_return for played in deals)
    rng = random.Random(1)
    ends = [score_of(contest, rng.choices(deals, k=size)).return_interval for _ in range(20)]
    assert 1 < fmean(high - low for low, high in ends) / (3.92 * spread / sqrt(size)) < ratio


def test_a_clean_sweep_has_clopper_and_pearsons_bound_at_any_size():
    for size in 10, 1000, 10**9:
        low, high = mean_interval({1: size}, 0, 1)
        assert (1 - low, high) == (pytest.approx(1 - 0.025 ** (1 / size), rel=0.02), 1)
