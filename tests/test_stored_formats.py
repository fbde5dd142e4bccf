"""What has been stored must open for ever. Add samples to data/formats; never change one."""

import copy
import io
import pickle
import random
import struct
import sys
import zlib
from array import array

import pytest

import kozyr
from kozyr import Card, CardSet, bots
from network_files import with_checksum
from support import DATA

FORMATS = DATA / "formats"
GAMES = ["pisti", "durak", "dost-kazigi"]
HOUSE_CLAUSES = ["; bluff-card", "; believed", "; suspects", "; exchange-barred", "; stack"]


def text(name):
    return (FORMATS / name).read_text(encoding="utf-8")


def stored():
    return pickle.loads((FORMATS / "values.pickle").read_bytes())


@pytest.mark.parametrize(
    ("name", "rules", "ply", "scores"),
    [
        ("pisti", "pisti", 48, [2, 14, 2, 14]),
        ("durak", "durak players=3 transfer=true free_order=true", 152, [0, 1, 0]),
        ("durak-position", "durak", 2, [0, 0]),
        ("dost-kazigi", "dost-kazigi came_from=giver", 48, [44, 92, 22, 172]),
        ("pisti-bluff", "pisti players=2 bluff=true", 53, [11, 65]),
        (
            "durak-exchange",
            "durak deck_size=20 hand_size=4 trump_exchange=true show_lowest_trump=true",
            39,
            [0, 1],
        ),
        ("japanese", "durak deck_size=20 trumps=d protected_suit=s redeal_five=true", 35, [1, 0]),
        (
            "dost-kazigi-next-seat",
            str(kozyr.parse_rules("dost-kazigi-next-seat")),
            48,
            [36, 75, 4, 58],
        ),
    ],
)
def test_game_records(name, rules, ply, scores):
    game = kozyr.loads(text(f"{name}-game.txt"))
    assert (str(game.rules), game.ply, game.scores()) == (rules, ply, scores)
    assert kozyr.dumps(game) == text(f"{name}-game.txt")


@pytest.mark.parametrize(
    ("name", "names", "seed", "totals", "winners", "resigned"),
    [
        ("pisti", ("Şükrü", "Çağla"), 5, [14, 47], [1], None),
        ("durak", ("Даша", "Пётр"), 5, [1, 0], [], None),
        ("dost-kazigi", None, None, [138, 110, 46], [2], 1),
    ],
)
def test_match_records(name, names, seed, totals, winners, resigned):
    record = text(f"{name}-match.txt")
    for match in kozyr.loads(record), stored()[f"{name} match"]:
        assert (match.names, match.seed, match.resigned) == (names, seed, resigned)
        assert (match.totals(), match.winners()) == (totals, winners)
        assert kozyr.dumps(match) == record


def test_records_of_format_2():
    match, game = (kozyr.loads(text(f"tagged-{kind}.txt")) for kind in ("match", "game"))
    assert match.tags == {"event": "Cuma #3", "место: стол": "2"}
    assert game.tags == match.game.tags == {"note": "late"}
    assert (game.ply, game.awaited, game.events(0)[-1]["seat"]) == (1, [], 1)
    assert kozyr.dumps(match) == text("tagged-match.txt")
    assert kozyr.dumps(game) == text("tagged-game.txt")
    match = kozyr.loads(text("finished-match.txt"))
    assert (match.totals(), match.winners(), match.resigned) == ([0, 1], [0], None)
    assert kozyr.dumps(match) == text("finished-match.txt")


@pytest.mark.parametrize("name", GAMES)
def test_position_lines_and_pickled_games(name):
    middle, end = [line for line in text("positions.txt").splitlines() if line.startswith(name)]
    game, values = kozyr.loads(text(f"{name}-game.txt")), stored()
    assert kozyr.from_text(end) == game
    while game.ply > 22:
        game.pop()
    assert kozyr.from_text(middle) == values[f"{name} game"] == game
    assert values[f"{name} game"].history == game.history
    assert values[f"{name} view"] == game.view(1)
    assert values[f"{name} rules"] == game.rules
    assert repr(values[f"{name} move"]) == repr(game.history[-1][1])


def test_position_lines_of_the_house_rules():
    lines = text("positions_house.txt").splitlines()
    names = ["pisti-bluff", "durak-exchange", "japanese", "dost-kazigi-next-seat"]
    for name, line in zip(names, lines, strict=True):
        game, stored_position = kozyr.loads(text(f"{name}-game.txt")), kozyr.from_text(line)
        while game.ply > stored_position.ply:
            game.pop()
        assert (game, game.to_text()) == (stored_position, line)
    assert all(word in " ".join(lines) for word in HOUSE_CLAUSES)


def test_small_pickled_values():
    values = stored()
    assert [repr(values[key]) for key in ("card", "rank", "suit", "cards")] == [
        "Card('Td')",
        "Rank('Q')",
        "Suit('h')",
        "CardSet('6c Td')",
    ]
    assert (values["score line"].dealer, values["score line"].totals) == (1, [5, 8])
    assert values["pisti score"].total == 0
    assert values["error"].reason == "must_lead"


def test_pickled_bots_and_solvers():
    values = stored()
    assert repr(values["bot"]) == repr(bots.PimcBot(seed=1, iterations=9, solve_cards=4))
    assert values["solver"].solve(kozyr.Durak.from_position(["6c", "7c"], "h")).exact


def public_values():
    game = kozyr.Durak(seed=1)
    game.names = ["A", "B"]
    unequal = ("match", "error", "bot", "solver")
    return [
        *(value for key, value in stored().items() if not key.endswith(unequal)),
        game,
        game.view(None),
        Card("2c"),
        CardSet(),
        kozyr.PistiRules(card_points={"Q": 2}),
        kozyr.playouts(game, 5, seed=1),
        kozyr.perft_breakdown(game, 2),
    ]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_public_value_pickles(protocol):
    for value in public_values():
        for other in pickle.loads(pickle.dumps(value, protocol)), copy.deepcopy(value):
            assert (type(other), other) == (type(value), value)
            assert getattr(other, "names", None) == getattr(value, "names", None)


def raised(action, *arguments):
    with pytest.raises(kozyr.KozyrError) as caught:
        action(*arguments)
    return caught.value


def test_pickles_name_only_what_is_public():
    game = kozyr.Durak.from_position(["6c 8d", "7c 9d"], "h")
    values = [
        *stored().values(),
        *public_values(),
        *(getattr(bots, name)(seed=1) for name in bots.__all__ if name != "EngineBot"),
        bots.EngineBot(["engine"]),
        *(raised(game.push, move) for move in ("6c+7d", "As", "junk", 2**70)),
        raised(game.pop),
        raised(kozyr.arena, game.rules, [repr, repr], 1),
        kozyr.arena(game.rules, [bots.GreedyBot()] * 2, 2, records=True),
        kozyr.PistiRules().card_points,
        kozyr.feature_layout(game.rules),
        kozyr.solve(game, all_moves=True),
        kozyr.ismcts(game.view(0), iterations=5),
    ]
    named = set()

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            named.add((module, name))
            return super().find_class(module, name)

    pickler = pickle.Pickler(fresh := io.BytesIO())
    pickler.dispatch_table = {}  # Dask has entered its own way for every exception.
    pickler.dump(values)
    for pickled in fresh.getvalue(), (FORMATS / "values.pickle").read_bytes():
        Noting(io.BytesIO(pickled)).load()
    public = {(module.__name__, name) for module in (kozyr, bots) for name in module.__all__}
    python = {("builtins", "dict"), ("builtins", "slice"), ("operator", "methodcaller")}
    assert named - public == python


@pytest.mark.parametrize(
    "record", ["moves: take", "moves: 6c+7d", "moves: 6x", "rules: poker", "moves: 9>6c"]
)
def test_errors_pickle_with_their_message(record):
    with pytest.raises(kozyr.KozyrError) as caught:
        kozyr.loads(f"kozyr game 1\nposition: durak; hands 6c / 7c; trump h\n{record}")
    other = pickle.loads(pickle.dumps(caught.value))
    assert (type(other), str(other)) == (caught.type, str(caught.value))


refused_if_big_endian = pytest.mark.xfail(
    sys.byteorder == "big",
    reason="a batch's pickle has its writer's byte order",
    raises=kozyr.PositionError,
    strict=True,
)


@refused_if_big_endian
@pytest.mark.parametrize("name", GAMES)
def test_pickled_batches(name):
    batch, lines = pickle.loads((FORMATS / "batches.pickle").read_bytes())[name]
    assert [batch.game(slot).to_text() for slot in range(len(lines))] == lines


def test_pickles_of_release_1_2(monkeypatch):
    # The file's batch is left unread, so that the rest is checked in both byte orders.
    monkeypatch.setattr(kozyr.Batch, "__setstate__", lambda batch, state: None)
    values = pickle.loads((FORMATS / "values-1.2.pickle").read_bytes())
    view, match = values["forgetful view"], values["match"]
    assert (view.to_text(), len(view.unseen)) == (values["line"], 31)
    assert values["tracker from the view"].view == view
    assert values["match tracker"].match == match.tracker(1).match
    assert values["match tracker"].information_hash() == match.game.information_hash(1)


@refused_if_big_endian
def test_pickled_batch_of_release_1_2():
    values = pickle.loads((FORMATS / "values-1.2.pickle").read_bytes())
    batch = values["batch"]
    batch.observe(hashes=(hashes := array("Q", [0, 0, 0])))
    assert [batch.game(slot).to_text() for slot in range(3)] == values["batch's lines"]
    assert list(hashes) == values["batch's hashes"]


@pytest.mark.parametrize(
    ("line", "number", "inputs", "digest"),
    [
        ("pisti", 1, 424, 240209743),
        ("durak", 2, 831, 3899438526),
        ("perevodnoy", 2, 847, 492760246),
        ("durak players=4 teams=true", 2, 996, 3337476350),
        ("perevodnoy players=3 deck_size=52", 2, 1260, 4084264849),
        ("dost-kazigi", 3, 558, 1755349144),
    ],
)
def test_a_networks_file_keeps_its_meaning(line, number, inputs, digest):
    rng, rules = random.Random(1), kozyr.parse_rules(line)
    upper = struct.pack("<4096h98i", *(byte - 128 for byte in rng.randbytes(4096 + 98)))
    header = b"kozyrnet" + bytes([0, 0, 0, 0, number, 1]).ljust(48, b"\0")
    network = with_checksum(header + upper + rng.randbytes(128 * inputs))
    game, batch, found = rules.deal(1), kozyr.Batch(rules, 1), b""
    while moves := game.legal_moves():
        batch[0], returns = game, array("f", [0] * rules.players)
        batch.evaluate(returns=returns, network=network)
        found += struct.pack("<f", returns[game.turn])
        game.push(moves[game.ply % len(moves)])
    assert zlib.crc32(found) == digest
