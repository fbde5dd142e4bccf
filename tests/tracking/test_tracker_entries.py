"""What cannot be true is refused with its cause, and leaves a tracker as it was."""

import pickle
import random
from itertools import repeat

import pytest

import kozyr
from kozyr import IllegalMoveError, KozyrError, NotationError, PositionError, Tracker, parse_rules
from support import GAMES, RULES, finish, push_at_random, random_game, through_json

DURAK = {"hand": "6c 7c 8d 9s Qh Ah", "bottom": "7h", "leader": 0}
PISTI = {"hand": "2c 3c 4c 5c", "centre": "6d", "bottom": "7d"}
DOST = {"hand": "2c 3c 4c 5c", "centre": "6d 7d 8d 9d"}
DEALS = {"durak": DURAK, "pisti": PISTI, "dost-kazigi": DOST}


def entered(line, moves="", **changes):
    rules = parse_rules(line)
    tracker = Tracker(rules, **{"seat": 0} | DEALS[rules.name] | changes)
    for move in moves.split():
        move, _, cards = move.partition("=")
        tracker.push(move, cards=cards)
    return tracker


@pytest.mark.parametrize(
    ("rules", "changes", "cause"),
    [
        ("durak", {"hand": "6c 7c"}, "a hand has 6 cards, not 2"),
        ("durak", {"hand": "6c 6c 8d 9s Qh Ah"}, "6♣ is seen twice"),
        ("durak", {"hand": "2c 7c 8d 9s Qh Ah"}, "2♣ is not in a 36-card deck"),
        ("durak", {"bottom": "Ah"}, "A♥ is seen twice"),
        ("durak", {"bottom": None}, "give `bottom`"),
        ("durak", {"leader": None}, "give `leader`"),
        ("durak", {"leader": 2}, "leader 2 is not at this table"),
        ("durak", {"seat": None}, "a spectator has no hand"),
        ("durak", {"centre": "Kd"}, "shows no centre"),
        ("durak", {"lowest_trump": "Qh"}, "shows no lowest trump"),
        ("durak", {"hand": "6h 7c 8d 9s Qh Ah", "leader": 1}, "contradicts the first lead"),
        ("durak players=6", {"dealer": 0}, "leaves 7♥ in seat 0's hand"),
        ("durak players=6", {"dealer": 0, "hand": "7h 7h 8d 9s Qh Ah"}, "7♥ is seen twice"),
        ("durak trumps=s", {}, "shows no bottom card"),
        ("durak trumps=none", {"bottom": None, "leader": 1}, "seat 0 leads this deal, unless"),
        ("durak redeal_five=true", {"hand": "6c 7c 8c 9c Qc Ah"}, "five"),
        ("durak show_lowest_trump=true", {}, "give `lowest_trump`"),
        ("durak show_lowest_trump=true", {"lowest_trump": "Ah"}, "cannot be the lowest trump"),
        ("durak show_lowest_trump=true", {"lowest_trump": "6c"}, "cannot be the lowest trump"),
        ("durak show_lowest_trump=true", {"lowest_trump": "Qh", "leader": 1}, "Q♥ is seen twice"),
        ("pisti", {"centre": ""}, "give `centre`"),
        ("pisti", {"centre": "Js"}, "turns up more in the centre than J♠"),
        ("pisti", {"centre": "6d Js"}, "turns up only 6♦"),
        ("pisti", {"centre": "Jc Jd Jh Js"}, "cannot all be jacks"),
        ("pisti", {"centre": range(52)}, "the centre has 4 cards, not 52"),
        ("pisti", {"bottom": "Js"}, "never a jack"),
        ("pisti", {"leader": 0}, "shows no leader"),
        ("pisti", {"appointed": True}, "no leader is appointed in this game"),
        ("pisti show_bottom_card=false", {}, "shows no bottom card"),
        ("dost-kazigi", {"centre": "6d 7d 8d"}, "turns up more in the centre"),
        ("dost-kazigi", {"centre": "6d 7d 8d 2c"}, "2♣ is seen twice"),
    ],
)
def test_a_deal_that_cannot_be(rules, changes, cause):
    with pytest.raises(PositionError, match=cause):
        entered(rules, **changes)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_dealer_is_by_default_the_games(name, players):
    rules = RULES[name](players=players)
    assert entered(str(rules)).view.dealer == rules.deal(0).dealer


def test_an_appointed_leader_says_nothing_of_the_trumps():
    assert entered("durak", hand="6h 7c 8d 9s Qh Ah", leader=1, appointed=True).view.turn == 1


def refused(tracker, error, cause, enter):
    before = pickle.dumps(tracker)
    with pytest.raises(error, match=cause) as caught:
        enter()
    assert pickle.dumps(tracker) == before
    return caught.value


@pytest.mark.parametrize(
    ("rules", "moves", "move", "cards", "cause"),
    [
        ("durak", "8d", "beat:Qh", "", "Q♥ is in seat 0's hand"),
        ("durak", "8d", "beat:7h", "", "7♥ is at the bottom of the stock"),
        ("durak", "8d", "beat:8d", "", "8♦ has been seen already"),
        ("durak", "8d", "beat:2h", "", "2♥ is not in a 36-card deck"),
        ("durak", "8d", "beat:6h", "", "contradicts the first lead"),
        ("durak", "8d", "beat:9d", "Kd", "does not show K♦"),
        ("durak", "8d beat:9d", "pass", "", "seat 0's draw shows 1 new card, not 0"),
        ("durak", "8d beat:9d", "pass", "Kd Kc", "does not show K♣"),
        ("durak", "8d beat:9d", "pass", "Kd Kd", "K♦ is seen twice"),
        ("durak", "8d beat:9d", "pass", "9d", "9♦ has been seen already"),
        ("durak", "8d beat:9d", "pass", "6c", "6♣ is in seat 0's hand"),
        ("durak players=3", "8d take pass pass=Kd", "8d", "", "8♦ is in seat 1's hand"),
        ("durak trump_exchange=true", "8d beat:9d pass=6h", "exchange", "", "6♥ is in seat 0's"),
        ("pisti", "2c", "3c", "", "3♣ is in seat 0's hand"),
        ("pisti", "2c", "6d", "", "6♦ has been seen already"),
        ("pisti", "2c 9h", "Js", "Ah Ad", "seat 2's capture shows 3 new cards, not 2"),
        ("pisti", "2c 9h", "Js", "Ah Ad 3c", "3♣ is in seat 0's hand"),
        ("pisti players=2 bluff=true", "2c 2d 3c bluff", "challenge", "4c", "4♣ is in seat 0's"),
        ("dost-kazigi", "2c", "7d", "", "7♦ has been seen already"),
        ("dost-kazigi players=2 must_match=hand", "2c Kh 3c", "7h:table-0", "", "earlier moves"),
    ],
)
def test_a_move_or_its_cards_cannot_be(rules, moves, move, cards, cause):
    tracker = entered(rules, moves)
    refused(tracker, PositionError, cause, lambda: tracker.push(move, cards=cards))


@pytest.mark.parametrize(
    ("rules", "moves", "move", "seat", "reason"),
    [
        ("durak", "", "Kd", None, "not_in_hand"),
        ("durak", "", "Kd", 1, "not_your_turn"),
        ("durak", "8d", "beat:6d", None, "does_not_beat"),
        ("durak", "8d", "8c", None, "must_answer"),
        ("durak", "8d", "transfer:8c", None, "transfer_off"),
        ("durak", "8d", "exchange", None, "option_off"),
        ("durak players=3", "8d", "beat:6c", 2, "not_defender"),
        ("durak players=3", "8d beat:9d pass", "Kc", None, "rank_not_on_table"),
        ("pisti", "2c", "bluff", None, "option_off"),
        ("pisti bluff=true", "2c", "bluff", None, "bluff_needs_lone_card"),
        ("dost-kazigi", "2c", "Kh:table-0", None, "no_table_match"),
        ("dost-kazigi must_match=hand", "2c", "7h", None, "card_must_match"),
    ],
)
def test_an_illegal_move_gets_the_rules_own_reason(rules, moves, move, seat, reason):
    tracker = entered(rules, moves)
    assert (
        refused(tracker, IllegalMoveError, None, lambda: tracker.push(move, seat)).reason == reason
    )


@pytest.mark.parametrize(
    "arguments", [{"move": "6c" * 10**6}, {"cards": "6c " * 10**6}, {"cards": repeat("6c")}]
)
def test_a_huge_entry_is_refused_unread(arguments):
    tracker = entered("durak")
    refused(tracker, NotationError, "at most", lambda: tracker.push(**{"move": "6c"} | arguments))


def test_repeated_events_are_passed_over_from_any_iterable():
    game = finish(kozyr.Durak(seed=1))
    events = game.events(0)
    tracker = Tracker.from_events(iter(events[:5] + events[:6]), 0)
    tracker.update(event for event in events + events)
    assert tracker.view == game.view(0)
    refused(tracker, IllegalMoveError, "over", lambda: tracker.push("take"))


def test_missing_events():
    events = finish(kozyr.Durak(seed=1)).events(0)
    tracker = Tracker.from_events(events[:5], 0)
    refused(tracker, KozyrError, "event 5 must come next", lambda: tracker.update(events[6:]))
    draw = next(event["index"] for event in events if event["type"] == "draw")
    refused(tracker, KozyrError, f"event {draw} is missing", lambda: tracker.update(events[:draw]))
    for cut in range(5):
        with pytest.raises(KozyrError, match=r"missing|begin with"):
            Tracker.from_events(events[:cut], 0)


@pytest.mark.parametrize(
    ("whose", "seat", "cause"),
    [(1, 0, "not show seat 0's hand"), (None, 0, "not show seat 0's"), (0, None, "its 'cards' is")],
)
def test_another_seats_events(whose, seat, cause):
    with pytest.raises(PositionError, match=cause):
        Tracker.from_events(finish(kozyr.Durak(seed=1)).events(whose), seat)


def test_the_next_deal_of_a_match_is_not_taken_for_a_repeat():
    match = kozyr.Match(kozyr.DurakRules(games=3), seed=1)
    finish(match.game)
    first = match.game.events(0)
    tracker = Tracker.from_events(first, 0)
    second = match.next_game().events(0)
    refused(tracker, PositionError, "one deal", lambda: tracker.update(second))
    with pytest.raises(PositionError, match="one deal"):
        Tracker.from_events(first + second, 0)


@pytest.mark.parametrize("between_deals", [False, True])
def test_a_resigned_match(between_deals):
    match = kozyr.Match(kozyr.DurakRules(), seed=1)
    if between_deals:
        finish(match.game)
    match.resign(1)
    tracker = Tracker.from_events(match.game.events(0), 0)
    assert tracker.view == match.game.view(0)
    refused(tracker, KozyrError, "seat 1 resigned", lambda: tracker.push("take"))


@pytest.mark.parametrize("events", ["[]", b"[]", {"index": 0}, None])
def test_events_come_in_a_list(events):
    with pytest.raises(TypeError, match="a list of events"):
        Tracker.from_events(events, 0)


JUNK = [None, True, -1, 1, 10**40, 1.5, "", "As", "x" * 10**5, [], ["As"], [[]], {}, {"a": 1}]


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize("name", GAMES)
def test_a_malformed_event_is_refused_briefly_or_tells_another_story(name, number):
    rng = random.Random(f"{name} {number}")
    game = random_game(name, rng)
    if number % 3 == 2:
        game = kozyr.from_text(game.to_text())
    while not game.is_over() and len(game.history) < 10:
        push_at_random(game, rng)
    for _ in range(60):
        events = through_json(game.events(0))
        event = rng.choice(events)
        key = rng.choice(list(event))
        del event[key]
        if rng.random() < 0.9:
            event[key] = rng.choice(JUNK)
        try:
            told = Tracker.from_events(events, 0).sample(0, history=True).events(0)
        except KozyrError as error:
            told = str(error)
        assert len(told) < 300 if isinstance(told, str) else told == events


@pytest.mark.parametrize("rules", ["show_bottom_card=false", "bluff=true"])
def test_cards_that_are_seen_together_may_come_in_any_order(rules):
    """One of the dealer's last cards is the bottom one, which is no jack and may be a bluff's."""
    for seed in range(25):
        rng, game = random.Random(seed), parse_rules(f"pisti players=2 {rules}").deal(seed)
        while not game.is_over():
            moves = game.legal_moves()
            game.push(rng.choice([m for m in moves if m.kind in ("bluff", "believe")] or moves))
        for seat in 0, 1:
            assert Tracker.from_events(game.events(seat), seat).view == game.view(seat)
