"""Views as lines and dicts, and views that have forgotten some of the discards."""

import random
from collections import Counter

import pytest

import kozyr
from kozyr import CardSet, NotationError, PositionError, Tracker, view_from_dict, view_from_text
from kozyr.bots import ExpertBot, GreedyBot, IsmctsBot, PimcBot
from support import (
    GAMES,
    pickled,
    play_at_random,
    positions,
    push_at_random,
    random_game,
    through_json,
)

LINE = "durak; seat 1; hands ?? ?? ?? / 7d Kd Ah; trump h; stock ?? 6h; table 9d"


@pytest.mark.parametrize("name", GAMES)
def test_views_come_back_equal(name):
    rng = random.Random(name)
    for game in positions(name, 25):
        view = game.view(rng.choice([None, *range(game.rules.players)]))
        assert view_from_text(view.to_text()) == view
        assert view_from_dict(through_json(view.to_dict())) == view


def test_a_closed_view_comes_back_closed():
    match = kozyr.Match(kozyr.DurakRules(), seed=1)
    match.concede(1)
    match.finish()
    view = match.game.view(0)
    assert view_from_dict(through_json(view.to_dict())) == pickled(view) == view
    assert Tracker.from_view(view).view == view


def test_unnamed_cards_are_dealt_uniformly():
    view = view_from_text(LINE)
    assert (len(view.unseen), len(view.discard), view.turn) == (31, 0, 1)
    assert pickled(view) == view_from_text(view.to_text()) == view
    samples = [view.sample(seed) for seed in range(3100)]
    assert {len(game.discard) for game in samples} == {27}
    assert all(not game.discard & game.hand(0) for game in samples)
    held = Counter(card for game in samples for card in game.hand(0))
    assert CardSet(held) == view.unseen
    assert 230 < min(held.values()) < max(held.values()) < 370


def test_known_discards_stay_out_of_play():
    view = view_from_text(LINE + "; discard Qd Qh")
    assert (view.discard, len(view.unseen)) == (CardSet("Qd Qh"), 29)
    assert view_from_text(LINE + "; discard ?? Qd ?? Qh") == view
    sampler = kozyr.Sampler(view, holds={"discard": "As"}, lacks={"discard": "Ks Qs"})
    for game in map(sampler.sample, range(50)):
        assert game.discard & CardSet("Qd Qh As Ks Qs") == CardSet("Qd Qh As")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (LINE + "; discard Kd", "K♦ is in both"),
        (LINE.replace("7d Kd", "?? Kd"), r"\?\?"),
        (LINE.replace("stock ??", "stock 7c"), "7♣"),
        (LINE.replace("stock ??", "stock" + " ??" * 40), "only 31 cards"),
        (LINE.replace("6h", "6c"), "must end in a trump"),
        (LINE.replace("seat 1; ", ""), "seat"),
        (LINE + "; known 7c", "all have seen 7♣"),
        ("pisti players=2; seat 0; hands 6h / ??; bottom-card 4h", "all have seen 4♥"),
    ],
)
def test_a_line_that_contradicts_itself_is_refused(line, says):
    with pytest.raises((PositionError, NotationError), match=says):
        view_from_text(line)


def test_a_dict_that_contradicts_its_line_is_refused():
    with pytest.raises(PositionError, match="'hand'"):
        view_from_dict(view_from_text(LINE).to_dict() | {"hand": ["As"]})


def forgetting(view):
    """With nothing known to be out of play."""
    bottom = getattr(view, "bottom_card", None)
    line, _, discard = view.to_text().partition("; discard")
    return view_from_text(f"{line}; discard {bottom if str(bottom) in discard else '-'}")


@pytest.mark.parametrize("name", GAMES)
def test_a_tracker_follows_the_real_play_from_a_forgetful_view(name):
    rng, forgetful = random.Random(name), 0
    for _ in range(40):
        game = random_game(name, rng)
        play_at_random(game, rng, rng.randrange(60))
        if name != "Durak":  # Cards leave these games only if a composed position omits them.
            game = hands_alone(game)
        seat, game = rng.randrange(game.rules.players), kozyr.from_text(game.to_text())
        tracker = Tracker.from_view(forgetting(game.view(seat)))
        forgotten = tracker.view.unseen - game.view(seat).unseen
        forgetful += bool(forgotten)
        while not game.is_over():
            push_at_random(game, rng)
            tracker.update(game.events(seat, len(tracker.events())))
            assert tracker.view.unseen == game.view(seat).unseen | forgotten
            assert tracker.view.legal_moves() == game.view(seat).legal_moves()
            if rng.random() < 0.1:
                assert tracker.sample(1, history=True).view(seat).hand == tracker.view.hand
        events = through_json(tracker.events())
        assert Tracker.from_events(events, seat).view == tracker.view
        assert pickled(tracker).events(2) == events[2:] == game.events(seat, 2)
    assert forgetful > 10


def hands_alone(game):
    if game.is_over() or getattr(game, "bluffer", None) is not None:
        return game
    hands = [game.hand(seat) for seat in range(game.rules.players)]
    return game.from_position(hands, dealer=game.dealer, rules=game.rules)


def test_a_rival_may_play_any_forgotten_card():
    for card in "Ks", "Kc", "9s":
        tracker = Tracker.from_view(view_from_text(LINE))
        tracker.push("beat:Kd")
        tracker.push(card)
        assert card not in tracker.view.unseen
        assert tracker.view.table[-1] == (kozyr.Card(card), None)


def test_every_search_takes_it_and_calls_nothing_exact():
    view = view_from_text("durak; seat 1; hands ?? / 7d Kd Ah; trump h; table 9d")
    for seen in view, Tracker.from_view(view), kozyr.Sampler(view, weights={0: {"As": 2}}):
        assert not any(each.exact for each in kozyr.analyse(seen, iterations=300, seed=1).values())
        assert kozyr.playouts(seen, 100, seed=1).games == 100
        for bot in ExpertBot(seed=1, iterations=50), IsmctsBot(seed=1), PimcBot(seed=1):
            assert bot(seen) in view.legal_moves()
        batch = kozyr.Batch(view.rules, 20)
        batch.fill(seen, seed=1)
        assert len({batch.game(slot).key() for slot in range(20)}) > 5
    assert GreedyBot()(view) in view.legal_moves()


def test_its_picture_counts_the_forgotten_discards():
    assert "discard 27" in view_from_text(LINE).to_str()


def test_counts_may_be_parted_as_the_captures_are():
    line = "pisti players=2 jack_on_lone_card=Jack-Pişti; seat 0; hands 5c / ??; captured 2c 2d / -"
    view = view_from_text(f"{line}; last-capture 0; pistis 1 / 0")
    assert view == view_from_text(f"{line}; last-capture 0; pistis 1 0")
    assert view.rules.jack_on_lone_card == "jack_pisti"
