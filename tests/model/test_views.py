"""A view holds what its seat may know, and nothing else."""

import json
import pickle
import random
from collections import Counter
from itertools import permutations

import pytest

import kozyr
from kozyr import Card, CardSet, Durak, Pisti, PistiRules
from kozyr.bots import ExpertBot, GreedyBot, IsmctsBot, PimcBot, RandomBot
from support import GAMES, played, positions, texts, through_json
from twins import secrets, twin, twin_bluffs, viewers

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


def forms(view):
    drawn = [str(view), repr(view), view.to_svg(), json.dumps(view.to_dict())]
    stored = [pickle.dumps(view), kozyr.c_position(view), view.sample(1).to_text()]
    return [view, view.encode(), hash(view), *stored, *drawn]


def refusal(game, action, seat):
    try:
        game.copy().push(action, seat)
    except kozyr.IllegalMoveError as error:
        return error.reason, str(error), pickle.dumps(error)
    return None


def assert_alike(game, other, seat, actions):
    assert list(game.view(seat).unseen) == secrets(game, seat)
    assert forms(other.view(seat)) == forms(game.view(seat))
    assert other.events(seat) == game.events(seat)
    assert other.information_key(seat) == game.information_key(seat)
    for action in actions if seat is not None else ():
        assert refusal(other, action, seat) == refusal(game, action, seat)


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
        other = twin(game, seat, rng)
        changed += other != game
        assert_alike(game, other, seat, rng.sample(range(game.rules.num_actions), 25))
    assert changed > 50


def choices(view):
    searching = [bot(seed=1, iterations=30) for bot in (IsmctsBot, PimcBot, ExpertBot)]
    moves = [bot(view) for bot in (RandomBot(seed=1), GreedyBot(), *searching)]
    results = [search(view, iterations=30, seed=1) for search in (kozyr.ismcts, kozyr.pimc)]
    return moves, results, kozyr.playouts(view, 30, seed=1)


@pytest.mark.parametrize("options", ["players=2", "players=3", "", "show_bottom_card=false"])
def test_nothing_tells_one_bluff_from_another(options):
    met = Counter()
    for game, seat, other in twin_bluffs(f"pisti bluff=true {options}", 30, random.Random(1)):
        assert_alike(game, other, seat, range(game.rules.num_actions))
        if seat == game.turn:
            assert choices(other.view(seat)) == choices(game.view(seat))
            met["play" if game.bluffer is None else "answer"] += 1
        met["bottom card"] += (game.deck[-1] in game.believed) != (other.deck[-1] in other.believed)
    assert min(met["play"], met["answer"]) > 10
    assert met["bottom card"] or not game.rules.show_bottom_card


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("pisti", ""),
        ("durak", ""),
        ("dost-kazigi", ""),
        ("pisti bluff=true", "bluffer bluff_card believed"),
        ("durak trump_exchange=true", "exchange_barred"),
        ("durak trumps=none", ""),
        ("dost-kazigi-next-seat", "stack"),
    ],
)
def test_the_keys_of_the_dict_and_those_that_house_rules_add(line, keys):
    game = kozyr.parse_rules(line).deal(1)
    facts = game.view(0).to_dict()
    assert list(facts) == f"{COMMON_KEYS} {OWN_KEYS[type(game).__name__]} {keys} line".split()
    assert through_json(facts) == facts


@pytest.mark.parametrize("name", GAMES)
def test_a_view_cannot_be_changed_and_has_no_way_to_the_game(name):
    game = GAMES[name](seed=1)
    view = game.view(0)
    before = view.to_dict()
    game.push(game.legal_moves()[0])
    assert view.to_dict() == before
    assert view != game.view(0) != game.view(1)
    assert not any(hasattr(view, secret) for secret in ("stock", "deck", "history"))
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


def test_a_bottom_card_in_doubt_is_sampled_into_the_dealers_hand_or_bluffs():
    game = kozyr.from_text(
        "pisti players=2 bluff=true; hands 2c 3c / 4c 5c; captured 8c 8d / 9c 9d; "
        "believed 8c 9c; suspects 9c; last-capture 1; bottom-card 5c"
    )
    samples = list(map(game.view(None).sample, range(9000)))
    assert all(Card("5c") in sample.hand(1) | sample.captured[1] for sample in samples)
    # Half of the 180 ways to fill two hands of two and two bluffs.
    assert chi_square(Counter(sample.to_text() for sample in samples), 90) < 148


def test_playouts_from_a_view_sample_afresh():
    game = Durak.from_position(["8c", "9c"], "h", stock="6d Ah")
    other = Durak.from_position(["8c", "6d"], "h", stock="9c Ah")
    result = kozyr.playouts(game.view(0), 20_000, seed=1)
    assert result == kozyr.playouts(other.view(0), 20_000, seed=1)
    apart = [kozyr.playouts(start, 20_000, seed=2).mean_returns[0] for start in (game, other)]
    assert abs(apart[0] - apart[1]) > 0.15
    assert result.mean_returns[0] == pytest.approx(sum(apart) / 2, abs=0.03)
