"""A tracker follows a game exactly, however it is told of it."""

import random
from copy import copy

import pytest

import kozyr
from kozyr import CardSet, Tracker
from support import GAMES, pickled, play_at_random, push_at_random, random_game, through_json

GAME_COUNT = 12


def story(name, number):
    """A game at each of its plies, and a seat or a spectator. Some start at a position."""
    rng = random.Random(f"{name} {number}")
    game = random_game(name, rng)
    if name == "Durak" and number % 5 == 1:
        game = kozyr.Durak(game.rules, seed=number, leader=rng.randrange(game.rules.players))
    if number % 3 == 2:
        play_at_random(game, rng, rng.randrange(50))
        game = kozyr.from_text(game.to_text())
    seat = rng.choice([None, *range(game.rules.players), *range(game.rules.players)])
    yield game, seat
    while not game.is_over() and len(game.history) < 150:
        push_at_random(game, rng)
        yield game, seat


@pytest.mark.parametrize("number", range(GAME_COUNT))
@pytest.mark.parametrize("name", GAMES)
def test_a_tracker_has_the_games_view_from_the_game_or_from_its_events(name, number):
    client, known = None, 0
    for game, seat in story(name, number):
        events = through_json(game.events(seat, known))
        known += len(events)
        if client is None:
            client = Tracker.from_events(events, seat)
        client.update(events)
        assert client.view == game.tracker(seat).view == game.view(seat)
        sample = client.sample(known)
        assert sample.view(seat) == client.view
        assert sample.to_text() == game.tracker(seat).sample(known).to_text()
    assert pickled(client).view == client.view


@pytest.mark.parametrize("number", range(GAME_COUNT))
@pytest.mark.parametrize("name", GAMES)
def test_a_sample_with_its_history_shows_the_seat_the_same_events(name, number):
    for step, (game, seat) in enumerate(story(name, number)):
        if step % 7 == number % 7 or game.is_over():
            sample = game.tracker(seat).sample(step, history=True)
            assert sample.events(seat) == game.events(seat)
            assert sample.information_key(seat) == game.information_key(seat)
            assert sample.information_hash(seat) == game.information_hash(seat)


def entered_by_hand(game, seat):
    told = {event["type"]: event for event in game.events(seat)}
    deck, centre = game.deck, told.get("centre", {"cards": ()})
    return Tracker(
        game.rules,
        seat,
        () if seat is None else game.hand(seat),
        centre=[card for card in deck if str(card) in centre["cards"]],
        bottom=(told.get("trump") or told.get("bottom", {})).get("card"),
        dealer=game.dealer,
        leader=told.get("bout", {}).get("attacker"),
        appointed=told.get("bout", {}).get("appointed", False),
        lowest_trump=told.get("lowest_trump", {}).get("card"),
    )


@pytest.mark.parametrize("number", [n for n in range(GAME_COUNT) if n % 3 != 2])
@pytest.mark.parametrize("name", GAMES)
def test_a_tracker_entered_by_hand_has_the_games_view_and_can_be_undone(name, number):
    views, known = [], 0
    for game, seat in story(name, number):
        events = game.events(seat, known)
        known += len(events)
        if not views:
            tracker = entered_by_hand(game, seat)
        else:
            move, *later = events
            new = views[-1].unseen - CardSet(move["cards"])
            cards = [card for event in later for card in CardSet(event.get("cards", ())) & new]
            tracker.push(move["move"], move["seat"], cards=list(dict.fromkeys(cards)))
        assert tracker.view == game.view(seat)
        views.append(tracker.view)
    kept = copy(tracker)
    for view in reversed(views[:-1]):
        tracker.pop()
        assert tracker.view == view
    assert kept.view == views[-1]
    with pytest.raises(kozyr.NothingToUndoError):
        tracker.pop()


@pytest.mark.parametrize("leader", [0, 1])
def test_a_pickle_remembers_that_the_leader_was_appointed(leader):
    game = kozyr.Durak(seed=1, leader=leader)
    assert game.events(0)[-1]["appointed"]
    assert pickled(game).events(0) == game.events(0)
