"""The expert's networks, its levels, and the coach."""

import io
import random
import sys
from functools import partial
from itertools import islice
from statistics import fmean, stdev

import pytest

import kozyr
from kozyr import Durak, KozyrError, _native, analyse, arena, review
from kozyr._model.cpu import forward_pass
from kozyr.bots import ExpertBot, GreedyBot, RandomBot
from network_files import another_for_durak, weights, with_checksum
from support import GAMES, pickled, played, positions, run_python

NETWORKS = {
    "durak": "durak",
    "durak deck_size=24 free_order=true": "durak",
    "perevodnoy": "perevodnoy",
    "durak players=3": "durak-table",
    "perevodnoy players=4 teams=true": "durak-table",
    "pisti players=2": "pisti",
    "pisti bluff=true": "pisti",
    "dost-kazigi": "dost-kazigi",
    "durak deck_size=52": None,
    "durak trumps=none": None,
    "pisti pisti_points=15": None,
    "dost-kazigi-next-seat": None,
}


def choices(line, seed, every=1):
    """The positions of one game of mixed play at which the seat on turn has a choice."""
    game, rng = kozyr.parse_rules(line).deal(seed), random.Random(seed)
    while not game.is_over():
        if len(game.legal_moves()) > 1 and rng.random() * every < 1:
            yield game
        bot = RandomBot(seed=seed) if rng.random() < 0.2 else GreedyBot()
        game.push(bot(game.view(game.turn)))


def finished(line, seed):
    game = next(choices(line, seed))
    while not game.is_over():
        game.push(GreedyBot()(game.view(game.turn)))
    return game


@pytest.mark.parametrize(("line", "name"), NETWORKS.items())
def test_rules_get_the_network_that_was_trained_for_them(line, name):
    assert _native.network_for(kozyr.parse_rules(line)) == name


@pytest.mark.parametrize("line", NETWORKS)
def test_twin_deals_get_the_same_moves_and_analysis(line):
    differing = 0
    for game in choices(line, 3, every=5):
        tracker = game.tracker(game.turn)
        twin = tracker.sample(game.ply, history=True)
        differing += twin.key() != game.key()
        for level in range(1, 6):
            bot = ExpertBot(seed=1, iterations=60, level=level)
            assert bot(tracker) == bot(twin.tracker(game.turn)) in game.legal_moves()
        budget = {"iterations": 60, "seed": 1}
        assert analyse(tracker, **budget) == analyse(twin.tracker(game.turn), **budget)
    assert differing


@pytest.mark.parametrize("line", [line for line, name in NETWORKS.items() if name])
def test_the_vector_layers_give_the_portable_ones_numbers(line):
    real = weights(NETWORKS[line])
    for body in real[14:], random.Random(1).randbytes(len(real) - 14), b"\x7f" * (len(real) - 14):
        data = with_checksum(real[:14] + body)
        networks = _native.NetworkCore(data, "portable"), _native.NetworkCore(data, forward_pass)
        for game in choices(line, 4, every=5):
            portable, vector = (
                _native.Adviser(game.view(game.turn), network, None, 1, 30, 1e9).advice()
                for network in networks
            )
            assert portable == vector


def test_a_network_of_ones_own_is_played_by_and_kept(tmp_path):
    (path := tmp_path / "mine.net").write_bytes(another_for_durak())
    expert = partial(ExpertBot, level=4, seed=1)
    own, usual = expert(network=path), expert()
    path.unlink()
    views = [game.view(game.turn) for seed in range(4) for game in choices("durak", seed)]
    assert [*map(own, views)] == [*map(pickled(own), views)]
    assert [*map(own, views)] != [*map(usual, views)]
    assert [*map(expert(network=weights("durak")), views)] == [*map(usual, views)]
    assert len(repr(own)) < 100


def test_a_wrong_or_damaged_network_is_refused_with_the_cause(tmp_path):
    real, view = weights("durak"), Durak(seed=1).view(Durak(seed=1).turn)
    flipped = real[:5000] + bytes([real[5000] ^ 1]) + real[5001:]
    for given, cause in [
        (real[:-128], "damaged or cut short"),
        (flipped, "damaged or cut short"),
        (b"", "not a network's file"),
        (__file__, "not a network's file"),
        (tmp_path / "missing", "No such file"),
        (weights("pisti"), "another game or table"),
        (weights("perevodnoy"), "another game or table"),
        (weights("durak-table"), "another game or table"),
    ]:
        with pytest.raises(KozyrError, match=cause):
            ExpertBot(network=given)(view)


def test_a_won_ending_that_needs_many_nodes_is_not_thrown_away():
    rng, tried = random.Random(1), 0
    while tried < 3:
        cards = rng.sample(Durak(seed=0).deck, 18)
        game = Durak.from_position([cards[:7], cards[7:]], "h")
        solution = kozyr.solve(game, max_nodes=1_500_000)
        if solution.exact and solution.value == 1 and solution.nodes > 400_000:
            game.push(ExpertBot(seed=1)(game.view(0)))
            assert kozyr.solve(game).value == (1 if game.turn == 0 else -1)
            tried += 1


def test_weights_load_on_first_use():
    program = """
import sys, kozyr, kozyr.bots
sys.addaudithook(lambda name, given: name == "open" and ".gz" in str(given[0]) and print(given[0]))
bot, view = kozyr.bots.ExpertBot(iterations=10), kozyr.Pisti(seed=1).view(0)
print("ready")
bot(view), bot(view)
"""
    ready, opened = run_python("-c", program).splitlines()
    assert ready == "ready"
    assert opened.endswith("pisti.gz")


def test_a_hand_is_inferred_from_play():
    """A seat that takes the six of clubs most likely has no higher club."""
    hands = ["6c 7c 7d 8h 9h Kd", "6d 8d 6h 7h Th Jh"]
    stock = sorted(set(kozyr.DurakRules().deal(0).deck) - set(kozyr.parse_cards(" ".join(hands))))
    stock.sort(key=lambda card: str(card).endswith("s"))
    game = played(Durak.from_position(hands, "s", stock=stock), "6c take pass")
    move = game.parse_move("7c")
    told, untold = (
        fmean(analyse(seen, iterations=4000, seed=seed)[move].expected_return for seed in range(20))
        for seen in (game.tracker(0), game.view(0))
    )
    assert told > untold + 0.02


@pytest.mark.parametrize("line", ["durak", "pisti players=2", "dost-kazigi players=2"])
def test_a_higher_level_wins(line):
    for levels in (2, 1), (4, 2):
        bots = [ExpertBot(seed=1, iterations=100, level=level) for level in levels]
        assert arena(kozyr.parse_rules(line), bots, 60, seed=1).scores[0].mean_return > 0


@pytest.mark.parametrize("level", range(1, 6))
def test_no_level_throws_away_the_ace_of_trumps(level):
    game = Durak.from_position(
        ["6c 7d 8c 9d Ts Ah", "6d 7c 8d 9c Tc Jc"], "h", stock="Qc Kc Qd Kd Js Qs 6h"
    )
    moves = {ExpertBot(seed=seed, iterations=200, level=level)(game.view(0)) for seed in range(40)}
    assert game.parse_move("Ah") not in moves


def test_a_level_is_checked_and_kept():
    for level in 0, 6:
        with pytest.raises(KozyrError, match="level"):
            ExpertBot(level=level)
    assert repr(pickled(ExpertBot(level=2))) == "ExpertBot(level=2)"


@pytest.mark.parametrize("name", GAMES)
def test_an_analysis_has_every_legal_move_best_first(name):
    for game in islice(positions(name, 12), 0, None, 3):
        for seat in filter(game.legal_moves, game.awaited):
            analysis = analyse(game.view(seat), iterations=1, seed=1)
            assert sorted(analysis) == game.legal_moves(seat)
            values = [estimate.expected_return for estimate in analysis.values()]
            assert values == sorted(values, reverse=True)
            assert all(e.exact or e.uncertainty > 0 for e in analysis.values())


@pytest.mark.parametrize(
    "line", ["durak", "perevodnoy", "pisti players=2", "dost-kazigi players=2"]
)
def test_an_exact_value_is_the_true_deals(line):
    exact = 0
    for seed in range(6):
        for game in choices(line, seed):
            analysis = analyse(game.view(game.turn), iterations=100, seed=1)
            if proven := {move: e.expected_return for move, e in analysis.items() if e.exact}:
                assert len(game.stock) <= 1
                assert proven.items() <= kozyr.solve(game, all_moves=True).move_values.items()
                exact += 1
    assert exact > 3


def test_the_last_two_of_a_table_are_solved():
    game = kozyr.from_text(
        "durak players=4; hands - / 9s Jc Qh / - / 9d 9h Qd; trump h; attacker 1"
    )
    assert {str(m): (e.expected_return, e.exact) for m, e in analyse(game.view(1)).items()} == {
        "Jc": (pytest.approx(1 / 3), True),
        "9s": (-1, True),
        "Qh": (-1, True),
    }
    assert str(ExpertBot(level=4)(game.view(1))) == "Jc"


@pytest.mark.parametrize("line", ["durak", "pisti players=2", "dost-kazigi"])
def test_predicted_returns_come_true(line):
    bot, pairs = ExpertBot(seed=1, iterations=100, level=4), []
    for seed in range(150):
        game, at = kozyr.parse_rules(line).deal(seed), 10 + seed % 30
        while not game.is_over():
            view = game.view(game.turn)
            move = bot(view)
            if game.ply == at:
                seat, estimate = game.turn, analyse(view, iterations=200, seed=1)[move]
            game.push(move)
        if game.ply > at:
            pairs.append((estimate.expected_return, game.returns()[seat]))
    misses = [got - expected for expected, got in pairs]
    assert abs(fmean(misses)) < 3 * stdev(misses) / len(misses) ** 0.5
    assert stdev(misses) < stdev(got for _, got in pairs)


def test_a_review_finds_the_move_that_lost():
    game = played(Durak.from_position(["9s Jc Qh", "9d 9h Qd"], "h"), "9s")
    (decision,) = review(game, 0)
    assert (decision.ply, str(decision.move), str(decision.best_move)) == (0, "9s", "Jc")
    assert (decision.loss, decision.uncertainty) == (2, 0)
    assert review(game, 1) == []


@pytest.mark.parametrize("line", ["durak players=3", "pisti bluff=true", "dost-kazigi"])
def test_a_review_is_blind_to_what_came_later(line):
    game = finished(line, 2)
    decisions = review(game, 1, iterations=30, seed=1)
    assert len(decisions) > 5
    assert all(decision.loss >= 0 for decision in decisions)
    while game.ply > decisions[3].ply:
        game.pop()
    twin = game.tracker(1).sample(1, history=True)
    twin.push(decisions[3].move)
    assert twin.deck != game.deck
    assert review(twin, 1, iterations=30, seed=1) == decisions[:4]


def test_a_review_shows_its_progress(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    count = len(review(finished("pisti", 1), 0, iterations=1))
    assert not sys.stderr.getvalue()
    review(finished("pisti", 1), 0, iterations=1, progress=True)
    assert f"{count}/{count}" in sys.stderr.getvalue()


def test_the_coach_refuses_what_it_cannot_judge():
    game = Durak(seed=1)
    with pytest.raises(TypeError, match="a view"):
        analyse(game)
    with pytest.raises(KozyrError, match="no move"):
        analyse(game.view(1 - game.turn))
    with pytest.raises(TypeError, match="a game"):
        review(game.view(0), 0)
    for name, given in {"seat": 2, "iterations": 0, "seconds": -1}.items():
        with pytest.raises(KozyrError, match=name):
            review(game, **{"seat": 0, name: given})
