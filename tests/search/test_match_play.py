"""The bots, the searches, the coach and the arena play for the match."""

import copy

import pytest

import kozyr
from kozyr import KozyrError, Match, analyse, arena, parse_rules, review, tournament
from kozyr.bots import ExpertBot, GreedyBot, IsmctsBot, PimcBot, RandomBot
from support import finish, pickled


def standing(tracker, totals, deals=1):
    tracker.match = {"game_number": deals + 1, "score_sheet": [{"totals": totals}] * deals}
    return tracker


def last_stake():
    """Seat 3 has the last card, and may put 20 points on any other seat."""
    game = kozyr.from_text(
        "dost-kazigi hands=2; hands - / - / - / Jc; turn 3; table Jd; dealer 3; ply 47"
    )
    return game.tracker(3)


@pytest.mark.parametrize("bot", [ExpertBot(level=4), ExpertBot(), IsmctsBot(), PimcBot()])
@pytest.mark.parametrize("leader", [0, 1, 2])
def test_the_last_stake_goes_to_the_leader(bot, leader):
    totals = [90 if seat == leader else 200 for seat in range(3)]
    assert bot(standing(last_stake(), [*totals, 100])).destination == leader


def test_the_coach_and_the_searches_say_what_they_measure():
    assert {each.match_chance for each in analyse(last_stake()).values()} == {None}
    tracker = standing(last_stake(), [200, 90, 200, 100])
    chances = {move: each.match_chance for move, each in analyse(tracker).items()}
    returns = {move: each.mean_return for move, each in kozyr.pimc(tracker).moves.items()}
    for move in tracker.view.legal_moves():
        assert chances[move] == (move.destination == 1)
        assert returns[move] == pytest.approx(1 if move.destination == 1 else -1 / 3, abs=1e-3)


@pytest.mark.parametrize(
    ("line", "ahead"), [("pisti players=2", [90, 50]), ("durak games=5", [0, 2])]
)
def test_a_lead_counts_for_more_the_nearer_the_end_is(line, ahead):
    def chance(totals, rules=line):
        game = parse_rules(rules).deal(3)
        totals = totals[:: -1 if game.turn else 1]
        best, *_ = analyse(standing(game.tracker(game.turn), totals, 2), iterations=50).values()
        return best.match_chance

    longer = line.replace("games=5", "games=21") + " target=500" * line.startswith("pisti")
    assert chance(ahead[::-1]) < chance([1, 1]) < chance(ahead, longer) < chance(ahead) < 1


def test_an_open_series_is_played_deal_by_deal():
    match = Match(kozyr.DurakRules(), seed=1)
    seat = match.game.turn
    assert analyse(match.tracker(seat), seed=1) == analyse(match.game.tracker(seat), seed=1)
    with pytest.raises(KozyrError, match="never ends"):
        arena(match.rules, [GreedyBot()] * 2, 1, matches=True)


def test_copies_pickles_and_samplers_keep_the_match():
    match = Match(parse_rules("dost-kazigi hands=3"), seed=1)
    finish(match.game)
    tracker = match.tracker(match.next_game().turn)
    advice = kozyr.pimc(tracker, seed=1)
    assert advice != kozyr.pimc(match.game.tracker(match.game.turn), seed=1)
    for twin in copy.copy(tracker), pickled(tracker):
        assert (twin.match, kozyr.pimc(twin, seed=1)) == (match.to_dict(), advice)
    assert abs(kozyr.pimc(kozyr.Sampler(tracker)).moves[advice.best_move].mean_return) <= 1


def test_a_review_of_a_match_is_by_the_standing_before_its_deal():
    match = Match(parse_rules("pisti players=2"), seed=1, dealer=1)
    first = analyse(match.tracker(0), iterations=20, seed=1)
    finish(match.game)
    assert review(match, 0, iterations=20, seed=1)[0].analysis == first


@pytest.mark.parametrize(
    "given", [{}, {"game_number": 2, "score_sheet": []}, {"game_number": 0}, [], "match"]
)
def test_a_match_that_makes_no_sense_is_refused(given):
    tracker = last_stake()
    with pytest.raises((KozyrError, TypeError), match=r"match|game_number"):
        tracker.match = given
    assert tracker.match is None


def test_an_arena_of_matches(tmp_path):
    rules, seen = parse_rules("dost-kazigi hands=2 players=3"), set()

    def watcher(tracker):
        seen.add(tracker.match["game_number"])
        return GreedyBot()(tracker)

    watcher.uses_history, watcher.checkpoint_name = True, "watcher"
    bots, file = [watcher, RandomBot(seed=1), RandomBot(seed=2)], tmp_path / "run"
    result = arena(rules, bots, 20, seed=1, matches=True, records=True, checkpoint=file)
    matches = [kozyr.loads(record) for record in result.records]
    won = [match.names.index("watcher") in match.winners() for match in matches]
    assert (result.deals, result.games, seen) == (20, 60, {1, 2})
    assert result.win_rates[0] == sum(won) / 60
    assert len({tuple(match.games()[1].deck) for match in matches[:3]}) == 1
    with pytest.raises(KozyrError, match="setting of matches"):
        arena(rules, bots, 20, seed=1, records=True, checkpoint=file)
    assert (
        tournament(rules, [GreedyBot(), RandomBot(seed=1)], 30, seed=1, matches=True).ratings[0] > 0
    )


def test_the_expert_wins_more_matches_for_seeing_the_totals():
    bot = ExpertBot(level=4, seed=1)
    rivals = [lambda view: bot(view)] * 3
    result = arena(parse_rules("dost-kazigi hands=3"), [bot, *rivals], 200, seed=1, matches=True)
    assert result.scores[0].win_interval[0] > 0.25


@pytest.mark.parametrize("line", ["dost-kazigi", "pisti target=101"])
def test_a_match_of_other_rules_is_refused(line):
    tracker = kozyr.Pisti(seed=1).tracker(0)
    with pytest.raises(kozyr.KozyrError, match="has no deal of 'pisti'"):
        tracker.match = kozyr.Match(kozyr.parse_rules(line)).to_dict()
