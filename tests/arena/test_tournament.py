"""Round robins and their ratings."""

import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, permutations
from statistics import fmean, stdev

import pytest

import kozyr
from kozyr import DurakRules, tournament
from kozyr._arena.playing import Contest, Played
from kozyr._arena.ratings import expected_score
from kozyr._arena.tournament import TournamentTally
from kozyr.bots import GreedyBot, RandomBot
from support import pickled

BOTS = {"first": RandomBot(seed=1), "greedy": GreedyBot(), "second": RandomBot(seed=2)}


@pytest.mark.parametrize(
    ("line", "games_a_pair"),
    [
        ("durak", 2),
        ("pisti", 2),
        ("pisti players=3", 6),
        ("dost-kazigi", 2),
        ("durak players=5", 10),
    ],
)
def test_the_tables_follow_from_the_records(line, games_a_pair):
    rules = kozyr.parse_rules(line)
    result = tournament(rules, BOTS, 4, seed=1, records=True)
    games = [kozyr.loads(record) for record in result.records]
    assert (result.deals, result.names) == (4, list(BOTS))
    assert result.games == len(games) == 4 * 3 * games_a_pair
    assert len({tuple(game.deck) for game in games}) == 4
    seats = Counter((name, seat) for game in games for seat, name in enumerate(game.names))
    assert list(seats.values()) == [4 * games_a_pair] * 3 * rules.players
    scores, returns = defaultdict(list), defaultdict(list)
    for game in games:
        for (name, own), (rival, theirs) in permutations(
            zip(game.names, game.returns(), strict=True), 2
        ):
            scores[name, rival].append(1 if own > theirs else 0.5 * (own == theirs))
        for name, own in zip(game.names, game.returns(), strict=True):
            returns[name, *set(game.names) - {name}].append(own)
    for (i, name), (j, rival) in permutations(enumerate(BOTS), 2):
        assert result.cross_table[i][j] == pytest.approx(fmean(scores[name, rival]))
        assert result.cross_returns[i][j] == pytest.approx(fmean(returns[name, rival]))
    assert result.cross_table[1][1] is None


def test_two_bots_play_the_arenas_games():
    bots = [GreedyBot(), RandomBot(seed=1)]
    result = tournament(DurakRules(), bots, 300, seed=1, records=True)
    assert result.records == kozyr.arena(DurakRules(), bots, 300, seed=1, records=True).records
    lead = result.ratings[0] - result.ratings[1]
    assert expected_score(lead) == pytest.approx((300 * result.cross_table[0][1] + 0.5) / 301)


def test_an_executor_and_a_pickle_change_nothing():
    alone = tournament(DurakRules(), BOTS, 30, seed=1, records=True)
    with ThreadPoolExecutor(3) as executor:
        assert tournament(DurakRules(), BOTS, 30, seed=1, records=True, executor=executor) == alone
    assert pickled(alone) == alone
    assert str(alone).splitlines()[2].split()[:2] == ["1", "greedy"]


def simulated(ratings, deals, rng, shared_luck):
    pairs = list(combinations(range(len(ratings)), 2))
    seatings = [seating for pair in pairs for seating in (pair, pair[::-1])]
    bots, names = [repr] * len(ratings), list(map(str, ratings))
    tally = TournamentTally(Contest(DurakRules(), bots, names, seatings, 1, False, False))
    for deal in range(deals):
        luck, gains = rng.random(), []
        for seating in seatings:
            first, second = sorted(seating)
            chance = expected_score(ratings[first] - ratings[second])
            winner = first if (luck if shared_luck else rng.random()) < chance else second
            gains.append([1 if bot == winner else -1 for bot in seating])
        tally.add(Played(deal, gains, []))
    return tally.result()


@pytest.mark.parametrize("shared_luck", [False, True])
@pytest.mark.parametrize("deals", [10, 60])
@pytest.mark.parametrize("ratings", [[0, 0], [250, -250], [300, 50, -100, -250]])
def test_the_intervals_cover_the_true_ratings(ratings, deals, shared_luck):
    rng = random.Random(deals)
    results = [simulated(ratings, deals, rng, shared_luck) for _ in range(200)]
    for bot, truth in enumerate(ratings):
        ends = [result.rating_intervals[bot] for result in results]
        assert fmean(low <= truth <= high for low, high in ends) >= 0.91
        if deals > 10:
            spread = stdev(result.ratings[bot] for result in results)
            assert fmean(high - low for low, high in ends) < 1.4 * 3.92 * spread


def test_clean_sweeps_have_finite_ratings_in_order():
    result = simulated([9000, 3000, -3000, -9000], 500, random.Random(1), False)
    assert result.ratings == sorted(result.ratings, reverse=True)
    assert sum(result.ratings) == pytest.approx(0, abs=1e-6)
    assert all(-5000 < low < high < 5000 for low, high in result.rating_intervals)


def test_a_failure_names_the_bot():
    with pytest.raises(kozyr.ArenaError, match="broken in seat") as raised:
        tournament(DurakRules(), BOTS | {"broken": repr}, 2)
    assert ([failure.bot for failure in raised.value.failures], raised.value.result.deals) == (
        [3, 3],
        0,
    )
    assert "broken" in str(pickled(raised.value).result)


def test_a_name_stays_text():
    result = tournament(DurakRules(), {"\x1b[2J": GreedyBot(), "{0}": GreedyBot()}, 1)
    assert "\x1b" not in str(result)
    assert "{0}" in str(result)


@pytest.mark.parametrize(
    ("bots", "fault"),
    [
        ([GreedyBot()], "from 2 to 64"),
        ([GreedyBot()] * 65, "from 2 to 64"),
        ({1: GreedyBot(), 2: GreedyBot()}, "a name must be"),
        ([GreedyBot, GreedyBot], "callable"),
    ],
)
def test_bad_bots(bots, fault):
    with pytest.raises((kozyr.KozyrError, TypeError), match=fault):
        tournament(DurakRules(), bots, 1)
