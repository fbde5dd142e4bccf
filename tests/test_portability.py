"""What byte order, word size or a compiler could change. It needs pytest alone, and is quick."""

import ctypes
import sys
import zlib
from array import array

import pytest

import fingerprint
import kozyr
from kozyr._cli.commands.bench import signature
from support import read_cases


def test_the_bench_signature():
    assert signature() == "19d71b56ca7ca3b9"


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("seeds", "49b547a62dad00f8"),
        ("keys", "c7072017ded62847"),
        ("records", "105cb75e07cb4bdc"),
        ("features", "f500c531342e486e"),
    ],
)
def test_what_is_promised_never_to_change(part, expected):
    assert fingerprint.digest(getattr(fingerprint, part)) == expected


def test_action_ids_never_change():
    games = map(kozyr.parse_rules, ["pisti", "durak free_order=true", "dost-kazigi"])
    texts = " ".join(str(rules.move(n)) for rules in games for n in range(rules.num_actions))
    assert zlib.crc32(texts.encode()) == 0xF19D3403


def test_solved_endgames():
    for case in read_cases("durak-move-values.jsonl")[::3]:
        rules = kozyr.DurakRules(**case["rules"])
        game = kozyr.Durak.from_position(case["hands"], case["trump"], rules=rules)
        values = kozyr.solve(game, all_moves=True).move_values
        assert {str(move): value for move, value in values.items()} == case["move_values"]


@pytest.mark.parametrize("search", [kozyr.ismcts, kozyr.pimc])
@pytest.mark.parametrize("rollouts", ["random", "tuned"])
def test_a_search_finds_the_pisti(search, rollouts):
    view = kozyr.Pisti.from_position(["7d 3c", "4d 5d"], pile="7c").view(0)
    result = search(view, iterations=50, seed=2**64 - 1, rollouts=rollouts)
    assert (str(result.best_move), result.moves[result.best_move].mean_return) == ("7d", 13)


@pytest.mark.parametrize("code", "hHiIlLqQ")
def test_a_batch_reads_and_writes_integers_of_every_width(code):
    batch = kozyr.Batch(kozyr.DostKazigiRules(), 3, seed=1)
    games, turns = [batch.game(slot) for slot in range(3)], array(code.lower(), [9] * 3)
    while not games[0].is_over():
        moves = [game.legal_moves()[-1] for game in games]
        batch.step(array(code, moves), turns=turns)
        for game, move in zip(games, moves, strict=True):
            game.push(move)
        assert turns.tolist() == [-1 if game.is_over() else game.turn for game in games]
    assert [batch.game(slot) for slot in range(3)] == games


def test_a_batch_takes_only_the_machines_byte_order():
    batch = kozyr.Batch(kozyr.PistiRules(), 1, seed=1)
    move = batch.game(0).legal_moves()[0]
    little, big = ctypes.c_int32.__ctype_le__, ctypes.c_int32.__ctype_be__
    native, foreign = (little, big) if sys.byteorder == "little" else (big, little)
    with pytest.raises(TypeError, match="byte order"):
        batch.step((foreign * 1)(move))
    batch.step((native * 1)(move))
    assert batch.game(0).ply == 1


@pytest.mark.parametrize("excess", [2**31, 2**32, 2**63, 2**64])
def test_a_large_number_is_not_cut_to_a_machine_word(excess):
    game = kozyr.Durak(seed=1)
    assert not game.is_legal(game.legal_moves()[0] + excess)
    with pytest.raises(kozyr.PositionError):
        game.hand(excess)
    with pytest.raises(kozyr.KozyrError):
        game.rules.move(excess)
    with pytest.raises(kozyr.KozyrError):
        kozyr.Card(excess)


def test_the_top_of_a_mask_survives():
    cards = kozyr.CardSet.from_mask(2**51 + 2**32 + 2**31)
    assert ([int(card) for card in cards], cards.mask >> 31) == ([31, 32, 51], 2**20 + 3)
    assert hash(cards) == hash(frozenset(cards))


def test_the_largest_budgets_fit_any_word():
    game = kozyr.Durak.from_position(["9s Jc Qh", "9d 9h Qd"], trump="h")
    assert kozyr.Solver(table_mb=65536).solve(game, max_nodes=2**32 + 1).value == 1
    assert kozyr.ismcts(game.view(0), iterations=9, memory_mb=65536).iterations == 9


def test_the_clock_ends_a_search():
    assert not kozyr.solve(kozyr.DurakRules(deck_size=52).deal(1), max_seconds=0.02).exact


@pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide has no threads")
def test_threads_change_no_result():
    game = kozyr.Durak(seed=1)
    view = game.view(game.turn)
    alone, shared = (
        (
            kozyr.playouts(game, 3000, seed=1, threads=threads),
            kozyr.ismcts(view, iterations=600, seed=1, trees=3, threads=threads),
        )
        for threads in (1, 3)
    )
    assert alone == shared
    assert kozyr.perft(game, 9, threads=3) == kozyr.perft(game, 9)


@pytest.mark.skipif("t" not in getattr(sys, "abiflags", ""), reason="this Python has a GIL")
def test_importing_leaves_the_gil_off():
    assert not sys._is_gil_enabled()
