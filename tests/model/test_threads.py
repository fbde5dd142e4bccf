"""Threads that share an object take turns or are refused. `tools/free-threaded` runs these too."""

import contextlib
import os
import random
import signal
import sys
import sysconfig
import threading
import time
from array import array
from concurrent.futures import ThreadPoolExecutor

import pytest

import kozyr
from kozyr import Batch, Durak, DurakRules, IllegalMoveError, KozyrError, Match, bots
from support import CAN_CAP_MEMORY, GAMES, random_game, random_step, run_python

FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
ROUNDS = 10 if FREE_THREADED else 1  # Only without the GIL can two calls into the core overlap.
OPEN_TABLE = DurakRules(players=6, deck_size=52, free_order=True, transfer=True)
needs_timers = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="no interval timer")


@pytest.fixture(autouse=True)
def _frequent_switches():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def together(*tasks):
    """Start the tasks at one moment, and list their results."""
    start = threading.Barrier(len(tasks))

    def run(task):
        start.wait()
        return task()

    with ThreadPoolExecutor(len(tasks)) as pool:
        return list(pool.map(run, tasks))


def each(task, count):
    return [lambda number=number: task(number) for number in range(count)]


def assert_replays(game):
    other = kozyr.loads(kozyr.dumps(game))
    assert (other, other.history) == (game, game.history)


@pytest.mark.skipif(not FREE_THREADED, reason="this Python has a GIL")
def test_importing_kozyr_leaves_the_gil_off():
    assert "PYTHON_GIL" not in os.environ
    assert not sys._is_gil_enabled()


@pytest.mark.parametrize("name", GAMES)
def test_separate_games_are_independent(name):
    def play(seed):
        rng, records = random.Random(seed), []
        for _ in range(2 * ROUNDS):
            game = random_game(name, rng)
            while not game.is_over():
                seat, move = random_step(game, rng)
                game.push(move, seat)
                records.append(game.view(seat).sample(seed).key())
            records.append(kozyr.dumps(game))
        return records

    assert together(*each(play, 4)) == [play(seed) for seed in range(4)]


def test_one_table_with_six_seats_pushing_at_once():
    def sit(seat):
        rng, accepted = random.Random(seat), []
        while not game.is_over():
            moves = game.legal_moves(seat)
            if not moves:
                time.sleep(1e-4)
                continue
            with contextlib.suppress(IllegalMoveError):
                game.push(move := rng.choice(moves), seat)
                accepted.append(move)
        return accepted

    def watch():
        events = []
        while not events or events[-1]["type"] != "score":
            events += game.events(None, len(events))
            view = game.view(None)
            assert view.sample().view(None) == view
            time.sleep(1e-4)
        return events

    for seed in range(3 * ROUNDS):
        game = Durak(OPEN_TABLE, seed=seed)
        *accepted, events = together(*each(sit, 6), watch)
        assert accepted == [[m for s, m in game.history if s == seat] for seat in range(6)]
        assert events == game.events(None)
        assert_replays(game)


@pytest.mark.parametrize("name", GAMES)
def test_readers_see_whole_positions_while_others_push_and_pop(name):
    """Every push is the first legal move, so each ply has one true position."""
    game = GAMES[name](seed=1)
    line = [game.copy()]
    while not game.is_over():
        game.push(game.legal_moves()[0])
        line.append(game.copy())
    moves, keys = [move for _, move in game.history], {position.key() for position in line}
    defaults = {position.default_move() for position in line}
    game = GAMES[name](seed=1)
    finished = threading.Event()

    def push_and_pop():
        try:
            for _ in range(100 * ROUNDS):
                for move in moves:
                    game.push(move)
                for _ in moves:
                    game.pop()
        finally:
            finished.set()

    def read():
        while not finished.is_set():
            whole, view = game.copy(history=True), game.view(0)
            assert whole == line[whole.ply]
            assert [move for _, move in whole.history] == moves[: whole.ply]
            assert view == line[view.ply].view(0)
            assert game.key() in keys
            assert game.default_move() in defaults

    together(push_and_pop, read, read)
    assert (game, game.history) == (line[0], [])


@pytest.mark.parametrize("name", GAMES)
def test_no_push_or_pop_is_lost(name):
    game = GAMES[name](seed=1)

    def meddle(seed):
        rng, balance = random.Random(seed), 0
        for _ in range(2000 * ROUNDS):
            with contextlib.suppress(IllegalMoveError, IndexError):
                if rng.random() < 0.5:
                    game.push(rng.choice(game.legal_moves()))
                    balance += 1
                else:
                    game.pop()
                    balance -= 1
        return balance

    assert sum(together(*each(meddle, 4))) == game.ply == len(game.history)
    assert_replays(game)


def test_names_change_while_a_game_is_copied():
    game = Durak(seed=1)
    game.names = ["0", "0"]

    def rename():
        for number in range(5000 * ROUNDS):
            game.names = [str(number)] * 2

    def copy():
        return all(len(set(game.copy().names)) == 1 for _ in range(5000 * ROUNDS))

    assert together(rename, rename, copy, copy)[2:] == [True, True]


def test_one_of_many_threads_deals_a_bare_game():
    def deal(players):
        with contextlib.suppress(KozyrError):
            game.__init__(DurakRules(players=players + 2), seed=1)
            return game.copy()

    for _ in range(10 * ROUNDS):
        game = Durak.__new__(Durak)
        assert [dealt for dealt in together(*each(deal, 4)) if dealt] == [game]
        assert game == Durak(game.rules, seed=1)


def test_a_shared_view_and_bot_answer_as_they_do_alone():
    game = Durak(seed=3)
    view, bot = game.view(game.turn), bots.ExpertBot(seed=1, iterations=50)

    def ask():
        return bot(view), view.sample(1), [view.sample().key() for _ in range(200)]

    answers = together(ask, ask, ask, ask)
    assert [answer[:2] for answer in answers] == [ask()[:2]] * 4
    assert len({key for answer in answers for key in answer[2]}) == 800


def test_a_match_deals_each_game_once_however_many_ask():
    def play():
        dealt = 0
        while not match.is_over():
            with contextlib.suppress(KozyrError, IndexError):
                match.game.push(match.game.legal_moves()[0])
            with contextlib.suppress(KozyrError):
                match.next_game()
                dealt += 1
        return dealt

    def watch():
        while not (state := match.to_dict())["over"]:
            assert state["totals"] == [{"totals": [0, 0]}, *state["score_sheet"]][-1]["totals"]
            assert kozyr.loads(kozyr.dumps(match)).seed == seed

    for seed in range(3 * ROUNDS):
        match = Match(kozyr.DostKazigiRules(players=2, hands=8), seed=seed)
        assert sum(together(play, play, play, watch)[:3]) == 7
        assert [game.dealer for game in match.games()] in ([0, 1] * 4, [1, 0] * 4)
        assert kozyr.loads(kozyr.dumps(match)).totals() == match.totals()


def test_each_update_is_one_moment_while_all_seats_move():
    def play(seat):
        rng, events, cursor = random.Random(seat), [], None
        while True:
            update = match.update(seat, cursor)
            view, state, cursor = update["view"], update["match"], update["cursor"]
            events += update["events"]
            assert sum(event["type"] == "start" for event in events) == state["game_number"]
            assert (events[-1]["ply"], events[-1]["type"] == "score") == (view["ply"], view["over"])
            assert len(state["score_sheet"]) == state["game_number"] - (not view["over"])
            if state["over"]:
                return events
            with contextlib.suppress(KozyrError, IndexError):
                if view["over"]:
                    match.next_game()
                elif seat == 0:  # Past the match's lock.
                    match.game.push(rng.choice(view["legal_moves"]), seat)
                elif seat == 1 and view["ply"] > 40:
                    match.concede(seat)
                else:
                    match.push(rng.choice(view["legal_moves"]), seat, cursor=cursor)

    for seed in range(ROUNDS):
        match = Match(OPEN_TABLE.replace(players=3, deck_size=24, games=3), seed=seed)
        for seat, events in enumerate(together(*each(play, 3))):
            assert events == [event for game in match.games() for event in game.events(seat)]


def test_resignations_race_with_each_other_and_with_the_last_move():
    def resign(seat):
        with contextlib.suppress(KozyrError):
            match.resign(seat)
            return seat

    def play():
        with contextlib.suppress(IllegalMoveError, IndexError):
            while True:
                match.game.push(match.game.legal_moves()[0])

    for seed in range(48 * min(ROUNDS, 3)):
        match = Match(kozyr.DostKazigiRules(hands=1), seed=seed)
        for _ in range(seed % 48):
            match.game.push(match.game.legal_moves()[0])
        resigned = [seat for seat in together(*each(resign, 2), play) if seat is not None]
        assert resigned == ([] if match.resigned is None else [match.resigned])
        assert match.games()[-1] == match.game
        assert kozyr.loads(kozyr.dumps(match)).to_dict() == match.to_dict()


def test_a_shared_solver_answers_rightly_or_refuses():
    games = [Durak(seed=seed) for seed in range(8)]
    games = [Durak.from_position([g.stock[:5], g.stock[5:10]], "h") for g in games]
    values, solver = [kozyr.solve(game).value for game in games], kozyr.Solver(1)

    def solve():
        answered, refusals = 0, set()
        for game, value in list(zip(games, values, strict=True)) * 10 * ROUNDS:
            try:
                assert solver.solve(game).value == value
                answered += 1
                solver.clear()
            except KozyrError as error:
                refusals.add(str(error))
        assert refusals <= {"this solver is already at work: give each thread its own"}
        return answered

    assert sum(together(solve, solve, solve)) > 0
    assert [solver.solve(game).value for game in games] == values


def first_moves(batch):
    masks = bytearray(52 * len(batch))
    batch.observe(masks=masks)
    return array("i", [masks.find(1, at) - at for at in range(0, len(masks), 52)])


@pytest.mark.parametrize("threads", [1, 3])
def test_steps_of_a_shared_batch_take_turns(threads):
    def step():
        steps = 0
        while not batch.game(0).is_over():
            with contextlib.suppress(IllegalMoveError):
                batch.step(first_moves(batch))
                steps += 1
        return steps

    for seed in range(min(ROUNDS, 3)):
        batch = Batch(kozyr.PistiRules(), 200, seed=seed, threads=threads)
        alone = Batch(kozyr.PistiRules(), 200, seed=seed)
        assert sum(together(step, step, step)) >= 48
        for _ in range(48):
            alone.step(first_moves(alone))
        assert all(batch.game(slot) == alone.game(slot) for slot in range(200))


def test_actions_rewritten_during_a_step_are_played_as_they_were_checked():
    batch = Batch(kozyr.PistiRules(), 2000, seed=1)
    actions, finished = first_moves(batch), threading.Event()

    def scribble():
        while not finished.is_set():
            actions[0] ^= 64

    def step():
        try:
            for _ in range(20 * ROUNDS):
                actions[:] = first_moves(batch)
                with contextlib.suppress(IllegalMoveError):
                    batch.step(actions)
                assert kozyr.from_text(batch.game(0).to_text()) == batch.game(0)
        finally:
            finished.set()

    together(scribble, step)
    assert batch.game(0).ply == batch.game(1999).ply


@contextlib.contextmanager
def alarms(handler, interval):
    usual = signal.signal(signal.SIGALRM, lambda *_: handler())
    signal.setitimer(signal.ITIMER_REAL, 0.001, interval)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)


@needs_timers
def test_a_signal_handler_that_uses_a_busy_batch_or_solver_is_refused():
    batch, solver, refusals = Batch(kozyr.PistiRules(), 20_000), kozyr.Solver(1), []

    def meddle():
        try:
            batch.game(0)
            solver.clear()
        except KozyrError as error:
            refusals.append(str(error))

    for work, message in [
        (batch.reset, "this batch is in the middle of another call"),
        (lambda: solver.solve(Durak(seed=1), max_seconds=0.1), "this solver is already at work"),
    ]:
        refusals.clear()
        while not refusals:
            with alarms(meddle, 0):
                work()
        assert refusals[0].startswith(message)


def test_a_step_is_whole_even_if_its_threads_are_cut_short(monkeypatch):
    batch = Batch(kozyr.PistiRules(), 4000, seed=1, threads=8)

    def interrupted(work, tasks, threads):
        raise KeyboardInterrupt

    actions = first_moves(batch)
    monkeypatch.setattr(kozyr._native, "share", interrupted)
    with pytest.raises(KeyboardInterrupt):
        batch.step(actions)
    assert {batch.game(slot).ply for slot in range(0, 4000, 100)} == {1}


SEARCHES = """
import sys, threading, kozyr
from array import array
from kozyr.bots import ExpertBot

def judge(observations, masks):
    return [[1.0] * masks.shape[1]] * len(masks), [[0.0, 0.0]] * len(masks)

def search(game):
    seen, batch = game.tracker(game.turn), kozyr.Batch(game.rules, 4, seed=1, threads=2)
    trees = kozyr.TreeSearch(seen, 20, seed=1)
    trees.run(judge)
    batch.fill(seen)
    batch.expand(kozyr.Batch(game.rules, 200))
    batch.finish("tuned")
    batch.observe(observations=array("f", bytes(16 * len(seen.view.encode()))))
    found = [trees.result().best_move, batch.game(0).key(), kozyr.Sampler(seen).sample(1).key()]
    found += [kozyr.analyse(seen, iterations=50, seed=1), ExpertBot(seed=1, iterations=50)(seen)]
    for threads in 1, 2:
        found += [
            kozyr.ismcts(seen, iterations=50, seed=1, threads=threads).best_move,
            kozyr.pimc(seen, iterations=2, seed=1, threads=threads).best_move,
            kozyr.playouts(game.rules, 1000, seed=1, threads=threads),
            kozyr.playouts(seen, 100, seed=1, threads=threads),
            kozyr.perft(game, 6, threads=threads),
            kozyr.solve(game, max_nodes=30000, threads=threads).nodes > 0,
        ]
    return found

lines = "durak", "perevodnoy free_order=true", "pisti players=2", "dost-kazigi players=2"
games = [kozyr.parse_rules(line).deal(1) for line in lines]
usual, small = [*map(search, games)], []
threading.stack_size(int(sys.argv[1]))
print([*map(search, games)] == usual)
thread = threading.Thread(target=lambda: small.extend(map(search, games)))
thread.start()
threading.stack_size(0)
thread.join()
print(small == usual)
"""


@pytest.mark.skipif(
    not CAN_CAP_MEMORY or "tsan" in os.environ.get("LD_PRELOAD", ""),
    reason="sanitizers need larger stacks",
)
@pytest.mark.parametrize("size", [2**17] if sys.version_info >= (3, 14) else [2**15, 2**16, 2**17])
def test_searches_run_on_the_smallest_stacks(size):
    assert run_python("-c", SEARCHES, str(size)).split() == ["True", "True"]
