"""A tracker's samples against the exact answer: every deck that would tell the same story."""

import random
from collections import Counter
from itertools import islice, permutations, product

import pytest

import kozyr
from kozyr import Durak, DurakRules, KozyrError
from odds import assert_drawn_from, decks_like
from support import play_at_random

SAMPLES = 4000


SMALL_DURAKS = [
    {"deck_size": 8, "hand_size": 2},
    {"deck_size": 8, "hand_size": 1, "players": 3},
    {"deck_size": 8, "hand_size": 2, "players": 3, "transfer": True, "show_transfer": True},
    {"deck_size": 8, "hand_size": 2, "players": 4},
    {"deck_size": 8, "hand_size": 2, "trumps": "h"},
    {"deck_size": 8, "hand_size": 2, "players": 3, "trumps": "s", "show_lowest_trump": True},
    {"deck_size": 8, "hand_size": 2, "players": 3, "trump_exchange": True},
    {"deck_size": 12, "hand_size": 4},
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", SMALL_DURAKS, ids=str)
def test_samples_of_durak_are_uniform_over_the_decks_that_fit(options, seed):
    rng = random.Random(f"{options} {seed}")
    game = DurakRules(**options).deal(rng.getrandbits(32))
    seat = rng.randrange(game.rules.players)
    play_at_random(game, rng, 2 * seed)
    exact = Counter(twin.to_text() for twin in decks_like(game, seat))
    tracker = game.tracker(seat)
    assert_drawn_from(exact, (tracker.sample(n).to_text() for n in range(SAMPLES)))
    assert_drawn_from(exact, (tracker.sample(n, history=True).to_text() for n in range(150)))


def marginals(games, cards, seat):
    """How often the seat holds each card."""
    games = list(games)
    return [sum(card in game.hand(seat) for game in games) / len(games) for card in cards]


@pytest.mark.parametrize(
    "options", [{}, {"players": 4}, {"redeal_five": True, "deck_size": 24}], ids=str
)
def test_samples_of_a_full_deck_agree_with_dealing_until_the_story_fits(options):
    rules, rng = DurakRules(**options), random.Random(1)
    game = next(g for g in map(rules.deal, range(99)) if g.turn == 1)
    unseen, deck, fitting = list(game.view(0).unseen), game.deck, []
    for _ in range(12_000):
        cards = iter(rng.sample(unseen, len(unseen)))
        try:
            twin = Durak(rules, deck=[next(cards) if card in unseen else card for card in deck])
        except KozyrError:
            continue
        fitting += [twin] * (twin.turn == 1)
    tracker, seeds = game.tracker(0), range(SAMPLES)
    found = marginals(map(tracker.sample, seeds), unseen, 1)
    assert found == pytest.approx(marginals(fitting, unseen, 1), abs=0.045)
    trumps = [card for card in unseen if card.suit == game.trump]
    found, dealt, plain = (
        sum(marginals(games, trumps, 1))
        for games in (map(tracker.sample, seeds), fitting, map(tracker.view.sample, seeds))
    )
    assert found == pytest.approx(dealt, abs=0.08)
    assert found > plain + 0.08


def test_an_appointed_leader_tells_nothing():
    game = Durak(DurakRules(), seed=3, leader=1)
    tracker = game.tracker(0)
    assert [tracker.sample(n) for n in range(9)] == [tracker.view.sample(n) for n in range(9)]


def twins_by_exchange(game, seat):
    """The games that show a seat the same, with the unseen cards exchanged in every way, and with
    each card of the dealer's last packet at the bottom."""
    unseen, events = list(game.view(seat).unseen), game.events(seat)
    for order, bottom in product(permutations(unseen), range(-4, 0)):
        names = dict(zip(unseen, order, strict=True))
        deck = [names.get(card, card) for card in game.deck]
        deck.append(deck.pop(bottom))
        try:
            twin = type(game)(game.rules, deck=deck)
            for mover, move in game.history:
                card = min(move.cards) if move.kind == "bluff" else None
                twin.push(move if card is None else f"bluff:{names.get(card, card)}", mover)
        except KozyrError:
            continue
        if twin.view(seat) == game.view(seat) and twin.events(seat) == events:
            yield twin


def late_games(rules, cards_left):
    """Any bluff comes in the last packet."""
    for seed in range(300):
        rng, game = random.Random(seed), rules.deal(seed)
        while sum(len(game.hand(seat)) for seat in range(rules.players)) > cards_left or game.stock:
            moves = game.legal_moves()
            secret = [move for move in moves if move.kind in ("bluff", "believe")]
            plain = [move for move in moves if move not in secret]
            game.push(rng.choice(plain if game.stock else secret or plain))
        yield game


def check_exactly(game, seat):
    exact = Counter(twin.to_text() for twin in twins_by_exchange(game, seat))
    tracker = game.tracker(seat)
    assert_drawn_from(exact, (tracker.sample(n).to_text() for n in range(SAMPLES)))
    assert_drawn_from(exact, (tracker.sample(n, history=True).to_text() for n in range(100)))
    return exact


def test_a_seat_that_had_to_match_and_laid_a_card_holds_no_match():
    games = late_games(kozyr.DostKazigiRules(players=3, must_match="hand"), 6)
    narrowed = (game for game in games if len(list(twins_by_exchange(game, 0))) < 4 * 24)
    for game in islice(narrowed, 3):
        assert len(check_exactly(game, 0)) < 6


def test_a_dealer_is_less_likely_to_hold_a_jack_if_the_bottom_card_was_hidden():
    games = late_games(kozyr.PistiRules(players=2, show_bottom_card=False), 4)
    game = next(game for game in games if game.view(0).unseen & game.face_down & "Jc Jd Jh Js")
    assert len(set(check_exactly(game, 0).values())) > 1


@pytest.mark.parametrize("shown", [True, False])
def test_a_dealers_believed_bluff_may_be_any_card_that_fits(shown):
    games = late_games(kozyr.PistiRules(players=2, bluff=True, show_bottom_card=shown), 2)

    def is_hard(game):
        unseen = game.view(0).unseen
        doubtful = game.bottom_card in unseen if shown else unseen & "Jc Jd Jh Js"
        return len(unseen) <= 5 and unseen & game.believed and doubtful

    assert len(check_exactly(next(filter(is_hard, games)), 0)) > 1
