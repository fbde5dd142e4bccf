"""The limits on texts and records: exact at their edge, and enforced under caps far past it."""

import subprocess
import sys

import pytest

import kozyr
from kozyr import KozyrError, NotationError
from support import CAN_CAP_MEMORY, finish

POSITION = "durak; hands 6c / 7c; trump h"
RECORD = f"kozyr game 1\nposition: {POSITION}\n"

capped = pytest.mark.skipif(not CAN_CAP_MEMORY, reason="needs a cap on address space")

PRELUDE = f"""
import io, resource, sys
import kozyr, kozyr._cli
RECORD = {RECORD!r}

class Endless(io.RawIOBase):
    def __init__(self, start, repeated):
        self.start, self.repeated = start.encode(), repeated.encode()
    def readable(self):
        return True
    def read(self, size):
        start, self.start = self.start, b""
        return start or self.repeated * (size // len(self.repeated))

def cap(megabytes):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

def report(call, *args):
    try:
        call(*args)
    except (kozyr.KozyrError, MemoryError) as error:
        print(type(error).__name__, error)
"""


def run(code, **options):
    done = subprocess.run([sys.executable, "-c", PRELUDE + code], capture_output=True, **options)
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode()


@pytest.mark.parametrize(
    ("read", "text", "limit"),
    [
        (kozyr.parse_cards, "7h", 10_000),
        (kozyr.CardSet, "7♥", 10_000),
        (kozyr.Rank, "7", 10_000),
        (kozyr.Suit, "h", 10_000),
        (kozyr.parse_rules, "durak", 10_000),
        (kozyr.from_text, POSITION, 10_000),
        (kozyr.DurakMove, "take", 200),
        (lambda line: kozyr.loads(RECORD + line), "moves: 6c", 1_000_000),
    ],
    ids=range(8),
)
def test_a_text_is_read_up_to_its_limit(read, text, limit):
    assert read(text.ljust(limit)) == read(text)
    with pytest.raises(KozyrError, match=f"at most {limit} characters"):
        read(text.ljust(limit + 1))


def test_titles_and_names_are_read_up_to_their_limits():
    assert kozyr.loads("title\n" * 100 + RECORD + "name 0: " + "x" * 200).names[0] == "x" * 200
    with pytest.raises(NotationError, match=r"line 101: .*at most 100 title lines"):
        kozyr.loads("title\n" * 101 + RECORD)
    with pytest.raises(KozyrError, match="at most 200 characters"):
        kozyr.loads(RECORD + "name 0: " + "x" * 201)


@pytest.mark.parametrize(
    ("limit", "value"),
    [("MAX_RECORD", 200), ("MAX_RECORD_LINES", 5), ("MAX_GAME_MOVES", 10)],
)
def test_what_could_not_be_read_back_is_not_written(monkeypatch, limit, value):
    game = finish(kozyr.Durak(seed=1))
    record = kozyr.dumps(game)
    for module in "fields", "moves", "writing":
        monkeypatch.setattr(f"kozyr._records.{module}.{limit}", value, raising=False)
    for refused in lambda: kozyr.dumps(game), lambda: kozyr.loads(record):
        with pytest.raises(NotationError, match=f"at most {value} "):
            refused()


@capped
def test_huge_texts_are_refused_without_being_copied():
    _, lines, errors = run("""
texts = ["7h " * 20_000_000, " " * 60_000_000, "\\u0301" * 30_000_000]
cap(32)
for text in texts:
    for read in (kozyr.parse_cards, kozyr.Card, kozyr.CardSet, kozyr.Rank, kozyr.Suit,
                 kozyr.parse_rules, kozyr.from_text, kozyr.Durak(seed=1).push, kozyr.loads):
        report(read, text)
report(kozyr.parse_cards, iter(lambda: "7h", None))
""")
    assert (len(lines), errors) == (28, "")
    assert [line for line in lines if "may have at most" not in line] == []


@capped
@pytest.mark.parametrize(
    ("start", "repeated", "message"),
    [
        ("", "x", "a line may have at most 1000000 characters"),
        ("", "title\n", "at most 100 title lines"),
        (RECORD + "moves:", "6c " * 3000 + "\n", "at most 16000000 characters"),
        (RECORD + "moves:", "6c\n", "at most 500000 lines"),
    ],
    ids=["line", "title", "characters", "lines"],
)
def test_endless_files_are_refused(start, repeated, message):
    _, lines, errors = run(
        f"cap(128); report(next, kozyr.iter_records(Endless({start!r}, {repeated!r})))"
    )
    assert (len(lines), errors) == (1, "")
    assert message in lines[0]


@capped
def test_a_failed_allocation_is_a_memory_error_and_reading_goes_on():
    code = """
cap(16)
report(next, kozyr.iter_records(Endless(RECORD + "moves:", "6c\\n")))
print(kozyr.loads(RECORD + "moves: 6c").ply)
sys.stdin = io.TextIOWrapper(Endless(RECORD + "moves:", "6c\\n"))
sys.exit(kozyr._cli.main(["replay", "-"]))
"""
    assert run(code) == (1, ["MemoryError ", "1"], "kozyr: out of memory\n")


@capped
@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["play", "durak"], "a typed line may have at most 10000 characters"),
        (["play", "--resume", "/dev/zero"], "at most 64000000 bytes"),
        (["solve", "/dev/zero"], "zero bytes"),
    ],
)
def test_commands_refuse_endless_input(words, message):
    with open("/dev/zero", "rb") as zeros:
        status, _, errors = run(f"cap(128); sys.exit(kozyr._cli.main({words}))", stdin=zeros)
    assert (status, errors.count("\n")) == (1, 1)
    assert message in errors
