"""Resigning, conceding and finishing close a table everywhere."""

import copy

import pytest

import kozyr
from kozyr import KozyrError, bots
from support import GAMES, RULES, finish, pickled


def resigned(name):
    match = kozyr.Match(RULES[name](players=2), seed=1, names=["Ada", "Can"])
    match.game.push(match.game.default_move())
    told = len(match.game.events(0))
    match.resign(0)
    return match, told


@pytest.mark.parametrize("name", GAMES)
def test_the_game_its_views_and_their_stored_forms(name):
    match, told = resigned(name)
    original = match.game
    stored = [pickled(original), copy.deepcopy(original), kozyr.loads(kozyr.dumps(original))]
    for game in original, pickled(match).game, *stored:
        assert (game.awaited, game.legal_moves(), game.default_move()) == ([], [], None)
        assert (game.turn, game.is_over()) == (original.copy().turn, False)
        assert str(game).endswith("\nAda resigned")
        assert "Ada resigned" in game.to_svg()
        with pytest.raises(KozyrError, match="resigned"):
            game.pop()
        for seat in None, 0, 1:
            event = {"index": told, "ply": 1, "type": "resign", "seat": 0}
            assert game.events(seat, told) == game.events(seat)[told:] == [event]
            assert game.events(seat, told + 1) == []
            assert game.information_key(seat) != game.copy(history=True).information_key(seat)
            seen = game.view(seat)
            for view in seen, pickled(seen), copy.deepcopy(seen), seen.sample().view(seat):
                assert view == seen != game.copy().view(seat)
                facts = view.to_dict()
                assert (facts["awaited"], facts["legal_moves"], facts["resigned"]) == ([], [], 0)
                assert (view.default_move(), str(view).endswith("seat 0 resigned")) == (None, True)


@pytest.mark.parametrize("name", GAMES)
def test_nothing_searches_it_but_a_copy_is_open(name):
    match, _ = resigned(name)
    game, view = match.game, match.game.view(match.game.turn)
    for search, start in [
        *((getattr(bots, bot)(), view) for bot in bots.__all__ if bot != "EngineBot"),
        (bots.EngineBot(["never-run"]), view),
        (kozyr.ismcts, view),
        (kozyr.pimc, view),
        (kozyr.solve, game),
        *((lambda start: kozyr.playouts(start, 1), start) for start in (game, view)),
    ]:
        with pytest.raises(KozyrError, match="seat 0 resigned"):
            search(start)
    assert kozyr.perft(game, 2) == 0
    assert min(kozyr.perft(game.copy(), 2), kozyr.perft(match.games()[-1], 2)) > 0


def test_between_deals_it_follows_the_score():
    match = kozyr.Match(kozyr.DurakRules(), seed=1)
    finish(match.game)
    match.resign(1)
    assert [event["type"] for event in match.game.events(0)[-2:]] == ["score", "resign"]
    assert str(match.game).endswith("fool; seat 1 resigned")
    assert (match.totals(), len(match.score_sheet())) == (match.game.scores(), 1)


def stored(match):
    return match, pickled(match), kozyr.loads(kozyr.dumps(match))


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ("", [0, 1]),
        ("players=3 next_leader=after_fool", [0, 1, 0]),
        ("players=4 teams=true", [0, 1] * 2),
    ],
)
def test_whoever_concedes_is_the_fool_and_the_match_goes_on(options, scores):
    original = kozyr.Match(kozyr.parse_rules(f"durak games=2 {options}"), seed=1)
    original.game.push(original.game.default_move())
    hands = original.game.hand_sizes
    original.concede(1)
    for match in stored(original):
        game = match.game
        assert (game.is_over(), game.turn, game.fool, game.awaited) == (True, None, 1, [])
        assert (game.scores(), match.totals(), match.is_over()) == (scores, scores, False)
        assert game.places() == [[s for s, x in enumerate(scores) if x == lost] for lost in (0, 1)]
        assert (sum(game.returns()), game.returns()[1], game.hand_sizes) == (0, -1, hands)
        assert "seat 1 conceded" in str(game)
        for seat in None, 0, 1:
            events, view = game.events(seat), game.view(seat)
            assert [event["type"] for event in events[-2:]] == ["concede", "score"]
            assert view.unseen == game.copy().view(seat).unseen
            assert (view.scores(), view.to_dict()["conceded"]) == (scores, 1)
            for tracker in game.tracker(seat), kozyr.Tracker.from_events(events, seat):
                assert tracker.view == pickled(tracker).view == view
                assert tracker.sample(1, history=True).events(seat) == events
        with pytest.raises(KozyrError, match="the deal is over"):
            match.concede(0)
        with pytest.raises(KozyrError, match="conceded"):
            game.pop()
        assert match.next_game().dealer == 1
        match.concede(0)
        assert match.is_over()
        assert [pickled(deal).fool for deal in pickled(match).games()] == [1, 0]


def test_who_cannot_concede():
    durak = kozyr.Match(kozyr.DurakRules(players=4), seed=1)
    while not durak.game.out:
        durak.game.push(durak.game.legal_moves()[0])
    others = (kozyr.Match(rules) for rules in (kozyr.PistiRules(), kozyr.DostKazigiRules()))
    for match in durak, *others:
        record = kozyr.dumps(match)
        with pytest.raises(KozyrError, match="cannot concede"):
            match.concede(durak.game.out[0])
        assert kozyr.dumps(match) == record


@pytest.mark.parametrize("between_deals", [False, True])
def test_finishing_ranks_by_the_finished_deals(between_deals):
    original = kozyr.Match(kozyr.DurakRules(players=3), seed=1)
    original.concede(2)
    if not between_deals:
        game = original.next_game()
        game.push(game.default_move())
    original.finish()
    for match in stored(original):
        assert (match.is_over(), match.resigned, match.standings()) == (True, None, [[0, 1], [2]])
        assert (match.winners(), match.game.awaited) == ([0, 1], [])
        assert "the match was finished" in str(pickled(match.game))
        events = match.game.events(0)
        assert events[-1]["type"] == "finish"
        assert kozyr.Tracker.from_events(events, 0).view == match.game.view(0)
        for call, seat in (match.finish, ()), (match.next_game, ()), (match.resign, [0]):
            with pytest.raises(KozyrError, match="the match is over"):
                call(*seat)


def test_renaming():
    original = kozyr.Match(kozyr.DurakRules(), seed=1)
    finish(original.game)
    original.next_game()
    cursor = original.update(0)["cursor"]
    original.rename(1, ' "Çağrı" #1\n')
    for seat, name, error in (2, "Ada", KozyrError), (0, "a" * 201, KozyrError), (0, 1, TypeError):
        with pytest.raises(error):
            original.rename(seat, name)
    for match in stored(original):
        assert {match.names, *(game.names for game in match.games())} == {("", ' "Çağrı" #1\n')}
        assert match.update(0)["cursor"] == cursor
        assert kozyr.dumps(match).startswith("kozyr match 1\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("conceded: 2", "seat 2 is not at this table"),
        ("conceded: 0\nresult: 0 1", "the moves give 1 0"),
        ("finished: soon", "neither true nor false"),
        ("resigned: 0\nfinished: true", "is over"),
    ],
)
def test_an_ending_that_cannot_be_is_refused_in_a_record(line, cause):
    match = kozyr.Match(kozyr.DurakRules(), seed=1)
    for record in map(kozyr.dumps, (match, match.game)):
        with pytest.raises(KozyrError, match=rf"line \d+: .*{cause}"):
            kozyr.loads(record.partition("result:")[0] + line)
