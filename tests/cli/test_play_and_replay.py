"""`kozyr play` and `kozyr replay`, and how any command fails."""

import io
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

import kozyr
from kozyr._cli.move_menu import draw_menu, read_move
from kozyr._render.ink import Ink
from support import DATA, GAMES, played, positions, random_game

FORMATS = DATA / "formats"
COMMAND = [sys.executable, "-m", "kozyr"]
ENDING = "durak; hands 9s Jc Qh / 9d 9h Qd; trump h"


def first_moves(prompt):
    return "" if "next deal" in prompt else "1"


def saved(name="save"):
    (match,) = kozyr.iter_records(name)
    return match


@pytest.mark.parametrize("name", GAMES)
def test_a_deal_is_played_under_any_rules_without_showing_a_hidden_card(name, run, capsys):
    rng = random.Random(name)
    for number in range(8):
        rules = random_game(name, rng).rules
        seat, file, shown = rng.randrange(rules.players), f"save{number}", []

        def player(prompt, seat=seat, file=file, shown=shown):
            shown.append(capsys.readouterr().out)
            if "next deal" in prompt:
                return "resign"
            if len(shown) < 6:
                view = saved(file).game.view(seat)
                assert not any(card.symbol() in "".join(shown) for card in view.unseen)
                assert all(card.symbol() in shown[-1] for card in view.hand)
            return "" if "wait" in prompt and rng.random() < 0.5 else "1"

        words = ["play", rules, "--seed", number, "--seat", seat, "--save", file]
        status, out, err = run(*words, typed=player)
        assert (status, err) == (0, "")
        assert "won by" in "".join([*shown, out])
        assert saved(file).games()[0].is_over()


def test_resuming_gives_the_match_that_was_not_broken_off(run):
    words = ["play", "durak", "games=2", "--seed", 4, "--seat", 2, "players=3", "--save"]
    assert run(*words, "whole", typed=first_moves)[0] == 0
    assert "--resume save" in run(*words, "save", typed=["1", "1", "quit"])[1]
    interrupted = run("play", "--resume", "save", typed=["1", KeyboardInterrupt])
    assert interrupted[::2] == (130, "kozyr: interrupted\n")
    assert run("play", "--resume", "save", typed=["1"])[::2] == (1, "kozyr: the input ended\n")
    assert sum(seat == 2 for seat, _ in saved().game.history) >= 4
    assert run("play", "--resume", "save", typed=first_moves)[0] == 0
    assert kozyr.dumps(saved()) == kozyr.dumps(saved("whole"))
    assert "won by" in run("play", "--resume", "save")[1]
    assert sorted(os.listdir()) == ["save", "whole"]


def test_commands_and_mistakes_at_the_prompt(run):
    typed = ["help", "score", "table", "", "99", "fly", "save", "save my game", "resign"]
    status, out, _ = run("play", "pisti", "--seed", 1, typed=typed)
    assert status == 0
    for expected in "give up", "0 deals played", "from 1 to 4", "not a move", "name a file":
        assert expected in out
    assert saved("my game").resigned == 0
    out = run("play", "pisti", "--seed", 1, "--language", "ru", typed=["2c", "quit"])[1]
    assert "вы не можете сыграть 2♣" in out


@pytest.mark.parametrize("name", GAMES)
def test_every_menu_entry_can_be_typed_as_it_is_shown(name):
    for game in positions(name, 6):
        for seat in filter(game.legal_moves, game.awaited):
            view = game.view(seat)
            entries = re.findall(r"(\d+)\) (.*?)(?=  |\n|$)", draw_menu(view, Ink()))
            moves = [read_move(view, number) for number, _ in entries]
            assert sorted(moves) == view.legal_moves()
            assert [read_move(view, label) for _, label in entries] == moves
            assert [read_move(view, str(move)) for move in moves] == moves


def test_a_defenders_bare_card_is_a_beat():
    hands = ["6c 6d 9s", "7d 6h Ks"]
    strict = played(kozyr.Durak.from_position(hands, "h"), "6d").view(1)
    assert str(read_move(strict, "7♦")) == "beat:7d"
    rules = kozyr.DurakRules(free_order=True)
    free = played(kozyr.Durak.from_position(hands, "h", rules=rules), "6c+6d").view(1)
    assert [str(read_move(free, card)) for card in ("7d", "Ks")] == ["beat:7d/6d", "beat:Ks/6c"]
    with pytest.raises(kozyr.NotationError, match="beat 6♣ with 6♥ or beat 6♦ with 6♥"):
        read_move(free, "6h")


def test_another_file_is_never_overwritten(run, tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("mine")
    status, _, err = run("play", "pisti", "--save", "notes")
    assert (status, "already exists" in err) == (1, True)
    assert "already exists" in run("play", "pisti", typed=["save notes", "quit"])[1]
    assert run("play", "--resume", "notes")[0] == 1
    assert notes.read_text() == "mine"

    def replace_the_save(prompt):
        (tmp_path / "save").write_text("theirs")
        return "quit"

    status, _, err = run("play", "pisti", "--save", "save", typed=replace_the_save)
    assert (status, "changed by something else" in err) == (1, True)
    assert (tmp_path / "save").read_text() == "theirs"


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("failure", [OSError(28, "No space left"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_one(run, monkeypatch, tmp_path, step, failure):
    run("play", "pisti", "--save", "save", typed=["quit"])
    before = (tmp_path / "save").read_bytes()
    lines = iter(["1", "quit"])

    def fail(*_):
        raise failure

    def player(prompt):
        monkeypatch.setattr(os, step, fail)
        return next(lines)

    _, out, err = run("play", "--resume", "save", typed=player)
    assert "No space left" in out or "interrupted" in err
    assert ((tmp_path / "save").read_bytes(), os.listdir()) == (before, ["save"])


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([], 2, "required"),
        (["dance"], 2, "invalid choice"),
        (["play", "durak", "--seed", "x"], 2, "--seed"),
        (["play", "durak", "--colour"], 2, "unrecognized"),
        (["play"], 1, "name a game"),
        (["play", "poker"], 1, "unknown game"),
        (["play", "durak", "players=9"], 1, "players must be"),
        (["play", "durak", "--seat", "2"], 1, "--seat must be from 0 to 1"),
        (["play", "durak", "--seed", "-1"], 1, "seed"),
        (["play", "durak", "--save", "no/such"], 1, "cannot save"),
        (["play", "durak", "--resume", "x"], 1, "leave out GAME"),
        (["play", "--resume", "missing"], 1, "missing"),
        (["play", "--resume", FORMATS / "durak-game.txt"], 1, "only a match"),
        (["replay", "missing\nfile"], 1, "missing"),
        (["replay", "."], 1, "."),
        (["replay", os.devnull], 1, "no record"),
        (["replay", FORMATS / "values.pickle"], 1, "line 1"),
        (["replay", FORMATS / "pisti-game.txt", "--seat", "4"], 1, "--seat"),
        (["replay", FORMATS / "pisti-game.txt", "--encoding", "x"], 1, "unknown encoding"),
        (["solve", "dost-kazigi"], 1, "two sides"),
        (["solve", "missing.txt"], 1, "missing.txt"),
        (["hint", ENDING, "--seat", "1"], 1, "no move"),
        (["hint", ENDING, "--moves", "As"], 1, "does not hold"),
        (["perft", "durak", "--depth", "-1"], 1, "depth"),
        (["bench", "--games", "0"], 1, "--games"),
        (["arena", "durak", "--bots", "greedy:5"], 1, "not a bot"),
        (["arena", "durak", "--bots", "random,random,random"], 1, "needs 2 bots"),
        (["arena", "durak", "--deals", "0", "--records", "games"], 1, "deals"),
        (["arena", "durak", "--sprt", "ten"], 2, "not numbers"),
        (["arena", "durak", "--sprt", "10,0"], 1, "elo0 below elo1"),
        (["arena", "durak", "--records", "same", "--checkpoint", "./same"], 1, "a file each"),
        (["tournament", "durak", "--bots", "greedy"], 1, "number of bots"),
    ],
)
def test_a_failure_is_one_line_and_leaves_no_file(run, words, status, message):
    found, out, err = run(*words)
    assert (found, out, err.count("\n"), os.listdir()) == (status, "", 1, [])
    assert err.startswith("kozyr: ")
    assert message in err


def test_version(run):
    assert run("--version") == (0, f"kozyr {kozyr.__version__}\n", "")


@pytest.mark.parametrize("path", sorted(FORMATS.glob("*-*.txt")), ids=lambda path: path.stem)
def test_replay_shows_each_sample(run, path):
    (record,) = kozyr.iter_records(path)
    games = record.games() if isinstance(record, kozyr.Match) else [record]
    status, out, _ = run("replay", path)
    assert (status, str(record) in out, out.endswith("1 record checked\n")) == (0, True, True)
    out = run("replay", path, "--positions")[1]
    assert out.count("\nmove ") == sum(game.ply for game in games)


def test_replay_for_one_seat_hides_the_other_hands(run):
    path = FORMATS / "durak-position-game.txt"
    assert "A♥" in run("replay", path, "--positions")[1]
    assert "A♥" not in run("replay", path, "--positions", "--seat", 1)[1]


def test_replay_reads_standard_input(run, monkeypatch):
    good = (FORMATS / "durak-match.txt").read_text(encoding="utf-8").encode("cp1251")
    words = ["replay", "-", "--quiet", "--encoding", "cp1251"]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(good * 3)))
    assert run(*words) == (0, "3 records checked\n", "")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(good.replace(b":Qh", b":7c"))))
    status, _, err = run(*words)
    assert (status, err.count("[not_in_hand]")) == (1, 1)
    assert err.startswith("kozyr: standard input: line 11, move 2 ('beat:7c')")


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_needs_a_terminal(run, monkeypatch, no_colour, coloured):
    monkeypatch.setenv("NO_COLOR", no_colour)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" not in run("play", "durak", typed=["quit"])[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert ("\x1b[" in run("play", "durak", typed=["quit"])[1]) == coloured


def test_a_console_without_suits_gets_letters():
    options = {"env": os.environ | {"PYTHONIOENCODING": "ascii"}, "capture_output": True}
    words = [*COMMAND, "play", "pisti", "--seed", "1"]
    done = subprocess.run(words, input=b"\xff\nquit\n", **options)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Pisti: stock 32, bottom card Qc" in done.stdout
    done = subprocess.run([*words, "--language", "ru"], input=b"", **options)
    assert (done.returncode, b"cannot print" in done.stderr) == (1, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe differently")
@pytest.mark.parametrize("option", ["--quiet", "--positions"])
def test_a_closed_pipe(option):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as output:
        words = [*COMMAND, "replay", FORMATS / "durak-game.txt", option]
        done = subprocess.run(words, stdout=output, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"kozyr: the output was closed\n")


@pytest.mark.parametrize(
    ("stream", "status", "message"),
    [("stdout", 141, "the output was closed"), ("stdin", 1, "the input ended")],
)
def test_a_stream_closed_from_the_start(run, monkeypatch, stream, status, message):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert run("play", "durak")[::2] == (status, f"kozyr: {message}\n")


@pytest.mark.skipif(sys.flags.dev_mode, reason="development mode keeps the traceback")
def test_an_unexpected_error_is_one_line(run, monkeypatch):
    monkeypatch.setattr("kozyr._cli.commands.replay.run", lambda args: 1 // 0)
    status, _, err = run("replay", "file")
    assert (status, err.count("\n")) == (1, 1)
    assert err.startswith("kozyr: unexpected ZeroDivisionError")


def test_commands_print_names_as_text(run, tmp_path):
    match = kozyr.Match(kozyr.DurakRules(), seed=1, names=["\x1b]0;x\x07{seat}", "a\r\n\x9b2J"])
    (tmp_path / "save").write_text(kozyr.dumps(match), encoding="utf-8")
    played_out = run("play", "--resume", "save", "--seat", 0, typed=["1", "score", "resign"])[1]
    for out in played_out, run("replay", "save", "--positions")[1]:
        assert "\ufffd]0;x\ufffd{seat}" in out
        assert "a\ufffd\ufffd\ufffd2J" in out
        assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize("detail", [[], ["--positions"]])
def test_replay_for_one_seat_hides_the_others_bluffs(run, tmp_path, detail):
    shown = []
    for card in "8c", "9c":
        game = kozyr.from_text("pisti players=2 bluff=true; hands 8c 9c / 3c 4c; pile 7d")
        (tmp_path / "game").write_text(kozyr.dumps(played(game, f"bluff:{card} believe")))
        shown.append([run("replay", "game", "--seat", seat, *detail) for seat in (0, 1)])
    assert shown[0][0] != shown[1][0]
    assert shown[0][1] == shown[1][1]


def test_replay_reports_each_bad_record_and_shows_the_rest(run):
    good = kozyr.dumps(kozyr.Durak(seed=1))
    Path("one").write_text(good + good.replace("moves:", "moves: take") + good, "utf-8")
    Path("two").write_text(good, "utf-8")
    status, out, errors = run("replay", "one", "missing", "--language", "en", "two")
    assert (status, re.findall(r"record \d", out)) == (1, ["record 1", "record 3", "record 1"])
    assert out.endswith("3 records checked; 2 records could not be read\n")
    assert re.fullmatch(r"kozyr: one: line 13, move 1 .*\nkozyr: missing: No such .*\n", errors)
