"""Records: round trips, streams, files as people save them, and errors."""

import io
import random
import tracemalloc

import pytest

import kozyr
from kozyr import IllegalMoveError, KozyrError, NotationError, dumps, iter_records, loads
from support import DATA, GAMES, finish, positions

MATCH = (DATA / "formats" / "durak-match.txt").read_text(encoding="utf-8")
SHORT = "kozyr game 1\nposition: durak; hands 6c 6d Ah / 7c 7d Ks; trump h\n"


@pytest.mark.parametrize("name", GAMES)
def test_games_come_back_finished_or_not(name):
    rng = random.Random(name)
    for game in positions(name, 12, seed=4):
        if game.is_over() or not game.ply or rng.random() < 0.05:
            for original in game, game.copy():
                read = loads(dumps(original))
                assert (read, read.history, read.deck) == (game, original.history, original.deck)
                assert dumps(read) == dumps(original)


@pytest.mark.parametrize(
    "name",
    ["", " a ", 'a"b\\', "a # b", "a\nmoves: 6c", "\x1b[2J\x00", "Şükrü 名 🂡", "\udc80", "\u2028"],
)
def test_names_stay_text(name):
    match = kozyr.Match(kozyr.DurakRules(), seed=1, names=[name, "b"])
    for original in match, match.game:
        record = dumps(original)
        assert record.replace("\n", "").isprintable()
        assert loads(record.encode()).names == (name, "b")


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  # a note: 6c\n\n"),
        lambda text: text.replace(" ", " \t\xa0"),
        lambda text: text.replace(":", " : ").replace("+", " + "),
        lambda text: text.replace('"', ""),
        lambda text: text.upper().replace("ДАША", "Даша").replace("ПЁТР", "Пётр"),
        lambda text: text.replace("moves: 8h beat:Qh", "moves: 1.8♥, 2. beat:queen of hearts,"),
        lambda text: text.replace("\n", "\u2028") + "\x1a",
        lambda text: text.replace("\n", "\r\r\n"),
        lambda text: text.replace("i", "İ").replace("beat:Qh", "beat:Qh;"),
        lambda text: "Friday at the club\n=====\n" + text.rstrip(),
    ],
)
def test_untidy_text_reads_like_clean_text(change):
    assert change(MATCH) != MATCH
    assert dumps(loads(change(MATCH))) == MATCH


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_encodings_are_recognised(encoding):
    assert dumps(loads(MATCH.encode(encoding))) == MATCH


def test_utf_16_without_a_mark_is_recognised_under_a_russian_title():
    text = "Партия в подкидного дурака, сыгранная в пятницу\n" * 30 + MATCH
    assert dumps(loads(text.encode("utf-16-le"))) == MATCH


def test_a_file_opened_as_text_in_the_wrong_encoding():
    with pytest.raises(NotationError, match="cp1251"):
        next(iter_records(io.TextIOWrapper(io.BytesIO(MATCH.encode("cp1251")), "utf-8")))


def test_a_typed_name_may_hold_a_tab():
    assert loads(SHORT + 'name 0: "a\tb"').names == ("a\tb", "")


def test_utf_16_may_be_named_without_a_mark():
    assert dumps(loads(MATCH.encode("utf-16-be"), encoding="UTF16")) == MATCH


@pytest.mark.parametrize(("sample", "encoding"), [("durak", "cp1251"), ("pisti", "cp1254")])
def test_code_pages_are_never_guessed(sample, encoding):
    text = (DATA / "formats" / f"{sample}-match.txt").read_text(encoding="utf-8")
    assert dumps(loads(text.encode(encoding), encoding=encoding)) == text
    with pytest.raises(NotationError, match=f"line 4: .*{encoding}"):
        loads(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["klingon", "hex", "idna", "undefined", "utf-32", "a\0"])
def test_an_encoding_that_cannot_work(encoding):
    with pytest.raises(KozyrError, match=r"encoding|cannot be read as"):
        loads(SHORT.encode(), encoding=encoding)


def test_the_dialect_covers_the_position_and_the_moves():
    game = loads(SHORT.replace("Ah", "Th") + "moves: Th", dialect="bdkt")
    assert game.table == [(kozyr.Card("Ah"), None)]


def test_a_bad_move_gives_the_line_the_move_and_the_reason():
    with pytest.raises(IllegalMoveError) as caught:
        loads(SHORT + "moves: 6c\n  beat:7d")
    assert caught.value.reason == "does_not_beat"
    assert str(caught.value).startswith("line 4, move 2 ('beat:7d'): 7♦ does not beat 6♣")
    assert str(caught.value).endswith(" [does_not_beat]")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a record starts with"),
        ("rules: durak", "line 1: a record starts with"),
        ("kozyr gmae 1\nrules: durak\n" + SHORT, "line 2: .*must come before 'rules: durak'"),
        (SHORT.encode("utf-32-le"), "line 1: it has zero bytes"),
        (SHORT.encode() + bytes(500), "line 3: it has zero bytes"),
        ("kozyr game 3", "line 1: this record is in format 3"),
        ("kozyr game 1\nrules: durak", "'deck' is missing"),
        ("kozyr game 1\nrules: poker", "line 2: unknown game"),
        ("kozyr game 1\nrules: durak\ndeck: 6c", "line 3: the deck has 1 of its 36"),
        ("kozyr game 1\nvenue: home", "line 2: 'venue: home' is not a field"),
        (SHORT + "moves: 6x", r"line 3, move 1 \('6x'\)"),
        (SHORT + "moves: 5>6c", "line 3, move 1 .*seat"),
        (SHORT + "moves:\nmoves:", "line 4: 'moves' was already given on line 3"),
        (SHORT + "result: 0 1", "line 3: .*an unfinished game"),
        (SHORT + "seed: 1", "line 3: the field 'seed' has no place"),
        (SHORT + "name 2: C", "line 3: the field 'name2' has no place"),
        (SHORT + "result: *\nname 100: C", "line 4: 'name 100: C' is not a field"),
        (SHORT + 'name 0: "A', "line 3: .*quoted name"),
        (SHORT + "rules: perevodnoy", "rules differ"),
        (SHORT + SHORT, "line 3: a second record"),
        (MATCH.replace("game 2", "game 3"), "game 2 must come next"),
        (MATCH.replace("dealer: 0", "dealer: 1"), "seat 0 deals this game"),
        (MATCH.replace("leader: 1", "leader: 0"), "seat 1 leads this game"),
        (MATCH.replace("totals: 1 0", "totals: 0 1"), "the moves give 1 0"),
        (MATCH.replace("  Kh take\nresult: 1 0", ""), "the present game is not over"),
    ],
    ids=range(25),
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(KozyrError, match=message):
        loads(text)


class Endless(io.RawIOBase):
    def __init__(self, start, repeated):
        self.waiting, self.repeated = start.encode(), repeated.encode()

    def read(self, size):
        self.waiting += self.repeated * max(0, (size - len(self.waiting)) // len(self.repeated) + 1)
        chunk, self.waiting = self.waiting[:size], self.waiting[size:]
        return chunk


def test_a_stream_is_read_in_constant_memory():
    records = iter_records(Endless("", SHORT + "moves: 6c take\n" + "#" * 1000 + "\n"))
    tracemalloc.start()
    try:
        assert sum(next(records).ply for _ in range(1500)) == 3000
        assert tracemalloc.get_traced_memory()[1] < 800_000  # The text is twice that.
    finally:
        tracemalloc.stop()


def test_a_stream_gives_the_good_records_before_a_bad_one(tmp_path):
    path = tmp_path / "records.txt"
    path.write_text(SHORT + "\ufeff" + MATCH + SHORT + "moves: take", encoding="utf-8")
    with path.open(encoding="utf-8") as file:
        for records in map(iter_records, [path, str(path), file]):
            assert [type(next(records)) for _ in range(2)] == [kozyr.Durak, kozyr.Match]
            with pytest.raises(IllegalMoveError, match=f"line {len(MATCH.splitlines()) + 5}, "):
                next(records)


def test_a_line_end_split_between_chunks_counts_once():
    text = "#" * (2**16 - 1) + "\r\nkozyr game 9"
    with pytest.raises(NotationError, match="line 2: "):
        loads(text.encode())


def test_an_appointed_leader_who_would_have_led_anyway_stays_appointed():
    game = kozyr.Durak(seed=2, leader=1)
    assert kozyr.Durak(seed=2).turn == 1
    assert kozyr.loads(kozyr.dumps(game)).events(0) == game.events(0)


def test_a_name_is_written_alike_under_any_version_of_unicode():
    game = kozyr.Durak(seed=1)
    game.names = "Ada \U0001fa77", "\u202e\xa0\ud800"
    assert 'name 0: "Ada \U0001fa77"\nname 1: "\\u202e\\u00a0\\ud800"' in kozyr.dumps(game)
    assert "Ada \U0001fa77" in game.to_str()


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record.replace(b"moves:", b"moves: take"),
        lambda record: record.replace(b"rules:", b"rule"),
        lambda record: record.replace(b"game 1", b"game 99"),
        lambda record: record.replace(b"game 1", b"gaem 1"),
        lambda record: record.replace(b"durak", b"\xff"),
        lambda record: record.replace(b"durak", b"du\0rak"),
        lambda record: record.replace(b"durak", b"x" * 2_000_000),
    ],
)
def test_the_records_after_a_bad_one_are_still_read(damage, place):
    games = [kozyr.Durak(seed=seed) for seed in range(3)]
    texts = [kozyr.dumps(game).encode() for game in games]
    texts[place] = damage(texts[place])
    records = kozyr.iter_records(io.BytesIO(b"".join(texts)))
    for number, game in enumerate(games):
        if number == place:
            with pytest.raises(kozyr.KozyrError, match=r"^line \d"):
                next(records)
        else:
            assert next(records) == game
    assert list(records) == []


def test_records_that_were_badly_joined_are_not_lost():
    games = [finish(kozyr.PistiRules().deal(seed)) for seed in range(3)]
    first, second, third = map(kozyr.dumps, games)
    assert [*kozyr.iter_records(io.StringIO(first.rstrip() + second))] == games[:2]
    records = kozyr.iter_records(io.StringIO(first + second[1:] + third))
    assert next(records) == games[0]
    with pytest.raises(kozyr.NotationError, match="ozyr game"):
        next(records)
    assert [*records] == games[2:]
