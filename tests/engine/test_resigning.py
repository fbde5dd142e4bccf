"""A resigned table is closed everywhere."""

import copy
import pickle

import pytest

import kozyr
from kozyr import KozyrError, bots
from support import GAMES, finish


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def resigned(name):
    match = kozyr.Match(getattr(kozyr, f"{name}Rules")(players=2), seed=1, names=["Ada", "Can"])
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
        *((getattr(bots, bot)(), view) for bot in bots.__all__),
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
