"""Matches: rotation, totals, the end, and where the deals come from."""

import copy
import random
from itertools import pairwise

import pytest

import kozyr
from kozyr import KozyrError, Match, parse_rules
from support import play_at_random, through_json


def play(line, seed, deals=100):
    match, rng = Match(parse_rules(line), seed=seed), random.Random(seed)
    play_at_random(match.game, rng)
    while not match.is_over() and len(match.score_sheet()) < deals:
        play_at_random(match.next_game(), rng)
    return match


@pytest.mark.parametrize("line", ["pisti", "pisti players=3", "dost-kazigi teams=true"])
def test_the_deal_goes_round_and_the_scores_add_up(line):
    match = play(line, 1)
    games, sheet, players = match.games(), match.score_sheet(), match.rules.players
    assert len(games) >= 5
    assert [row.dealer for row in sheet] == [
        (games[0].dealer + n) % players for n in range(len(games))
    ]
    assert [row.scores for row in sheet] == [game.scores() for game in games]
    totals = [sum(game.scores()[seat] for game in games) for seat in range(players)]
    assert match.totals() == sheet[-1].totals == totals
    best = max(totals) if line.startswith("pisti") else min(totals)
    assert match.winners() == [seat for seat in range(players) if totals[seat] == best]


def test_pisti_ends_as_soon_as_one_side_leads_at_the_target():
    ties = 0
    for seed in range(60):
        *earlier, last = (
            row.totals for row in play("pisti players=2 target=8", seed).score_sheet()
        )
        assert max(last) >= 8
        assert last[0] != last[1]
        assert all(max(totals) < 8 or totals[0] == totals[1] for totals in earlier)
        ties += any(max(totals) >= 8 for totals in earlier)
    assert ties


def test_a_tie_in_dost_kazigi_is_shared():
    match = play("dost-kazigi players=3 hands=2 penalties=2:0", 1)
    assert (len(match.games()), match.winners()) == (2, [0, 1, 2])


@pytest.mark.parametrize("table", ["players=3", "players=4 teams=true"])
@pytest.mark.parametrize(
    ("option", "step"), [("lowest_trump", None), ("after_fool", 1), ("before_fool", -1)]
)
def test_the_fool_deals(table, option, step):
    match = play(f"durak {table} games=40 next_leader={option} stalemate_bouts=3", 1)
    games, rules = match.games(), match.rules
    assert len(games) == 40
    assert {game.fool is None for game in games} == {True, False}
    for before, game in pairwise(games):
        assert game.dealer == (before.dealer if before.fool is None else before.fool)
        leader = kozyr.Durak(rules, deck=game.deck, dealer=game.dealer).turn
        if step and before.fool is not None:
            leader = (before.fool + step) % rules.players
        assert game.history[0][0] == leader
    totals = match.totals()
    assert match.winners() == [seat for seat, count in enumerate(totals) if count == min(totals)]


def test_an_open_series_does_not_end_by_itself():
    match = play("durak", 1, deals=12)
    assert (match.is_over(), match.winners()) == (False, [])
    match.resign(0)
    assert (match.is_over(), match.winners(), len(match.score_sheet())) == (True, [1], 12)


def test_resigning_loses_and_finished_hands_rank_the_rest():
    match = play("dost-kazigi", 2, deals=2)
    totals = match.totals()
    best, *others = sorted(range(4), key=totals.__getitem__)
    game = match.next_game()
    game.push(game.legal_moves()[0])
    match.resign(best)
    assert match.standings() == [[seat] for seat in [*others, best]]
    assert (match.totals(), match.resigned, match.games()[-1].ply) == (totals, best, 1)


def test_after_a_resignation_the_game_takes_no_move():
    original = Match(kozyr.DurakRules(), seed=1)
    original.game.push(original.game.legal_moves()[0])
    original.resign(0)
    for match in original, kozyr.loads(kozyr.dumps(original)):
        game, record = match.game, kozyr.dumps(match)
        assert (game.legal_moves(), game.is_legal("take"), game.default_move()) == ([], False, None)
        for attempt in game.push, game.parse_move:
            with pytest.raises(kozyr.IllegalMoveError) as refusal:
                attempt("take")
            assert refusal.value.reason == "game_over"
        with pytest.raises(KozyrError, match="resigned"):
            game.pop()
        game.copy().push("take")
        assert (game.ply, kozyr.dumps(match)) == (1, record)


def test_a_refused_resignation_leaves_the_game_open():
    match = play("durak games=1", 1)
    with pytest.raises(KozyrError, match="nobody can resign"):
        match.resign(0)
    match.game.pop()
    assert not match.is_over()


def test_a_partner_loses_with_the_seat_that_resigns():
    match = Match(kozyr.PistiRules(), seed=1)
    match.resign(2)
    assert match.standings() == [[1, 3], [0, 2]]


def test_refusals_change_nothing():
    running, over = play("pisti", 1, deals=1), play("durak games=1", 1)
    fresh = Match(kozyr.DurakRules(), seed=1)
    for match, action, message in [
        (fresh, fresh.next_game, "not over"),
        (fresh, lambda: fresh.resign(2), "seat must be from 0 to 1"),
        (running, lambda: running.next_game(deck="2c"), "1 of its 52"),
        (over, over.next_game, "no next game"),
        (over, lambda: over.resign(0), "nobody can resign"),
    ]:
        before = kozyr.dumps(match)
        with pytest.raises(KozyrError, match=message):
            action()
        assert kozyr.dumps(match) == before


def test_a_seed_gives_these_deals_for_ever():
    games = play("durak games=2", 5).games()
    assert games[0].dealer == 1
    assert [game.deck[:6] for game in games] == [
        kozyr.parse_cards("9s Qd Qh 8d 8s Qs"),
        kozyr.parse_cards("Ks 6h 8d 8s As Js"),
    ]


@pytest.mark.parametrize("seed", [None, 0])
def test_only_a_seed_decides_the_next_deal(seed):
    match = Match(kozyr.PistiRules(), seed=seed)
    play_at_random(match.game, random.Random(0))
    record = kozyr.dumps(match)
    decks = {tuple(kozyr.loads(record).next_game().deck) for _ in range(5)}
    decks.add(tuple(match.next_game().deck))
    assert (len(decks), "seed" in record) == ((6, False) if seed is None else (1, True))


def test_the_first_dealer_is_drawn_by_lot_unless_told():
    rules = kozyr.PistiRules()
    assert {Match(rules).game.dealer for _ in range(200)} == {0, 1, 2, 3}
    assert {Match(rules, dealer=2).game.dealer for _ in range(20)} == {2}


def test_the_dict_has_no_card_and_no_seed():
    match = Match(kozyr.DurakRules(), seed=5, names=["Ada", "Can"])
    play_at_random(match.game, random.Random(5))
    scores = match.game.scores()
    match.next_game()
    match.resign(1)
    assert through_json(match.to_dict()) == {
        "rules": "durak",
        "names": ["Ada", "Can"],
        "game_number": 2,
        "score_sheet": [{"dealer": 1, "scores": scores, "totals": scores}],
        "totals": scores,
        "standings": [[0], [1]],
        "over": True,
        "winners": [0],
        "resigned": 1,
    }


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_shares_nothing_that_can_change(duplicate):
    match = kozyr.Match(kozyr.DurakRules(), seed=1, names=["A", "B"])
    match.game.tags["round"] = match.tags["event"] = "first"
    match.concede(0)
    match.next_game()
    match.notes, record = ["kept"], kozyr.dumps(match)
    twin = duplicate(match)
    assert (kozyr.dumps(twin), twin.notes, twin.update(0)) == (record, ["kept"], match.update(0))
    assert (twin.notes is match.notes) == (duplicate is copy.copy)
    twin.rename(0, "C")
    twin.tags["event"] = twin.game.tags["round"] = "second"
    twin.game.push(twin.game.legal_moves()[0])
    twin.concede(1)
    twin.next_game()
    assert kozyr.dumps(match) == record
