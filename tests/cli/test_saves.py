"""What `kozyr play` keeps in a save, and how it behaves on a real terminal."""

import contextlib
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import kozyr

RESUME = ("play", "--resume", "save")
posix = pytest.mark.skipif(os.name == "nt", reason="needs signals and a POSIX shell")


def old_save(names, encoding="utf-8", mark="", line_end="\n"):
    match = kozyr.Match(kozyr.PistiRules(players=2), seed=1, dealer=1, names=names)
    text = "# Friday\n" + kozyr.dumps(match)
    Path("save").write_bytes((mark + text.replace("\n", line_end)).encode(encoding))
    return match


def saved(encoding=None):
    return kozyr.loads(Path("save").read_bytes(), encoding=encoding)


def hands_shown(match, out):
    return [seat for seat in (0, 1) if all(c.symbol() in out for c in match.game.hand(seat))]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark", "given"),
    [
        ("cp1254", "", "cp1254"),
        ("utf-8", "", None),
        ("utf-8", "", "utf-8-sig"),
        ("utf-8", "\ufeff", "cp1254"),
        ("utf-16-le", "", None),
        ("utf-16-be", "", "utf-16"),
        ("utf-16-be", "\ufeff", None),
        ("utf-32-le", "\ufeff", None),
    ],
)
def test_a_save_is_written_back_as_it_was_read(run, encoding, mark, given, line_end):
    old_save(["Işıl (you)", "Çağla"], encoding, mark, line_end)
    for plies in 2, 4:
        words = [*RESUME, "--level", "easy", *(["--encoding", given] if given else [])]
        assert run(*words, typed=["1", "quit"])[0] == 0
        match = saved(given)
        assert (match.names, match.game.ply) == (("Işıl (you)", "Çağla"), plies)
        text = mark + f"# Friday\n{kozyr.dumps(match)}".replace("\n", line_end)
        assert Path("save").read_bytes() == text.encode(encoding)


@pytest.mark.parametrize("encoding", ["cp1254", "ascii", "shift_jis"])
def test_a_name_that_the_encoding_lacks_is_kept(run, encoding):
    old_save(["seat 0 (you)", "seat 1"], encoding)
    run(*RESUME, "--encoding", encoding, "--name", "Жора ¥🂡", typed=["1", "quit"])
    assert saved(encoding).names == ("Жора ¥🂡", "seat 1")


@pytest.mark.parametrize("typed", [["quit"], ["help", "99"], [KeyboardInterrupt]])
def test_a_save_is_left_alone_until_a_move_is_made(run, typed):
    old_save(["seat 0 (you)", "seat 1"])
    before = Path("save").read_bytes()
    run(*RESUME, "--level", "easy", typed=typed)
    assert Path("save").read_bytes() == before


def test_a_move_is_saved_before_the_bots_think(run, monkeypatch):
    def interrupted(view):
        raise KeyboardInterrupt

    old_save(["seat 0 (you)", "seat 1"])
    monkeypatch.setattr("kozyr._cli.commands.play.bot_of", lambda *_: interrupted)
    assert (run(*RESUME, typed=["1"])[0], saved().game.ply) == (130, 1)


def test_seat_level_and_language_are_remembered(run):
    words = ["play", "pisti", "--seed", 1, "--seat", 1, "--level", "beginner", "--language", "ru"]
    run(*words, "--name", "Ada", "--save", "whole", typed=["1", "1", "1", "quit"])
    run(*words, "--save", "save", typed=["quit"])
    text = Path("save").read_text(encoding="utf-8")
    Path("save").write_text(text.replace("seat 1 (you)", "Ada"), encoding="utf-8")
    out = run(*RESUME, typed=["2c", "1", "1", "1", "quit"])[1]
    assert ("вы — игрок 1" in out, "сыграть 2♣" in out) == (True, True)
    assert saved().tags == {"seat": "1", "level": "beginner", "language": "ru"}
    assert Path("save").read_bytes() == Path("whole").read_bytes()
    assert "вы — игрок 1, а не 0" in run(*RESUME, "--seat", 0)[2]
    run(*RESUME, "--level", "easy", typed=["save", "quit"])
    assert saved().tags == {"seat": "1", "level": "easy", "language": "ru"}


@pytest.mark.parametrize("tag", ["level", "language"])
def test_a_saved_setting_that_is_unknown_is_named(run, tag):
    match = old_save(["seat 0 (you)", "seat 1"])
    match.tags[tag] = "club"
    Path("save").write_text(kozyr.dumps(match))
    assert f"give --{tag}" in run(*RESUME)[2]
    assert run(*RESUME, "--level", "easy", "--language", "tr", typed=["quit"])[0] == 0


@pytest.mark.parametrize(
    ("names", "words", "typed"),
    [
        (["seat 0", "seat 1 (you)"], [], []),
        (["Can", "Işıl (you)"], [], []),
        (["seat 0", "Işıl"], [], []),
        (["Can", "Işıl"], ["--seat", 1], []),
        (["Can", "Işıl"], ["--name", "Işıl"], []),
        (["Can", "Işıl"], [], ["0", "", "IŞIL"]),
        (None, [], ["Seat 1"]),
    ],
)
def test_the_seat_of_a_save_without_tags(run, names, words, typed):
    match = old_save(names)
    status, out, _ = run(*RESUME, *words, typed=[*typed, "quit"])
    assert (status, hands_shown(match, out), saved().tags["seat"]) == (0, [1], "1")


@pytest.mark.parametrize(
    ("names", "tags"),
    [
        (None, {}),
        (["Can", "Işıl"], {}),
        (["a (you)", "b (you)"], {}),
        (["seat 0", "seat 1"], {}),
        (["seat 0", "Işıl"], {"seat": "north"}),
    ],
)
def test_no_hand_is_shown_while_the_seat_is_unknown(run, names, tags):
    match = old_save(names)
    match.tags = tags
    Path("save").write_text(kozyr.dumps(match), encoding="utf-8")
    status, out, err = run(*RESUME, typed=["1"])
    assert (status, hands_shown(match, out), "give --seat" in err) == (1, [], True)
    assert run(*RESUME, typed=["quit"])[0] == 0


@posix
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"my game.txt"', "my game.txt"),
        ("'a $b; c'", "a $b; c"),
        ("«игра»", "игра"),
        ("Ada's game", "Ada's game"),
        ("-x", "-x"),
    ],
)
def test_the_printed_command_resumes_the_file_that_was_named(run, typed, name):
    out = run("play", "pisti", typed=['save "open', f"save {typed}", "quit"])[1]
    assert (os.listdir(), "must end with" in out) == ([name], True)
    assert run(*shlex.split(out.rpartition("with: kozyr")[2]), typed=["quit"])[::2] == (0, "")


def test_the_printed_command_has_what_the_file_does_not_tell(run):
    old_save(["Даша", "Пётр"], "cp1251")
    assert "cp1251" in run(*RESUME)[2]
    words = [*RESUME, "--encoding", "cp1251", "--seat", 0]
    assert run(*words, typed=["quit"])[1].endswith("--resume save --encoding cp1251 --seat 0\n")
    assert run(*words, typed=["1", "quit"])[1].endswith("--resume save --encoding cp1251\n")


def test_a_resigned_save_is_told_and_not_searched(run):
    assert (
        "you resign" in run("play", "durak", "--name", "Ada", "--save", "save", typed=["resign"])[1]
    )
    for command in "hint", "solve":
        assert run(command, "save") == (1, "", "kozyr: the game is over: seat 0 resigned\n")
    assert "to move" not in run("replay", "save")[1]
    assert "Ada resigns" in run("replay", "save", "--positions")[1]


@posix
def test_on_a_terminal_the_prompt_is_output_and_ctrl_c_kills():
    ours, theirs = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "kozyr", "play", "pisti"],
        stdin=theirs,
        stdout=theirs,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: (signal.signal(signal.SIGINT, signal.SIG_DFL), signal.alarm(60)),
    ) as process:
        os.close(theirs)
        shown = b""
        while not shown.endswith(b"your move> "):
            shown += (more := os.read(ours, 4096))
            assert more
        # Python misses a signal that comes between the prompt and the read, so press again.
        while process.poll() is None:
            process.send_signal(signal.SIGINT)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(10)
        assert (process.stderr.read(), process.wait()) == (b"kozyr: interrupted\n", -signal.SIGINT)
    os.close(ours)


@pytest.mark.parametrize("tags", ["as saved", "of release 1.0"])
def test_every_command_sees_a_save_from_its_seat(run, tags):
    run("play", "durak", "free_order=true", "--seed", 4, "--save", "save", typed=["1", "quit"])
    match = saved()
    if tags == "of release 1.0":
        match.tags.clear()
        Path("save").write_text(kozyr.dumps(match), "utf-8")
    hidden = [text for card in match.game.hand(1) for text in (str(card), card.symbol())]
    assert match.game.turn == 1
    for command in "hint", "replay", "review", "solve", "perft --divide", "replay --positions":
        status, out, error = run(*command.split(), "save")
        assert not [text for text in hidden if text in out + error], command
        assert (status, "--seat all" in error) == ((1, True) if command[0] in "sp" else (0, False))
    probes = {
        run("hint", "save", "--moves", f"beat:{card}") for card in kozyr.CardSet("6c Ah 9s Qd")
    }
    assert [(status, "--seat all" in error) for status, _, error in probes] == [(1, True)]
    for command in "hint --seat 1", "replay --seat all", "perft --divide --depth 1 --seat all":
        assert any(text in run(*command.split(), "save")[1] for text in hidden), command


def test_a_save_whose_seat_is_unclear_is_not_shown(run):
    Path("save").write_text(kozyr.dumps(old_save(None)) + "tag seat: two\n", "utf-8")
    for command in "hint", "replay", "review":
        status, out, error = run(command, "save")
        assert (status, out, "give --seat" in error) == (1, "", True)


NOTED = """\
Friday club

kozyr match 1  # by hand
# The usual rules
rules: pisti players=2
name 0: "# 1 (you)"  # me
finished: false # not yet

# The first deal
game 1
dealer: 1
deck: {deck}  # shuffled twice
moves: {0} {1}  # a quiet start
  # and then
  {2} {3}  # a slip
result: *
# See you next week
"""


@pytest.mark.parametrize("words", [(), ("--save", "other")])
def test_a_title_and_comments_stay_in_their_places(run, words):
    game = kozyr.Pisti(kozyr.PistiRules(players=2), seed=1)
    for _ in range(4):
        game.push(game.legal_moves()[0])
    moves = [move for _, move in game.history]
    Path("save").write_text(NOTED.format(*moves, deck=" ".join(map(str, game.deck))), "utf-8")
    file = words[-1] if words else "save"
    for resumed, more, typed, plies in (
        ("save", words, "1", 6),
        (file, (), "1", 8),
        (file, (), "undo", 6),
    ):
        assert run("play", "--resume", resumed, *more, typed=[typed, "quit"])[0] == 0
        text = Path(file).read_text("utf-8")
        assert kozyr.loads(text).game.ply == plies
        assert text.startswith("Friday club\n\nkozyr match 2  # by hand\n# The usual rules\nrules")
        assert '"# 1 (you)"  # me\n' in text
        assert "# The first deal\ngame 1\n" in text
        assert "\n".join(NOTED.splitlines()[12:15]).format(*moves) in text
        assert text.count("#") == NOTED.count("#")
