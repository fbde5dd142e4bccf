"""Resuming a run from its checkpoint."""

import os
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kozyr import ArenaError, DurakRules, KozyrError, arena, tournament
from kozyr._arena.playing import Contest
from kozyr.bots import ExpertBot, GreedyBot, RandomBot
from support import DATA

RUN = {"rules": DurakRules(), "bots": [GreedyBot(), RandomBot(seed=1)], "deals": 12, "seed": 3}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.txt"


@pytest.fixture
def played(monkeypatch):
    deals, play = [], Contest.play
    monkeypatch.setattr(Contest, "play", lambda self, deal: deals.append(deal) or play(self, deal))
    return deals


@pytest.mark.parametrize("contest", [arena, tournament])
def test_only_the_missing_deals_are_played(contest, file, played):
    run = RUN | {"records": True}
    whole, start = contest(**run), contest(**run | {"deals": 5}, checkpoint=file)
    played.clear()
    with ThreadPoolExecutor(2) as executor:
        assert contest(**run | {"seed": None}, checkpoint=file, executor=executor) == whole
    assert contest(**run, checkpoint=str(file)) == whole
    assert contest(**run | {"deals": 5}, checkpoint=file) == start
    assert sorted(played) == list(range(5, 12))


def test_a_file_cut_at_any_byte_loses_one_deal_at_most(file, played):
    run = RUN | {"deals": 3}
    whole, content = arena(**run, checkpoint=file), file.read_bytes()
    for size in [0, *range(content.index(b"\n"), len(content))]:
        file.write_bytes(content[:size])
        played.clear()
        assert arena(**run, checkpoint=file) == arena(**run, checkpoint=file) == whole
        assert len(played) == 3 - content[:size].count(b"[]]")


@pytest.mark.parametrize(
    ("change", "replayed"),
    [
        (lambda text: text.replace(b" [4,[[", b" [4,[[9"), [4]),
        (lambda text: text + b"\0" * 100, [11]),
        (lambda text: text + b"\n" + text, []),
        (lambda text: text.replace(b"\n", b"\r\n"), []),
    ],
)
def test_damaged_and_repeated_lines_change_nothing(change, replayed, file, played):
    whole = arena(**RUN, checkpoint=file)
    file.write_bytes(change(file.read_bytes()))
    played.clear()
    assert (arena(**RUN, checkpoint=file), played) == (whole, replayed)


def test_a_sequential_test_resumes_to_the_same_end(file):
    run = RUN | {"deals": 1000, "sprt": (0, 20)}
    arena(**RUN, checkpoint=file)
    header, *lines = file.read_bytes().split(b"\n")
    file.write_bytes(b"\n".join([header, *lines[:2:-1]]))
    assert arena(**run, checkpoint=file) == arena(**run, checkpoint=file) == arena(**run)


class Weighted:
    def __init__(self, weights):
        self._weights, self.moves, self.fails_at = weights, 0, None

    def __call__(self, view):
        self.moves += 1
        return "nonsense" if self.moves == self.fails_at else view.default_move()


def test_a_failed_deal_is_played_again_though_the_bot_has_changed_its_state(file, played):
    bot = Weighted([1, 2])
    run, bot.fails_at = RUN | {"bots": [bot, GreedyBot()]}, 100
    with pytest.raises(ArenaError) as raised:
        arena(**run, checkpoint=file)
    played.clear()
    resumed = arena(**run, checkpoint=file)
    assert played == [raised.value.failures[0].deal]
    assert resumed == arena(**run)


WEIGHTS = list(range(1000))


@pytest.mark.parametrize(
    ("contest", "change", "cause"),
    [
        (tournament, {}, "kind is arena, not tournament"),
        (arena, {"rules": DurakRules(transfer=True)}, "is durak, not durak transfer=true"),
        (arena, {"seed": 4}, "seed is 3, not 4"),
        (arena, {"records": True}, "records is False, not True"),
        (arena, {"bots": [Weighted(WEIGHTS), RandomBot(seed=2)]}, r"bot 1 is RandomBot\(seed=1\)"),
        (arena, {"bots": [Weighted([*WEIGHTS, 0]), RandomBot(seed=1)]}, "bot 0 is Weighted"),
    ],
)
def test_another_runs_file_is_refused_with_the_cause(contest, change, cause, file):
    run = RUN | {"bots": [Weighted(WEIGHTS), RandomBot(seed=1)], "deals": 1}
    arena(**run, checkpoint=file)
    before = file.read_bytes()
    with pytest.raises(KozyrError, match=f"another run: .*{cause}"):
        contest(**run | change, checkpoint=file)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "content", [b"my notes\n", b"\n", b"{}", b"\xff\xfe\0", b"[" * 10**5], ids=len
)
def test_any_other_file_is_left_alone(content, file):
    file.write_bytes(content)
    with pytest.raises(KozyrError, match="holds something else"):
        arena(**RUN, checkpoint=file)
    assert file.read_bytes() == content


def test_a_bad_path_fails_before_any_deal(tmp_path, played):
    for path in tmp_path, tmp_path / "missing" / "run.txt", "", "a\0b":
        with pytest.raises(KozyrError, match="cannot use the checkpoint"):
            arena(**RUN, checkpoint=path)
    assert played == []


def closure(level):
    expert = ExpertBot(seed=1, level=level)
    return lambda view: expert(view)


class Learned:
    def __init__(self):
        self.weights = np.zeros(5000)

    def __repr__(self):
        return "Learned()"

    def __call__(self, view):
        return view.legal_moves()[int(self.weights[2500])]


def learned(weight):
    bot = Learned()
    bot.weights[2500] = weight
    return bot


def written(index):
    space = {"INDEX": index}
    exec("def bot(view): return view.legal_moves()[INDEX]", space)
    return space["bot"]


def edited(index):
    return eval(f"lambda view: view.legal_moves()[{index}]")


@pytest.mark.parametrize(
    ("make", "one", "other"), [(closure, 1, 4), (learned, 0, -1), (written, 0, -1), (edited, 0, -1)]
)
def test_a_bot_is_known_by_all_that_it_holds(make, one, other, file, played):
    first = arena(**RUN | {"bots": [make(one), GreedyBot()]}, checkpoint=file)
    played.clear()
    assert (arena(**RUN | {"bots": [make(one), GreedyBot()]}, checkpoint=file), played) == (
        first,
        [],
    )
    with pytest.raises(KozyrError, match=r"bot 0 is not known to be unchanged.*checkpoint_name"):
        arena(**RUN | {"bots": [make(other), GreedyBot()]}, checkpoint=file)


@pytest.mark.parametrize(
    "index",
    [
        "import settings; index = settings.INDEX",
        "from settings import INDEX as index",
        "index = getattr(held[0], 'INDEX')",
        "index = int(os.environ['INDEX'])",
        "index = int(os.getenv('INDEX'))",
        "index = int(sys.argv[1])",
    ],
)
def test_a_bot_is_known_by_the_settings_that_it_reads(index, file, played, monkeypatch):
    monkeypatch.syspath_prepend(file.parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(value):
        file.with_name("settings.py").write_text(f"INDEX = {value}")
        monkeypatch.setenv("INDEX", str(value))
        monkeypatch.setattr(sys, "argv", ["run.py", str(value)])
        space = {"os": os, "sys": sys, "held": ["held" in index and __import__("settings")]}
        exec(f"def bot(view): {index}; return view.legal_moves()[index]", space)
        try:
            return arena(**RUN | {"bots": [space["bot"], GreedyBot()]}, checkpoint=file)
        finally:
            sys.modules.pop("settings", None)

    first = run(0)
    played.clear()
    assert (run(0), played) == (first, [])
    with pytest.raises(KozyrError, match="not known to be unchanged"):
        run(-1)


def test_a_bot_that_cannot_be_looked_into_resumes_by_its_name(file, played):
    bot = Learned()
    run, bot.lock = RUN | {"bots": [bot, GreedyBot()]}, threading.Lock()
    first = arena(**run, checkpoint=file)
    with pytest.raises(KozyrError, match=r"set bot.checkpoint_name = 'Learned\(\)'"):
        arena(**run, checkpoint=file)
    played.clear()
    bot.checkpoint_name = "Learned()"
    assert (arena(**run, checkpoint=file), played) == (first, [])
    bot.checkpoint_name = "a later one"
    with pytest.raises(KozyrError, match="another run"):
        arena(**run, checkpoint=file)


@pytest.mark.parametrize(
    "index", ["int(next(open(path)))", "int(path.read_text())", "int(np.loadtxt(path))"]
)
def test_a_bot_that_reads_a_file_as_it_plays_must_be_named(index, file):
    path = file.with_name("weights")
    path.write_text("0")
    bot = eval(f"lambda view: view.legal_moves()[{index}]", {"path": path, "np": np})
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        arena(**RUN | {"bots": [bot, GreedyBot()], "deals": 1}, checkpoint=file)
    path.write_text("-1")
    with pytest.raises(KozyrError, match="not known to be unchanged"):
        arena(**RUN | {"bots": [bot, GreedyBot()]}, checkpoint=file)


def test_a_checkpoint_of_release_1_1_resumes_once_ones_own_bots_are_named(file, played):
    file.write_bytes((DATA / "formats" / "checkpoint.log").read_bytes())
    run = RUN | {"bots": [Weighted([1, 2]), RandomBot(seed=1)]}
    with pytest.raises(KozyrError, match="bot 0 is not known to be unchanged"):
        arena(**run, checkpoint=file)
    run["bots"][0].checkpoint_name = "Weighted(weights=[1, 2])"
    resumed = arena(**run, checkpoint=file)
    assert played == [*range(5, 12)]
    assert resumed == arena(**run)
    file.write_bytes((DATA / "formats" / "checkpoint-of-a-closure.log").read_bytes())
    run["bots"][0] = closure(1)
    with pytest.raises(KozyrError, match="not known to be unchanged"):
        arena(**run, checkpoint=file)
    run["bots"][0].checkpoint_name = "<function closure.<locals>.<lambda>>"
    played.clear()
    arena(**run, checkpoint=file)
    assert played == [*range(5, 12)]
