"""The commands that compare bots."""

import json
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import kozyr
from kozyr._arena.playing import Contest
from kozyr._cli import contests, main

ARENA = ["arena", "durak", "--bots", "greedy,random"]


@pytest.mark.parametrize("finished", [0, 7])
def test_ctrl_c_reports_and_records_the_finished_deals(finished, tmp_path, monkeypatch, capsys):
    play, games = Contest.play, tmp_path / "games"

    def interrupted(contest, deal):
        if deal == finished:
            raise KeyboardInterrupt
        return play(contest, deal)

    monkeypatch.setattr(Contest, "play", interrupted)
    assert main([*ARENA, "--json", "--records", str(games)]) == 130
    out, err = capsys.readouterr()
    assert (err, games.exists(), bool(out)) == ("kozyr: interrupted\n", *[finished > 0] * 2)
    if finished:
        assert json.loads(out)["games"] == len(list(kozyr.iter_records(games))) == 14


@pytest.mark.parametrize(("platform", "workers"), [("win32", 61), ("linux", 64)])
def test_windows_gets_no_more_processes_than_it_allows(platform, workers, monkeypatch):
    asked = []

    def pool(count, initializer):
        asked.append(count)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", pool)
    monkeypatch.setattr(contests, "sys", type("System", (), {"platform": platform}))
    assert main([*ARENA, "--deals", "2", "--processes", "64"]) == 0
    assert asked == [workers]


def printed(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


def test_a_sequential_test_plays_until_it_decides(capsys):
    equals = "arena", "durak", "--bots", "greedy", "--sprt", "-5,0"
    data = json.loads(printed(capsys, *equals, "--json"))
    assert (data["sprt"]["accepted"], data["sprt"]["elo0"], data["deals"] > 100) == ("H1", -5, True)
    assert "undecided" in printed(capsys, *equals, "--deals", 10)


def test_tournament(capsys):
    command = "tournament", "durak", "players=3", "--bots", "random,greedy,random", "--deals", 5
    text, data = printed(capsys, *command), json.loads(printed(capsys, *command, "--json"))
    assert [bot["bot"] for bot in data["bots"]] == ["random", "greedy", "random"]
    assert (data["games"], data["cross_table"][1][1]) == (90, None)
    assert text.splitlines()[2].split()[:3] == ["1", "greedy", f"{data['bots'][1]['rating']:+.0f}"]
    assert printed(capsys, *command, "--processes", 2) == text


def test_a_killed_run_resumes_and_leaves_no_workers(tmp_path, capsys):
    checkpoint, games = tmp_path / "run.txt", tmp_path / "games.txt"
    command = [*ARENA, "--checkpoint", checkpoint, "--records", games]
    endless = [sys.executable, "-m", "kozyr", *command, "--deals", "10000000", "--processes", "2"]
    with subprocess.Popen(endless, stdout=subprocess.PIPE) as child:
        while child.poll() is None and not (
            checkpoint.exists() and checkpoint.stat().st_size > 9000
        ):
            time.sleep(0.01)
        child.kill()
        assert child.communicate(timeout=60)[0] == b""  # A worker would hold the pipe open.
    assert printed(capsys, *command, "--deals", 200) == printed(capsys, *ARENA, "--deals", 200)
    assert len(list(kozyr.iter_records(games))) == 400


def test_engines_and_imported_bots(run, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "my_bots.py").write_text("def First(view): return view.legal_moves()[0]")
    script = (
        'import json,sys\nfor r in map(json.loads,sys.stdin): print(r["view"]["legal_moves"][0])'
    )
    engine = "cmd:" + shlex.join([sys.executable, "-uc", script])
    status, out, _ = run(
        "arena", "durak", "--bots", f"{engine},my_bots:First", "--deals", 3, "--json"
    )
    assert (status, [bot["mean_return"] for bot in json.loads(out)["bots"]]) == (0, [0, 0])
    played = [
        run("play", "pisti", "--seed", 1, "--bot", bot, typed=["1", "1", "quit"])
        for bot in (engine, "my_bots:First")
    ]
    assert played[0] == played[1]
    assert played[0][0] == 0
    for bot, cause in ("my_bots:second", "cannot be loaded"), ("cmd:'a", "no closing quotation"):
        assert cause in run("arena", "durak", "--bots", bot)[2]
