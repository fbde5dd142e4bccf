"""Beliefs give the distribution that they promise, and every search takes them."""

import random
from collections import Counter
from math import inf, nan, prod

import pytest

import kozyr
from kozyr import CardSet, DurakRules, KozyrError, PositionError, Sampler
from kozyr.bots import ExpertBot, GreedyBot, IsmctsBot, PimcBot, RandomBot
from odds import assert_drawn_from, decks_like
from support import GAMES, pickled, positions


def place_of(game, card):
    holders = [seat for seat in range(game.rules.players) if card in game.hand(seat)]
    return holders[0] if holders else "stock" if card in game.stock else "face_down"


def weight_of(game, weights, cards):
    return prod(weights.get(place_of(game, card), {}).get(card, 1) for card in cards)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("tracked", [False, True])
def test_a_deal_is_as_likely_as_its_source_makes_it_times_its_weights(tracked, seed):
    rng, game = random.Random(seed), DurakRules(deck_size=8, hand_size=2, players=3).deal(seed)
    view = game.view(0)
    weights = {
        place: {card: rng.choice([0.3, 1, 4]) for card in view.unseen} for place in (1, "stock")
    }
    lacked = min(game.hand(1))
    source = game.tracker(0) if tracked else view
    deals = decks_like(game, 0) if tracked else {view.sample(n).to_text() for n in range(999)}
    exact = Counter()
    for twin in deals if tracked else map(kozyr.from_text, deals):
        if lacked not in twin.hand(2):
            exact[twin.to_text()] += weight_of(twin, weights, view.unseen)
    sampler = Sampler(source, weights=weights, lacks={2: [lacked]})
    assert_drawn_from(exact, (sampler.sample(n).to_text() for n in range(4000)))


@pytest.mark.parametrize("name", GAMES)
def test_whatever_is_true_of_a_game_can_be_believed(name):
    rng = random.Random(name)
    for step, game in enumerate(positions(name, 8)):
        if step % 23:
            continue
        seat = rng.randrange(game.rules.players)
        unseen = list(game.view(seat).unseen)
        holds, lacks = {}, {}
        for card in rng.sample(unseen, rng.randint(0, len(unseen))):
            true, other = place_of(game, card), rng.choice(["stock", "face_down", 0, 1])
            table, place = (holds, true) if other == true else (lacks, other)
            table.setdefault(place, []).append(card)
        sampler = Sampler(game.tracker(seat), holds=holds, lacks=lacks)
        sample = sampler.sample(step)
        assert sample.view(seat) == sampler.view == game.view(seat)
        assert all(place_of(sample, card) == place for place in holds for card in holds[place])
        assert all(place_of(sample, card) != place for place in lacks for card in lacks[place])
        assert pickled(sampler).sample(step).to_text() == sample.to_text()


GAME = DurakRules(players=3).deal(1)
VIEW, UNSEEN = GAME.view(0), list(GAME.view(0).unseen)


@pytest.mark.parametrize(
    ("beliefs", "cause"),
    [
        ({"holds": {1: GAME.hand(0)}}, "seen to be elsewhere"),
        ({"lacks": {0: GAME.hand(0)}}, "seen to be there"),
        ({"holds": {1: UNSEEN[:1], 2: UNSEEN[:1]}}, "no place"),
        ({"holds": {1: UNSEEN[:1]}, "lacks": {1: UNSEEN[:1]}}, "no place"),
        ({"holds": {"face_down": UNSEEN[:1]}}, "no place"),
        ({"holds": {1: UNSEEN[:7]}}, "too many"),
        ({"lacks": {1: UNSEEN[5:]}}, "too few"),
        ({"lacks": {1: UNSEEN[11:], 2: UNSEEN[11:]}}, "too few"),
        ({"weights": {1: [0] * 52}}, "too few"),
        ({"weights": {1: {UNSEEN[0]: nan}}}, "weight of"),
        ({"weights": {1: {UNSEEN[0]: inf}}}, "weight of"),
        ({"weights": {1: {UNSEEN[0]: -1}}}, "weight of"),
        ({"holds": {3: []}}, "a seat in holds"),
        ({"holds": {"table": []}}, "'stock', 'face_down', 'discard'"),
    ],
)
def test_beliefs_that_cannot_hold_are_refused(beliefs, cause):
    with pytest.raises(KozyrError, match=cause):
        Sampler(VIEW, **beliefs)


def test_a_belief_against_the_lead_is_refused_only_with_the_story():
    game = next(
        g for g in map(DurakRules().deal, range(99)) if g.turn == 1 and g.hand(0) & trumps(g)
    )
    beliefs = {"lacks": {1: trumps(game)}}
    assert not Sampler(game.view(0), **beliefs).sample(0).hand(1) & trumps(game)
    with pytest.raises(PositionError, match="no deal fits"):
        Sampler(game.tracker(0), **beliefs)


def trumps(game):
    return CardSet(card for card in game.deck if card.suit == game.trump)


@pytest.mark.parametrize("tiny", [1e-12, 1e-40, 1e-300])
def test_weights_far_apart_are_not_taken_for_a_contradiction(tiny):
    sample = Sampler(VIEW, weights={1: [tiny] * 52, 2: {UNSEEN[0]: 1e100}}).sample(0)
    assert UNSEEN[0] in sample.hand(2)


def test_the_largest_table_takes_a_weight_for_every_card_and_place():
    numpy = pytest.importorskip("numpy")
    game = DurakRules(players=6, deck_size=52, hand_size=8).deal(0)
    table = numpy.random.default_rng(0).random((6, 52), numpy.float32)
    sampler = Sampler(game.tracker(0), weights=dict(enumerate(table)))
    assert sampler.sample(0).view(0) == game.view(0)


def told_everything(game):
    hands = {seat: game.hand(seat) for seat in range(game.rules.players)}
    return Sampler(game.view(game.turn), holds=hands)


def test_every_search_keeps_to_the_beliefs():
    for seed in range(50):
        game = kozyr.PistiRules(players=2).deal(seed)
        while game.ply < 42:
            game.push(game.legal_moves()[0])
        sampler, best = told_everything(game), kozyr.solve(game)
        blind = kozyr.pimc(sampler.view, iterations=50, solve_cards=52, seed=0)
        if abs(blind.moves[blind.best_move].mean_return - best.value) > 2:
            break
    else:
        pytest.fail("no position in which beliefs matter")
    found = kozyr.pimc(sampler, iterations=5, solve_cards=52, seed=0)
    assert found.moves[found.best_move].mean_return == best.value
    result = kozyr.ismcts(sampler, iterations=5000, seed=0)
    assert result.moves[result.best_move].mean_return == pytest.approx(best.value, abs=0.3)
    batch = kozyr.Batch(game.rules, 20)
    batch.fill(sampler)
    assert {batch.game(slot).hand(1 - game.turn) for slot in range(20)} == {
        game.hand(1 - game.turn)
    }
    played, known = (kozyr.playouts(start, 20_000, seed=0) for start in (sampler, game))
    assert played.mean_returns == pytest.approx(known.mean_returns, abs=0.15)


@pytest.mark.parametrize("kind", [RandomBot, GreedyBot, IsmctsBot, PimcBot, ExpertBot])
def test_bots_take_trackers_and_samplers(kind):
    bot = kind(seed=0) if kind in (RandomBot, GreedyBot) else kind(seed=0, iterations=30)
    for source in GAME.tracker(GAME.turn), told_everything(GAME):
        assert bot(source) in GAME.legal_moves()


@pytest.mark.parametrize("asks", [False, True])
def test_a_users_bot_gets_a_tracker_only_if_it_asks(asks):
    given = set()

    class Own(IsmctsBot):
        def __call__(self, seen):
            given.add(type(seen))
            return super().__call__(seen)

    if asks:
        Own.uses_history = True
    kozyr.arena(DurakRules(), [Own(iterations=2), RandomBot()], 1, seed=0)
    assert given == {kozyr.Tracker if asks else kozyr.DurakView}
