"""Free tags on games and matches."""

import copy
import json

import pytest

import kozyr
from kozyr import KozyrError, dumps, loads
from support import finish, pickled

TAGS = {"event": "Cuma", "Event": " a # b ", "": "", 'a: "b" #': "\n\0\udc80", "moves": "ход"}
SHORT = "kozyr game 1\nposition: durak; hands 6c 6d / 7c 7d; trump h\n"
COPIES = [
    copy.copy,
    copy.deepcopy,
    lambda record: loads(dumps(record).encode()),
    pickled,
]


@pytest.fixture(params=["game", "match"])
def record(request):
    match = kozyr.Match(kozyr.DurakRules(), seed=1)
    return match if request.param == "match" else match.game


@pytest.mark.parametrize("copied", COPIES)
def test_every_copy_has_the_tags_as_its_own(record, copied):
    record.tags = TAGS
    other = copied(record)
    assert json.dumps(other.tags) == json.dumps(TAGS)
    other.tags["event"] = "other"
    assert record.tags == TAGS
    with pytest.raises(TypeError):
        other.tags["round"] = 1


def test_only_tags_raise_the_version(record):
    plain = dumps(record)
    record.tags["a"] = "b"
    assert (plain.split()[2], dumps(record).split()[2]) == ("1", "2")
    del record.tags["a"]
    assert dumps(record) == plain


def test_each_deal_keeps_its_own():
    match = kozyr.Match(kozyr.DurakRules(), seed=1)
    match.game.tags["table"] = "1"
    finish(match.game)
    match.next_game().tags["table"] = "2"
    other = loads(dumps(match) + "tag date: today")
    assert [game.tags for game in other.games()] == [{"table": "1"}, {"table": "2"}]
    assert other.tags == {"date": "today"}


def test_tags_as_people_type_them():
    game = loads(f"Tag team: a title\n{SHORT}moves: 6c\n TAG  дата игры : 9:30 # early")
    assert (game.tags, game.ply) == ({"дата игры": "9:30"}, 1)
    for lines, message in [
        ('tag a: 1\ntag "a": 2', "line 4.*twice"),
        ('tag a: "1', "quoted name or tag"),
    ]:
        with pytest.raises(kozyr.NotationError, match=message):
            loads(SHORT + lines)


@pytest.mark.parametrize(
    "bad",
    [{"a": 1}, {1: "a"}, {"a" * 201: ""}, {"a": "b" * 10_001}, {str(n): "" for n in range(1001)}],
)
def test_a_bad_tag_changes_nothing(record, bad):
    record.tags = {"kept": "yes"}
    for change in record.tags.update, record.tags.__ior__, lambda new: setattr(record, "tags", new):
        with pytest.raises((TypeError, KozyrError), match="tag"):
            change({"good": "too"} | bad)
    assert record.tags == {"kept": "yes"}
