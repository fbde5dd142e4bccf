"""A view holds what its seat may know, and nothing else."""

import json
import pickle
import random
from collections import Counter
from itertools import permutations

import pytest

import kozyr
from kozyr import Card, CardSet, Durak, Pisti, PistiRules
from support import GAMES, played, positions, texts

COMMON_KEYS = (
    "seat hand legal_moves game rules sides ply dealer turn awaited over hand_sizes exposed "
    "stock_size scores returns"
)
OWN_KEYS = {
    "Pisti": "pile pile_size top_card bottom_card face_down captured captured_sizes last_capture "
    "score_breakdown",
    "Durak": "trump trump_card table discard attacker defender leader limit taking trump_shown "
    "passed out idle_bouts fool stalemate",
    "DostKazigi": "table piles top_cards givers score_breakdown",
}


def viewers(game):
    return [None, *range(game.rules.players)]


def secrets(game, seat):
    """The cards that a seat has never been shown, worked out without the view."""
    others = [game.hand(other) for other in range(game.rules.players) if other != seat]
    hidden = set(game.stock).union(*others)
    hidden -= {card for _, move in game.history for card in move.cards}
    if isinstance(game, Durak) or (isinstance(game, Pisti) and game.rules.show_bottom_card):
        hidden.discard(game.deck[-1])
    if isinstance(game, Pisti) and not game.is_over():
        turned = next(n for n, card in enumerate(game.deck) if str(card.rank) != "J")
        hidden |= set(game.deck[turned + 1 : 4]) - set(() if seat is None else game.captured[seat])
    return sorted(hidden)


def twin(game, hidden, rng):
    """The same moves on a deck in which the hidden cards have changed places."""
    seats = {"dealer": game.dealer}
    if isinstance(game, Durak):
        seats["leader"] = game.history[0][0] if game.history else game.turn
    while True:
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        deck = [swap.get(card, card) for card in game.deck]
        if not isinstance(game, Pisti) or str(deck[-1].rank) != "J":
            break
    other = type(game)(game.rules, deck=deck, **seats)
    for seat, move in game.history:
        other.push(move, seat)
    return other


def forms(view):
    drawn = [str(view), repr(view), view.to_svg(), json.dumps(view.to_dict())]
    return [view, view.encode(), hash(view), pickle.dumps(view), view.sample(1).to_text(), *drawn]


def refusal(game, action, seat):
    try:
        game.copy().push(action, seat)
    except kozyr.IllegalMoveError as error:
        return error.reason, str(error), pickle.dumps(error)
    return None


@pytest.mark.parametrize("name", GAMES)
def test_a_sample_has_the_same_view(name):
    for number, game in enumerate(positions(name, 40)):
        for seat in viewers(game):
            view = game.view(seat)
            assert view.sample(number).view(seat) == view


@pytest.mark.parametrize("name", GAMES)
def test_hidden_cards_change_no_view_event_or_refusal(name):
    rng = random.Random(name)
    changed = 0
    for game in positions(name, 25, seed=1):
        if game.ply and not game.is_over() and rng.random() > 0.06:
            continue
        seat = rng.choice(viewers(game))
        hidden = secrets(game, seat)
        assert list(game.view(seat).unseen) == hidden
        other = twin(game, hidden, rng)
        changed += other != game
        assert forms(other.view(seat)) == forms(game.view(seat))
        assert other.events(seat) == game.events(seat)
        if seat is not None:
            for action in rng.sample(range(game.rules.num_actions), 25):
                assert refusal(other, action, seat) == refusal(game, action, seat)
    assert changed > 50


@pytest.mark.parametrize("name", GAMES)
def test_the_keys_of_the_dict(name):
    facts = GAMES[name](seed=1).view(0).to_dict()
    assert list(facts) == f"{COMMON_KEYS} {OWN_KEYS[name]}".split()
    assert json.loads(json.dumps(facts)) == facts


@pytest.mark.parametrize("name", GAMES)
def test_a_view_cannot_be_changed_and_has_no_way_to_the_game(name):
    game = GAMES[name](seed=1)
    view = game.view(0)
    before = view.to_dict()
    game.push(game.legal_moves()[0])
    assert view.to_dict() == before
    assert view != game.view(0) != game.view(1)
    assert not any(hasattr(view, secret) for secret in ("stock", "deck", "to_text", "history"))
    with pytest.raises(AttributeError):
        view.seat = 1


def test_a_spectator_has_no_hand_and_no_moves():
    view = Durak(seed=1).view(None)
    assert (view.hand, view.legal_moves(), view.default_move()) == (CardSet(), [], None)


def test_face_down_cards_show_only_to_the_side_that_took_them():
    game = Pisti.from_position(
        ["5c 6c", "7c 8c", "9c 3c", "4c Kc"], pile="5d", face_down="Td 3h 4h", dealer=3
    )
    assert [game.view(seat).face_down for seat in range(4)] == [CardSet()] * 4
    game.push("5c")
    assert [game.view(seat).scores()[0] for seat in viewers(game)] == [0, 3, 0, 3, 0]
    assert texts(game.view(2).face_down) == {"Td", "3h", "4h"}
    assert texts(game.view(1).captured[0]) == {"5c", "5d"}
    assert game.view(1).captured_sizes[0] == 5
    played(game, "7c 9c 4c 6c 8c 3c Kc")
    assert texts(game.view(1).face_down) == {"Td", "3h", "4h"}


@pytest.mark.parametrize("shown", [True, False])
def test_the_bottom_card_is_followed_into_the_dealers_hand(shown):
    game = Pisti(PistiRules(show_bottom_card=shown), seed=3)
    bottom = game.deck[-1]
    assert game.view(0).bottom_card == (bottom if shown else None)
    while game.stock_size:
        game.push(game.legal_moves()[0])
    assert game.view(0).exposed(3) == CardSet([bottom] if shown else [])
    assert all(bottom in game.view(0).sample(seed).hand(3) for seed in range(30)) == shown


def test_durak_remembers_cards_picked_up_and_the_drawn_trump():
    game = played(Durak.from_position(["6c 9d", "7d 8d"], "h", stock="Ks Ah"), "6c take pass")
    view = game.view(None)
    assert [texts(view.exposed(seat)) for seat in (0, 1)] == [{"Ah"}, {"6c"}]


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_samples_are_uniform_over_whole_arrangements():
    view = Durak.from_position(["6c", "7c 8c", "9c"], "h", stock="Tc Jc Ah").view(0)
    counts = Counter(view.sample(seed).to_text() for seed in range(12_000))
    assert chi_square(counts, 60) < 110  # Chance exceeds it once in 10,000 times.


@pytest.mark.parametrize("shown", [True, False])
def test_pisti_samples_are_uniform_with_no_jack_at_the_bottom(shown):
    rules = PistiRules(players=2, show_bottom_card=shown)
    game = Pisti.from_position(
        ["2c", "Jc"], pile="9d", face_down="Jd", stock="Jh 3c 4c 5c 6c 7c 8c 9c", rules=rules
    )
    view = game.view(0)
    samples = map(view.sample, range(20_000))
    counts = Counter((*sample.hand(1), sample.stock[-1]) for sample in samples)
    cards = sorted({*view.unseen, Card("9c")})
    bottoms = {Card("9c")} if shown else {card for card in cards if str(card.rank) != "J"}
    assert set(counts) == {pair for pair in permutations(cards, 2) if pair[1] in bottoms}
    assert chi_square(counts, len(counts)) < (33 if shown else 115)


def test_playouts_from_a_view_sample_afresh():
    game = Durak.from_position(["8c", "9c"], "h", stock="6d Ah")
    other = Durak.from_position(["8c", "6d"], "h", stock="9c Ah")
    result = kozyr.playouts(game.view(0), 20_000, seed=1)
    assert result == kozyr.playouts(other.view(0), 20_000, seed=1)
    apart = [kozyr.playouts(start, 20_000, seed=2).mean_returns[0] for start in (game, other)]
    assert abs(apart[0] - apart[1]) > 0.15
    assert result.mean_returns[0] == pytest.approx(sum(apart) / 2, abs=0.03)
