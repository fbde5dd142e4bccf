"""What the fuzzer has found, and its checks on a few seeded inputs. Neither needs atheris."""

import io
import random
from pathlib import Path

import pytest

import kozyr
from kozyr import IllegalMoveError, KozyrError

RECORD = 'kozyr game 1\nname 0: "Даша"\nposition: durak; hands 6c / 7c; trump h\nmoves: 6c\n'


@pytest.mark.parametrize(
    "name", ["cards", "rules", "moves", "positions", "views", "events", "records", "pickles"]
)
def test_seeds_are_accepted_and_their_mutants_do_no_harm(name, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "tools" / "fuzz")
    from targets import TARGETS

    target, rng = TARGETS[name], random.Random(name)
    seeds = list(target.seeds())
    assert target.check(seeds[0])
    for seed in seeds:
        target.check(seed)
    outcomes = {target.check(target.mutate(rng.choice(seeds), rng)) for _ in range(60)}
    assert outcomes == {True, False}


def test_the_fuzzer_lets_a_name_keep_an_unknown_letter_but_no_control(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "tools" / "fuzz")
    from survival import _check_plain

    match = kozyr.Match(kozyr.DurakRules(), names=["\u082f\u0600\ue000", "\x1b\u202e"])
    assert "\u082f\u0600\ue000" in str(match)
    _check_plain(str(match))
    for control in "\x1b\u202e\u200b\ufeff\ud800":
        with pytest.raises(AssertionError):
            _check_plain(control)


class ByteAtATime(io.BytesIO):
    def read(self, size):
        return super().read(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_short_reads_do_not_hide_the_encoding(encoding):
    (game,) = kozyr.iter_records(ByteAtATime(RECORD.replace("\n", "\r\n").encode(encoding)))
    assert (game.names, game.ply) == (("Даша", ""), 1)


@pytest.mark.parametrize(
    "state", [(), (RECORD,), (RECORD, "text"), (RECORD, {"note": 1}), (None, None), "ab", 7]
)
def test_a_bad_pickled_state_leaves_the_game_alone(state):
    game = kozyr.Durak(seed=1)
    with pytest.raises(TypeError, match="pickled"):
        game.__setstate__(state)
    assert game == kozyr.Durak(seed=1)


@pytest.mark.parametrize(
    "arguments", [("no_such_reason",), ("not_in_hand", {}), ("not_in_hand", {"cards": [5]})]
)
def test_a_bad_pickled_refusal(arguments):
    with pytest.raises(KozyrError, match="is no refusal of a move"):
        IllegalMoveError(*arguments)
    state = dict(zip(("reason", "_details"), arguments, strict=False))
    with pytest.raises(KozyrError, match="is no refusal of a move"):
        IllegalMoveError("game_over").__setstate__(state)


def test_a_repeated_key_of_a_point_table_is_quoted_safely():
    key = "\x1b[2J" + "x" * 4000
    with pytest.raises(kozyr.RulesError, match=r"^card_points lists '\\x1b\[2Jx+\.\.\. twice$"):
        kozyr.parse_rules(f"pisti card_points={key}:1,{key}:2")
