"""The arena: its figures, its executors and its failures."""

import io
import multiprocessing
import os
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from statistics import fmean, stdev

import pytest

import kozyr
from kozyr import ArenaError, DurakRules, arena
from kozyr._arena.results import Sums, _wilson
from kozyr.bots import GreedyBot, IsmctsBot, RandomBot

RULES = kozyr.PistiRules(players=3)
BOTS = [IsmctsBot(seed=1, iterations=10), GreedyBot(), RandomBot(seed=2)]


def processes():
    return ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def alone():
    return arena(RULES, BOTS, 30, seed=5, records=True)


def test_the_figures_follow_from_the_records(alone):
    games = [kozyr.loads(record) for record in alone.records]
    assert (alone.deals, alone.games, len(games)) == (30, 90, 90)
    deals = [games[first : first + 3] for first in range(0, 90, 3)]
    assert len({tuple(game.deck) for game in games}) == 30
    for score in alone.scores:
        seats = [[game.names.index(score.name) for game in deal] for deal in deals]
        assert all(sorted(rotation) == [0, 1, 2] for rotation in seats)
        own = [game.returns()[game.names.index(score.name)] for game in games]
        by_deal = [fmean(own[first : first + 3]) for first in range(0, 90, 3)]
        margin = 2.0452 * stdev(by_deal) / 30**0.5
        assert score.mean_return == pytest.approx(fmean(own))
        assert score.return_interval == pytest.approx(
            (fmean(own) - margin, fmean(own) + margin), abs=1e-3
        )
        wins = [value == max(game.returns()) > 0 for value, game in zip(own, games, strict=True)]
        assert score.win_interval[0] < score.win_rate == fmean(wins) < score.win_interval[1]
    assert "GreedyBot" in str(alone)


@pytest.mark.parametrize(("deals", "observations"), [(2, 2), (40, 160)])
def test_a_small_spread_does_not_narrow_the_win_interval_too_far(deals, observations):
    sums = Sums()
    for deal in range(deals):
        sums.add_deal(0, 1 if deal else 2, 0)
    score = sums.score("bot", deals, 4)
    assert score.win_interval == _wilson(score.win_rate, observations)


def test_a_bot_against_itself_breaks_even_and_plays_for_its_whole_team():
    result = arena(DurakRules(players=4, teams=True), [GreedyBot(), GreedyBot()], 20, seed=1)
    assert (result.games, result.mean_returns) == (40, [0, 0])


@pytest.mark.parametrize("pool", [lambda: ThreadPoolExecutor(3), processes])
def test_an_executor_changes_nothing(alone, pool):
    with pool() as executor:
        assert arena(RULES, BOTS, 30, seed=5, records=True, executor=executor) == alone


@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_changes_nothing(alone):
    from distributed import Client, LocalCluster

    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "worker_dashboard_address": "127.0.0.1:0",
    }
    local["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        assert arena(RULES, BOTS, 30, seed=5, records=True, executor=client.get_executor()) == alone


def raises_with_an_ace(view):
    if view.ply < 2 and "As" in view.hand:
        raise RuntimeError("an ace!")
    return view.default_move()


def cheats_with_an_ace(view):
    return "take" if view.ply == 0 and "As" in view.hand else view.default_move()


def dies(view):
    os._exit(1)


@pytest.mark.parametrize(
    ("bot", "error"), [(raises_with_an_ace, "an ace!"), (cheats_with_an_ace, "IllegalMoveError")]
)
def test_a_failure_can_be_reproduced_and_the_rest_is_kept(bot, error):
    with pytest.raises(ArenaError, match=f"{bot.__name__} in seat .* {error}") as raised:
        arena(DurakRules(), [GreedyBot(), bot], 40, seed=1)
    failures, result = raised.value.failures, raised.value.result
    assert 0 < len(failures) == 40 - result.deals < 40
    for failure in failures:
        game = kozyr.loads(failure.record)
        assert (game.deck, game.turn, failure.bot) == (
            DurakRules().deal(failure.seed).deck,
            failure.seat,
            1,
        )
        assert "As" in game.hand(failure.seat)
    assert pickle.loads(pickle.dumps(raised.value)).failures == failures


def test_a_lost_worker_is_reported():
    with processes() as executor, pytest.raises(ArenaError, match="a worker failed on deal 0"):
        arena(DurakRules(), [dies, dies], 4, executor=executor)


def test_progress_shows_only_on_a_terminal(monkeypatch):
    for terminal in True, False:
        screen = io.StringIO()
        monkeypatch.setattr(screen, "isatty", lambda terminal=terminal: terminal)
        monkeypatch.setattr("sys.stderr", screen)
        arena(DurakRules(), [GreedyBot(), GreedyBot()], 4)
        assert ("2/4 deals" in screen.getvalue()) == terminal


def test_bad_arguments():
    with pytest.raises(kozyr.KozyrError, match="needs 3 bots"):
        arena(RULES, BOTS[:2], 1)
    with pytest.raises(kozyr.KozyrError, match="deals"):
        arena(RULES, BOTS, 0)
    with pytest.raises(TypeError, match="callable"):
        arena(DurakRules(), [GreedyBot, GreedyBot], 1)
