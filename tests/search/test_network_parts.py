"""The expert's network and levels in batches and in the tree search, and a batch's hashes."""

import copy
import random
from pathlib import Path

import pytest

import kozyr
from kozyr import Batch, KozyrError, TreeSearch, parse_rules
from kozyr.bots import ExpertBot
from support import GAMES, pickled, positions, random_game

np = pytest.importorskip("numpy")
LINES = ["durak", "perevodnoy players=3", "pisti", "pisti players=3", "dost-kazigi"]


def opinions(batch):
    returns = np.empty((len(batch), batch.rules.players), "f")
    moves = np.empty((len(batch), batch.rules.num_actions), "f")
    batch.evaluate(returns=returns, moves=moves)
    return returns, moves


@pytest.mark.parametrize("line", LINES)
def test_values_come_true(line):
    batch = Batch(parse_rules(line), 400, seed=1, threads=2)
    for _ in range(30):
        batch.step(np.nan_to_num(opinions(batch)[1], nan=-1e9).argmax(1))
    (returns, moves), game = opinions(batch), batch.game(0)
    assert [*np.flatnonzero(~np.isnan(moves[0]))] == game.legal_moves()
    assert np.abs(returns.sum(1)).max() < 1e-3
    while not np.isnan(choices := opinions(batch)[1]).all():
        batch.step(np.nan_to_num(choices, nan=-1e9).argmax(1))
    batch.observe(returns=(outcomes := np.empty_like(returns)))
    assert (opinions(batch)[0] == outcomes).all()
    assert np.corrcoef(returns.ravel(), outcomes.ravel())[0, 1] > 0.15


@pytest.mark.parametrize(
    "line", [*LINES, "pisti players=2 bluff=true", "pisti players=3 bluff=true"]
)
def test_no_value_hangs_on_a_hidden_card(line):
    rules, rng = parse_rules(line), random.Random(1)
    twins = Batch(rules, 8, seed=1)
    for game in map(rules.deal, range(12)):
        while not game.is_over():
            twins.fill(game.view(game.turn))
            twins[0] = game
            for values in opinions(twins):
                np.testing.assert_array_equal(values, values[[0] * 8])
            game.push(rng.choice(game.legal_moves()))


def replies(game):
    """Each way in which level 4 may play on to seat 0's turn. It breaks ties by chance."""
    if game.turn in (0, None):
        yield game
        return
    for move in {ExpertBot(level=4, seed=seed)(game.view(game.turn)) for seed in range(30)}:
        (after := game.copy()).push(move)
        yield from replies(after)


@pytest.mark.parametrize("line", LINES)
def test_a_rival_of_level_4_plays_as_that_bot(line):
    bot, rules = ExpertBot(level=4), parse_rules(line)
    for rivals in [bot] if "durak" in rules.name else [bot, "network"]:
        batch, game = Batch(rules, 1, seed=1, seat=0, rivals=rivals), rules.deal(4)
        batch = pickled(batch)
        batch[0] = game
        while not game.is_over():
            assert batch.game(0) in replies(game)
            game = batch.game(0)
            if moves := game.legal_moves():
                batch.step(np.array(moves[:1]))
                game.push(moves[0])
        assert batch.game(0) == game


@pytest.mark.parametrize("rivals", ["network", ExpertBot(level=4)], ids=str)
def test_a_batchs_rivals_pick_on_no_seat(rivals):
    game = kozyr.from_text("dost-kazigi; hands - / - / - / Kd; table Kh Ks")
    batch, returns = Batch(game.rules, 60, seed=1, seat=0, rivals=rivals), np.empty((60, 4))
    for slot in range(60):
        batch[slot] = game
    batch.observe(returns=returns)
    assert min(np.bincount(returns.argmin(axis=1), minlength=3)) > 9


def test_what_a_batch_cannot_play_by_is_refused():
    with pytest.raises(KozyrError, match="no network for 'durak trumps=none'"):
        Batch(parse_rules("durak trumps=none"), 1, seat=0, rivals="network")
    with pytest.raises(KozyrError, match="not of seconds"):
        Batch(parse_rules("durak"), 1, seat=0, rivals=ExpertBot(seconds=1))
    with pytest.raises(KozyrError, match="other than `seat`, so give that too"):
        Batch(parse_rules("durak"), 1, rivals="network")
    with pytest.raises(KozyrError, match="hashes=True"):
        Batch(parse_rules("durak"), 1).observe(hashes=np.empty(1, np.uint64))


def test_the_network_guides_a_tree_search():
    def searcher(view):
        (search := TreeSearch(view, 30, leaves=4, seed=1)).run()
        return search.result().best_move

    def blind(view):
        search = TreeSearch(view, 30, leaves=4, seed=1)
        search.run(lambda _, masks: (np.asarray(masks, "f"), np.zeros((len(masks), 2), "f")))
        return search.result().best_move

    assert kozyr.arena(parse_rules("durak"), [searcher, blind], 15, seed=1).win_rates[0] > 0.8


def hashes(batch, seat):
    batch.observe(hashes=(found := np.empty(len(batch), np.uint64)), seats=seat)
    return found.tolist()


@pytest.mark.parametrize("name", GAMES)
def test_a_tracker_and_its_samples_have_the_games_hash(name):
    rng = random.Random(name)
    for game in positions(name, 8):
        seat = rng.choice([None, *range(game.rules.players)])
        for source in game, game.copy():
            tracker, real = source.tracker(seat), source.information_hash(seat)
            assert tracker.information_hash() == real
            assert kozyr.Tracker.from_events(tracker.events(), seat).information_hash() == real
            assert tracker.sample(1).information_hash(seat) == real
            assert (
                kozyr.Sampler(tracker).sample(1).copy(history=True).information_hash(seat) == real
            )


@pytest.mark.parametrize("name", GAMES)
def test_a_batch_has_the_games_hashes(name):
    rng = random.Random(name)
    for _ in range(6):
        rules = random_game(name, rng).rules
        game, seats = rules.deal(1), range(rules.players)
        batch, children = Batch(rules, 2, hashes=True), Batch(rules, 800, hashes=True)
        batch[0] = game
        while not game.is_over():
            batch.copy_slots([0], [1])
            batch = rng.choice([batch, copy.copy(batch), pickled(batch)])
            children.fill(game.tracker(game.turn))
            assert set(hashes(children, None)) == {game.information_hash(game.turn)}
            batch.expand(children, np.array([True, False]))
            number = rng.randrange(len(game.legal_moves()))
            batch.step(np.array([game.legal_moves()[number]] * 2))
            game.push(game.legal_moves()[number])
            real = [game.information_hash(seat) for seat in seats]
            assert [hashes(batch, seat) for seat in seats] == [[each] * 2 for each in real]
            assert [hashes(children, seat)[number] for seat in seats] == real


def test_a_batch_hashes_its_own_deals_and_its_rivals_moves():
    rules = kozyr.DurakRules()
    batch = Batch(rules, 1, seed=1, hashes=True)
    dealt = batch.game(0)
    game = kozyr.Durak(deck=[*dealt.hand(0), *dealt.hand(1), *dealt.stock])
    assert (game, hashes(batch, 0)) == (dealt, [game.information_hash(0)])
    against = Batch(rules, 1, seat=1 - game.turn, rivals="greedy", hashes=True)
    against[0] = game
    game.push(kozyr.bots.GreedyBot()(game.view(game.turn)))
    assert hashes(against, None) == [game.information_hash(game.turn)]


def test_a_zipped_network_is_read(tmp_path):
    own = Path(kozyr.__file__).parent / "networks" / "pisti.gz"
    view = kozyr.Pisti(seed=1).view(0)
    for given in own, own.read_bytes():
        assert ExpertBot(level=4, seed=1, network=given)(view) == ExpertBot(level=4, seed=1)(view)
    (cut_off := tmp_path / "cut.gz").write_bytes(own.read_bytes()[:999])
    with pytest.raises(kozyr.KozyrError, match="cannot be used: it is damaged or cut short"):
        ExpertBot(network=cut_off)
