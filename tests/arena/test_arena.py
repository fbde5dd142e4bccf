"""The arena: its figures and its failures."""

import io
from statistics import fmean, stdev

import pytest

import kozyr
from kozyr import ArenaError, DurakRules, arena
from kozyr.bots import GreedyBot, IsmctsBot, RandomBot
from support import pickled

RULES = kozyr.PistiRules(players=3)
BOTS = [IsmctsBot(seed=1, iterations=10), GreedyBot(), RandomBot(seed=2)]


@pytest.fixture(scope="module")
def alone():
    return arena(RULES, BOTS, 30, seed=5, records=True)


def test_the_figures_follow_from_the_records(alone):
    games = [kozyr.loads(record) for record in alone.records]
    assert (alone.deals, alone.games, len(games)) == (30, 90, 90)
    deals = [games[first : first + 3] for first in range(0, 90, 3)]
    assert len({tuple(game.deck) for game in games}) == 30
    for score in alone.scores:
        seats = [[game.names.index(score.name) for game in deal] for deal in deals]
        assert all(sorted(rotation) == [0, 1, 2] for rotation in seats)
        own = [game.returns()[game.names.index(score.name)] for game in games]
        by_deal = [fmean(own[first : first + 3]) for first in range(0, 90, 3)]
        margin = 2.0452 * stdev(by_deal) / 30**0.5
        assert score.mean_return == pytest.approx(fmean(own))
        low, high = score.return_interval
        assert low < score.mean_return < high
        assert 1 < (high - low) / (2 * margin) < 1.6
        wins = [value == max(game.returns()) > 0 for value, game in zip(own, games, strict=True)]
        assert score.win_interval[0] < score.win_rate == fmean(wins) < score.win_interval[1]
    assert "GreedyBot" in str(alone)


def test_a_bot_against_itself_breaks_even_and_plays_for_its_whole_team():
    result = arena(DurakRules(players=4, teams=True), [GreedyBot(), GreedyBot()], 20, seed=1)
    assert (result.games, result.mean_returns) == (40, [0, 0])


def raises_with_an_ace(view):
    if view.ply < 2 and "As" in view.hand:
        raise RuntimeError("an ace!")
    return view.default_move()


def cheats_with_an_ace(view):
    return "take" if view.ply == 0 and "As" in view.hand else view.default_move()


@pytest.mark.parametrize(
    ("bot", "error"), [(raises_with_an_ace, "an ace!"), (cheats_with_an_ace, "IllegalMoveError")]
)
def test_a_failure_can_be_reproduced_and_the_rest_is_kept(bot, error):
    with pytest.raises(ArenaError, match=f"{bot.__name__} in seat .* {error}") as raised:
        arena(DurakRules(), [GreedyBot(), bot], 40, seed=1)
    failures, result = raised.value.failures, raised.value.result
    assert 0 < len(failures) == 40 - result.deals < 40
    for failure in failures:
        game = kozyr.loads(failure.record)
        assert (game.deck, game.turn, failure.bot) == (
            DurakRules().deal(failure.seed).deck,
            failure.seat,
            1,
        )
        assert "As" in game.hand(failure.seat)
    assert pickled(raised.value).failures == failures


def test_ctrl_c_keeps_the_finished_deals():
    openings = []

    def interrupted_in_the_eighth_deal(view):
        openings.extend([view] if view.ply == 0 else [])
        if len(openings) == 8:
            raise KeyboardInterrupt
        return view.default_move()

    bots = [interrupted_in_the_eighth_deal, GreedyBot()]
    with pytest.raises(KeyboardInterrupt) as raised:
        arena(DurakRules(), bots, 10**9, seed=1, records=True)
    openings.clear()
    assert raised.value.result == arena(DurakRules(), bots, 7, seed=1, records=True)
    assert raised.value.failures == []


def test_progress_shows_only_on_a_terminal(monkeypatch):
    for terminal in True, False:
        screen = io.StringIO()
        monkeypatch.setattr(screen, "isatty", lambda terminal=terminal: terminal)
        monkeypatch.setattr("sys.stderr", screen)
        arena(DurakRules(), [GreedyBot(), GreedyBot()], 4)
        assert ("2/4 deals" in screen.getvalue()) == terminal


def test_bad_arguments():
    with pytest.raises(kozyr.KozyrError, match="needs 3 bots"):
        arena(RULES, BOTS[:2], 1)
    with pytest.raises(kozyr.KozyrError, match="deals"):
        arena(RULES, BOTS, 0)
    with pytest.raises(TypeError, match="callable"):
        arena(DurakRules(), [GreedyBot, GreedyBot], 1)
