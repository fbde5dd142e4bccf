"""The commands that compare bots, when they are cut short or run elsewhere."""

import json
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
