"""`EngineBot` and `kozyr engine`, the two sides of the engine protocol."""

import json
import random
import shlex
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import kozyr
from kozyr import ArenaError, KozyrError, arena
from kozyr._cli import main
from kozyr.bots import EngineBot, ExpertBot, GreedyBot
from support import GAMES, pickled
from twins import twin

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="it has no processes")
FIRST = "print(json.loads(line)['view']['legal_moves'][0], flush=True)"
KOZYR = [sys.executable, "-m", "kozyr"]


def command(each_line, before=""):
    script = f"import json, os, sys, time\n{before}\nfor line in sys.stdin: {each_line}"
    return [sys.executable, "-S", "-c", script]


def logging_to(folder):
    return EngineBot(
        command(f"open(f'{folder.as_posix()}/{{os.getpid()}}', 'a').write(line); {FIRST}")
    )


def logs_in(folder):
    return [[*map(json.loads, file.read_text().splitlines())] for file in sorted(folder.iterdir())]


def first(view):
    return view.legal_moves()[0]


def opening():
    game = kozyr.Durak(seed=1)
    return game.tracker(game.turn)


@pytest.mark.parametrize("pool", [None, ThreadPoolExecutor, ProcessPoolExecutor])
def test_it_plays_on_any_executor(pool):
    rules, bot = kozyr.PistiRules(), EngineBot(command(FIRST))
    executor = pool and pool(2)
    result = arena(rules, [bot, GreedyBot()], 6, seed=1, executor=executor)
    if executor:
        executor.shutdown()
    assert result.scores[1] == arena(rules, [first, GreedyBot()], 6, seed=1).scores[1]
    assert repr(pickled(bot)) == repr(bot)


@pytest.mark.parametrize("name", GAMES)
def test_each_process_gets_one_seats_events_once(name, tmp_path):
    match = kozyr.Match(GAMES[name](seed=1).rules, seed=1)
    with logging_to(tmp_path) as bot:
        for _ in range(2):
            while (seat := match.game.turn) is not None:
                match.push(bot(match.tracker(seat)), seat)
            match.next_game()
    logs = logs_in(tmp_path)
    assert len(logs) == match.rules.players
    for requests in logs:
        (seat,) = {request["seat"] for request in requests}
        for number, game in enumerate(match.games()[:2], 1):
            own = [request for request in requests if request["match"]["game_number"] == number]
            told = [event for request in own for event in request["events"]]
            assert told == game.events(seat)[: len(told)]
            assert kozyr.Tracker.from_events(told, seat).view.to_dict() == own[-1]["view"]


@pytest.mark.parametrize("name", GAMES)
def test_twin_deals_are_told_alike(name, tmp_path):
    game = GAMES[name](seed=3)
    while game.ply < 9 or game.turn != 0:
        game.push(game.legal_moves()[-1])
    other = twin(game, 0, random.Random(1))
    assert other.deck != game.deck
    for each in game, other:
        with logging_to(tmp_path) as bot:
            bot(each.tracker(0))
    one, other = logs_in(tmp_path)
    assert one == other
    assert set(one[0]) == {"seat", "view", "events", "seconds"}


def test_after_an_undo_the_deal_is_told_again(tmp_path):
    game = kozyr.Pisti(kozyr.PistiRules(players=2), seed=1)
    with logging_to(tmp_path) as bot:
        for last in 0, 1:
            game.push(game.legal_moves()[last])
            bot(game.tracker(1))
            game.pop()
        bot(game.view(0))
    assert [r["events"][0]["type"] for log in logs_in(tmp_path) for r in log] == ["start"] * 3


@pytest.mark.parametrize(
    ("each_line", "cause"),
    [
        ("sys.exit(3)", "ended with the status 3"),
        ("time.sleep(60)", "made no move in 1 s"),
        ("os.kill(os.getpid(), 15)", "ended with the s"),
        ("[os.write(1, b'x' * 4096) for _ in iter(int, 1)]", "a line of more than 1000 bytes"),
        ("[os.write(1, b'6c\\n' * 99) for _ in iter(int, 1)]", "more than one line"),
        ("[os.write(2, b'x' * 9999 + b' oh dear') for _ in iter(int, 1)]", "made no move"),
        ("print('e2e4', flush=True)", "wrote 'e2e4', which is not a move"),
        ("os.write(1, b'\\xff\\n')", "which is not a move"),
        ("print('take', flush=True)", "played take, but its legal moves were"),
    ],
)
def test_a_failure_has_its_cause_and_the_end_of_the_log(each_line, cause):
    bot = EngineBot(command(each_line, "os.write(2, b'oh\\n\\tdear')"), timeout=1)
    with pytest.raises(KozyrError, match=f"{cause}.*standard error ended with: ") as caught:
        bot(opening())
    assert "oh | dear" in str(caught.value) or "xxxx" in str(caught.value)
    assert len(str(caught.value)) < 3000


def test_bad_commands():
    with pytest.raises(TypeError, match="a list of the program"):
        EngineBot("jq .")
    with pytest.raises(KozyrError, match="must name a program"):
        EngineBot([])
    for program in "no-such-engine", "a\0b":
        with pytest.raises(KozyrError, match="cannot be started"):
            EngineBot([program])(opening())


def test_the_arena_keeps_its_deals_and_gives_up_an_engine_that_hangs():
    bot = EngineBot(
        command(f"(count := count + 1) > 30 and time.sleep(60); {FIRST}", "count = 0"), timeout=0.5
    )
    with pytest.raises(ArenaError) as caught:
        arena(kozyr.PistiRules(players=2), [bot, GreedyBot()], 3, seed=1)
    assert (caught.value.result.deals, len(caught.value.failures)) == (1, 2)
    with pytest.raises(ArenaError) as caught:
        arena(kozyr.DurakRules(), [EngineBot(command("pass"), timeout=0.1), first], 50, seed=1)
    assert "late 3 times in a row" in caught.value.failures[-1].error


def test_a_checkpoint_takes_an_engine_only_on_the_users_word(tmp_path, capsys):
    engine = shlex.join(command(FIRST))
    run = ["arena", "durak", "--deals=2", f"--checkpoint={tmp_path / 'run'}", "--seconds=1"]
    run += ["--bots", f"cmd:{engine},greedy"]
    assert [main(run), main(run), main([*run, "--same-bots"])] == [0, 1, 0]
    printed = capsys.readouterr()
    assert printed.out.count("2 deals") == 2
    assert "not known to be unchanged" in printed.err


def test_a_bot_that_exits_is_a_failure():
    with pytest.raises(ArenaError, match="SystemExit"):
        arena(kozyr.DurakRules(), [lambda view: sys.exit(0), first], 1)


def test_an_engine_is_named_by_its_program_and_script(tmp_path):
    (script := tmp_path / "first.py").write_text(command(FIRST)[-1])
    with EngineBot([sys.executable, script, "--password=x"]) as bot:
        result = arena(kozyr.DurakRules(), [bot, first], 1, records=True)
    assert kozyr.loads(result.records[0]).names[0] == f"{Path(sys.executable).name} first.py"


@pytest.mark.parametrize("name", GAMES)
def test_kozyr_engine_plays_as_its_bot_does(name):
    game, expert = GAMES[name](seed=2), ExpertBot(seed=4, iterations=30)
    with EngineBot([*KOZYR, "engine", "--bot", "expert:30", "--seed", "4"]) as bot:
        while not game.is_over():
            move = expert(game.tracker(game.turn))
            assert game.turn or bot(game.tracker(0)) == move
            game.push(move)


def test_kozyr_engine_takes_a_matchs_updates_as_they_come():
    match, cursor, requests, moves = kozyr.Match(kozyr.PistiRules(players=2), seed=1), None, [], []
    expert = ExpertBot(seed=4, iterations=30)
    for number in range(2):
        deal = match.next_game() if number else match.game
        while not deal.is_over():
            move = expert(match.tracker(deal.turn))
            if deal.turn == 0:
                requests.append(json.dumps(update := match.update(0, cursor)))
                cursor, moves = update["cursor"], [*moves, str(move)]
            deal.push(move)
    run = [*KOZYR, "engine", "--bot", "expert:30", "--seed", "4"]
    assert subprocess.check_output(run, input="\n".join(requests), text=True).split() == moves


def test_the_arena_command_calls_bots_as_they_were_typed(capsys):
    assert main(["arena", "durak", "--bots", "level2,level1", "--deals", "1"]) == 0
    lines = capsys.readouterr().out.splitlines()[1:]
    assert [line.split()[0] for line in lines] == ["level2", "level1"]


def test_kozyr_engine_needs_only_a_view_and_refuses_nonsense():
    view = opening().view
    lines = [{"view": view.to_dict(), "seconds": 0.01, "later": 1}, {"seat": 0}]
    text = "\ufeff" + "\r\n\n".join(map(json.dumps, lines))
    done = subprocess.run([*KOZYR, "engine"], input=text.encode(), capture_output=True, check=False)
    assert view.rules.move(done.stdout.decode()) in view.legal_moves()
    assert (done.returncode, b"request 3" in done.stderr, b"'view'" in done.stderr) == (
        1,
        True,
        True,
    )


def test_kozyr_engine_answers_without_time_and_keeps_a_bots_prints_apart(tmp_path):
    (tmp_path / "loud.py").write_text("def bot(view): print('hm'); return view.legal_moves()[0]")
    view = opening().view
    request = json.dumps({"view": view.to_dict(), "seconds": 0})
    for bot in "expert", "loud:bot":
        engine = [*KOZYR, "engine", "--bot", bot]
        done = subprocess.run(engine, input=request, text=True, capture_output=True, cwd=tmp_path)
        assert view.rules.move(done.stdout) in view.legal_moves()
