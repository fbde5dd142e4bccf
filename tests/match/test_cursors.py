"""A match over a network: updates, and moves that arrive late."""

import random

import pytest

import kozyr
from kozyr import DurakRules, IllegalMoveError, KozyrError, Match
from support import (
    CARD_NAMES,
    GAMES,
    RULES,
    finish,
    pickled,
    random_options,
    random_step,
    through_json,
)


def reloaded(match, rng):
    return rng.choice([kozyr.loads(kozyr.dumps(match)), pickled(match)])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", GAMES)
def test_a_cursor_runs_through_every_deal_and_survives_saving(name, seed):
    rng = random.Random(f"{name} {seed}")
    appointed = {"next_leader": "after_fool"} if name == "Durak" and seed % 2 else {}
    match = Match(RULES[name](**random_options(name, rng), **appointed), seed=seed)
    seats = [None, *range(match.rules.players)]
    told, cursors, marks = {seat: [] for seat in seats}, dict.fromkeys(seats), []

    def poll(seat):
        update = through_json(match.update(seat, cursors[seat]))
        assert update["view"] == match.game.view(seat).to_dict()
        assert update["match"] == match.to_dict()
        told[seat] += update["events"]
        cursors[seat] = update["cursor"]
        marks.append((seat, update["cursor"], len(told[seat])))

    while not match.is_over():
        game, luck = match.game, rng.random()
        if match.to_dict()["game_number"] == 3 and (game.ply == 2 or game.is_over()):
            match.finish() if seed % 2 else match.resign(0)
        elif game.is_over():
            match.next_game()
        elif luck < 0.01 and name == "Durak":
            match.concede(game.turn)
        elif luck > 0.98:
            match = reloaded(match, rng)
        else:
            seat, move = random_step(game, rng)
            match.push(move, seat, cursor=match.update(seat, cursors[None])["cursor"])
        poll(rng.choice([None, *seats]))
    for seat in seats:
        poll(seat)
        deals = [*match.games()[:-1], match.game]
        assert told[seat] == [event for game in deals for event in game.events(seat)]
    assert len(set(cursors.values())) == 1  # So it says nothing of a hand.
    match = reloaded(match, rng)
    for seat, cursor, count in [*rng.sample(marks, 3), marks[-1], (0, None, 0)]:
        assert match.update(seat, cursor)["events"] == told[seat][count:]


def test_a_cursor_says_nothing_of_hidden_cards():
    rules = kozyr.PistiRules(players=2, bluff=True)
    deck = kozyr.Pisti(rules, seed=1).deck
    swapped = [*deck[:4], *deck[4:-1][::-1], deck[-1]]
    one, other = (Match(rules, deck=cards, dealer=1) for cards in (deck, swapped))
    assert one.game.hand(0) != other.game.hand(0)
    assert one.update(0)["cursor"] == other.update(0)["cursor"]


def test_bad_cursors_change_nothing():
    match = Match(DurakRules(), seed=1)
    seat, move = match.game.turn, match.game.default_move()
    for call in match.update, lambda seat, cursor: match.push(move, seat, cursor=cursor):
        for cursor in -1, 144, 10**100:
            with pytest.raises(KozyrError, match="is not a cursor"):
                call(seat, cursor)
        for cursor in "0", 1.0, [0]:
            with pytest.raises(TypeError, match="cursor"):
                call(seat, cursor)
        with pytest.raises(kozyr.PositionError, match="seat must be from 0 to 1"):
            call(2, None)
    with pytest.raises(TypeError, match="seat"):
        match.push(move, None)
    assert match.game.ply == 0


def test_a_cursor_of_undone_moves_or_of_another_match_is_found_out():
    match, other = Match(DurakRules(), seed=1), Match(DurakRules(), seed=2)
    first, second, *_ = match.game.legal_moves()
    start = match.update(0)["cursor"]
    match.game.push(first)
    undone = match.update(0)["cursor"]
    match.game.pop()
    match.game.push(second)
    finish(other.game)
    for cursor in undone, other.update(0)["cursor"], other.update(0)["cursor"] * 2**70:
        with pytest.raises(KozyrError, match="no moment of this match"):
            match.update(0, cursor)
        assert outcome(match, "take", match.game.turn, cursor) == "too_late"
    assert [event["move"] for event in match.update(0, start)["events"]] == [str(second)]


def outcome(match, move, seat, cursor):
    record = kozyr.dumps(match)
    try:
        match.push(move, seat, cursor=cursor)
    except IllegalMoveError as error:
        reason = error.reason
    else:
        return "played"
    assert kozyr.dumps(match) == record
    return reason


def table(**options):
    """Seat 0 leads at seat 1, and hearts are trumps."""
    hands = "6c 6d 7d 9d 6h Qc", "7c 8d 9s 6s Kd Ks", "7s 8c 9c Tc Jc Js", "7h 8s Ts Td Jd Qd"
    dealt = " ".join(hands).split()
    rest = [card for card in CARD_NAMES[16:] if card not in (*dealt, "Ah")]
    rules = DurakRules(**{"players": 4, "free_order": True, "transfer": True} | options)
    return Match(rules, deck=[*dealt, *rest, "Ah"], dealer=3)


BEATEN = "0>6c 1>beat:7c/6c"
STRICT = {"free_order": False}


@pytest.mark.parametrize(
    ("seen", "unseen", "late", "expected", "options"),
    [
        # Throwers who answer one position.
        (BEATEN, "2>7s", "3>7h", "played", {}),
        (BEATEN, "2>pass", "3>pass", "played", {}),
        (BEATEN, "2>pass", "3>7h", "played", {}),
        (BEATEN, "0>7d", "0>6d", "played", {}),
        (BEATEN, "2>7s 1>take", "3>7h", "played", {}),
        (f"{BEATEN} 0>6d 1>take", "2>7s", "3>pass", "played", {}),
        (BEATEN, "2>7s", "3>7h", "too_late", {"attack_limit": 2}),
        (BEATEN, "2>7s", "2>7s", "too_late", {}),
        # A throw-in that would be a lead, or go to another bout or defender.
        ("0>6c 1>take", "0>pass 2>pass 3>pass", "0>6d", "too_late", {}),
        (f"{BEATEN} 0>6d 1>take", "0>pass 2>pass 3>pass", "2>7s", "too_late", {}),
        (f"{BEATEN} 0>6d 1>take", "0>pass 2>pass 3>pass 2>7s", "0>7d", "too_late", {}),
        ("0>6c", "1>transfer:6s", "0>6d", "too_late", {}),
        # The defender.
        ("0>6c", "0>6d 0>6h", "1>take", "too_late", {}),
        ("0>6c", "0>6d", "1>transfer:6s", "too_late", {}),
        ("0>6c", "0>6d", "1>beat:7c/6c", "played", {}),
        ("0>6c+6d", "1>beat:7c/6c", "1>beat:8d/6d", "played", {}),
        ("0>6d+6h", "1>beat:8d", "1>beat:Kd", "too_late", STRICT),
        ("0>6c+6d", "1>beat:7c", "1>take", "too_late", STRICT),
        # A pass is for the ranks that were on the table.
        (BEATEN, "0>6d 1>beat:8d/6d", "2>pass", "too_late", {}),
        (BEATEN, "0>6d 1>take", "2>pass", "too_late", {}),
        (BEATEN, "0>6d", "2>pass", "too_late", {}),
        ("0>7d 1>beat:8d/7d 2>7s 1>beat:9s/7s", "2>9c 1>take", "3>pass", "too_late", {}),
        ("0>6c 1>beat:7c 0>6d 1>beat:Kd", "0>pass", "2>pass", "too_late", STRICT),
        (f"{BEATEN} 0>6d 1>beat:Kd/6d", "2>7s 1>beat:Ks/7s", "3>pass", "played", {}),
        # A move that never was legal has its own refusal.
        (BEATEN, "2>pass", "3>Qd", "rank_not_on_table", {}),
        (BEATEN, "", "3>As", "not_in_hand", {}),
    ],
)
def test_a_move_is_late_if_its_meaning_has_changed(seen, unseen, late, expected, options):
    match = table(**options)
    for step in seen.split():
        match.push(step[2:], int(step[0]))
    cursor = match.update(int(late[0]))["cursor"]
    for step in unseen.split():
        match.push(step[2:], int(step[0]))
    for copy in kozyr.loads(kozyr.dumps(match)), match:
        assert outcome(copy, late[2:], int(late[0]), cursor) == expected


@pytest.mark.parametrize("name", GAMES)
def test_no_move_outlives_its_turn_or_its_deal(name):
    match = Match(RULES[name](players=2), seed=1)
    cursor = match.update(None)["cursor"]
    for advance in lambda game: game.push(game.default_move()), finish:
        advance(match.game)
        game = match.next_game() if match.game.is_over() else match.game
        assert {outcome(match, move, game.turn, cursor) for move in game.legal_moves()} == {
            "too_late"
        }
