"""The arena on threads, processes and Dask, and when they fail."""

import itertools
import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import kozyr
from kozyr import ArenaError, DurakRules, arena
from kozyr.bots import GreedyBot, IsmctsBot, RandomBot

RULES = kozyr.PistiRules(players=3)
BOTS = [IsmctsBot(seed=1, iterations=10), GreedyBot(), RandomBot(seed=2)]


def processes(**options):
    return ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn"), **options)


@pytest.fixture(scope="module")
def client():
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
        yield client


def played_on(executor, deals=30):
    return arena(RULES, BOTS, deals, seed=5, records=True, executor=executor)


@pytest.mark.parametrize("pool", [lambda: ThreadPoolExecutor(3), processes])
def test_an_executor_changes_nothing(pool):
    with pool() as executor:
        assert played_on(executor) == played_on(None)


def test_workers_that_are_replaced_after_each_task_change_nothing():
    with processes(max_tasks_per_child=1) as executor:
        assert played_on(executor, 2) == played_on(None, 2)


@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_changes_nothing(client):
    assert played_on(client) == played_on(client.get_executor()) == played_on(None)


@pytest.mark.filterwarnings("ignore")
def test_dask_does_not_replay_an_earlier_run(client, monkeypatch):
    held, submit = [], client.submit  # Dask remembers a result while its future is held.

    def holding(*arguments, **options):
        held.append(submit(*arguments, **options))
        return held[-1]

    monkeypatch.setattr(client, "submit", holding)
    bots, executor = [RandomBot(), RandomBot()], client.get_executor()
    first, second = (
        arena(DurakRules(), bots, 5, seed=1, records=True, executor=executor) for _ in range(2)
    )
    assert set(first.records).isdisjoint(second.records)


@pytest.mark.filterwarnings("ignore")
def test_closing_a_dask_client_ends_the_run(client):
    with type(client)(client.cluster, set_as_default=False) as other:
        closing = threading.Timer(0.5, other.close)
        closing.start()
        with pytest.raises(ArenaError, match="a worker failed"):
            arena(RULES, BOTS, 10**9, executor=other)
        closing.join()


class CountsItsPickles(GreedyBot):
    pickles = 0

    def __reduce__(self):
        CountsItsPickles.pickles += 1
        return GreedyBot, ()


def test_bots_are_sent_to_each_worker_and_not_with_each_task():
    with processes() as executor:
        arena(DurakRules(), [CountsItsPickles(), GreedyBot()], 1000, executor=executor)
    assert 1 <= CountsItsPickles.pickles <= 10


def test_every_worker_is_found_before_any_deal_ends():
    all_busy, arrived = threading.Barrier(24, timeout=60), set()

    def waits_for_the_others(view):
        if threading.get_ident() not in arrived:
            arrived.add(threading.get_ident())
            all_busy.wait()
        return view.default_move()

    with ThreadPoolExecutor(24) as executor:
        arena(DurakRules(), [waits_for_the_others, GreedyBot()], 100, executor=executor)
    assert len(arrived) == 24


class DiesLater:
    def __init__(self, moves):
        self.moves = moves

    def __call__(self, view):
        self.moves -= 1
        return view.default_move() if self.moves > 0 else os._exit(1)


@pytest.mark.parametrize("moves", [0, 3000])
def test_a_dead_worker_loses_only_the_unfinished_deals(moves):
    with processes() as executor:
        with pytest.raises(ArenaError, match=r"a worker failed .* BrokenProcessPool") as raised:
            arena(DurakRules(), [DiesLater(moves), GreedyBot()], 2000, executor=executor)
        with pytest.raises(ArenaError, match="BrokenProcessPool"):
            played_on(executor)
    failures, result = raised.value.failures, raised.value.result
    assert len({failure.deal for failure in failures}) == 2000 - result.deals
    assert (result.deals > 0) == (moves > 0)


def acts_at_move(number, action):
    moves = itertools.count()

    def bot(view):
        if next(moves) == number:
            action()
        return view.default_move()

    return [bot, GreedyBot()]


@pytest.mark.parametrize("cancel", [True, False])
def test_a_shutdown_ends_the_run_with_the_finished_deals(cancel):
    executor = ThreadPoolExecutor(2)
    bots = acts_at_move(3000, lambda: executor.shutdown(wait=False, cancel_futures=cancel))
    with pytest.raises(ArenaError, match="a worker failed") as raised:
        arena(DurakRules(), bots, 10**9, executor=executor)
    assert raised.value.result.deals > 10


def test_ctrl_c_in_a_worker_keeps_the_finished_deals():
    def interrupt():
        raise KeyboardInterrupt

    with ThreadPoolExecutor(2) as executor, pytest.raises(KeyboardInterrupt) as raised:
        arena(DurakRules(), acts_at_move(3000, interrupt), 10**9, executor=executor, records=True)
    assert len(raised.value.result.records) == 2 * raised.value.result.deals > 0


def test_a_bot_that_cannot_be_pickled_ends_even_the_longest_run():
    with processes() as executor, pytest.raises(ArenaError, match=r"pickle|local object"):
        arena(DurakRules(), acts_at_move(0, print), 10**9, executor=executor)


@pytest.mark.parametrize("executor", [4, ThreadPoolExecutor])
def test_what_is_no_executor_is_refused(executor):
    with pytest.raises(TypeError, match="executor must be"):
        played_on(executor)
