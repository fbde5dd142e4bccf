"""Searches from a view, and the bots."""

import math
import random
from collections import Counter

import pytest

import kozyr
from kozyr import DostKazigi, Durak, Pisti, arena, ismcts, pimc
from kozyr.bots import ExpertBot, GreedyBot, IsmctsBot, PimcBot, RandomBot
from support import GAMES, pickled, played, positions

BOTS = [
    RandomBot(seed=1),
    GreedyBot(seed=1),
    IsmctsBot(seed=1, iterations=30),
    IsmctsBot(seed=1, iterations=30, threads=2, rollouts="tuned"),
    PimcBot(seed=1, iterations=2, solve_cards=6),
    ExpertBot(seed=1, iterations=40),
]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("bot", BOTS, ids=repr)
def test_a_seeded_move_is_legal_and_depends_on_the_view_alone(name, bot):
    rng, twin = random.Random(1), pickled(bot)
    for game in positions(name, 25):
        for seat in game.awaited:
            if game.legal_moves(seat) and rng.random() < 0.3:
                move = bot(game.view(seat))
                assert game.is_legal(move, seat)
                shuffled = game.view(seat).sample(rng.getrandbits(64))
                assert twin(shuffled.view(seat)) is move


@pytest.mark.parametrize("bot", BOTS, ids=repr)
def test_a_bot_needs_a_view_with_a_move(bot):
    game = Pisti(seed=1)
    for seat in 1, None:
        with pytest.raises(kozyr.KozyrError, match="no move"):
            bot(game.view(seat))
    with pytest.raises(TypeError, match="a view"):
        bot(game)


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (Durak.from_position(["6h 9c 9d", "Ac"], "h"), "9c"),
        (Durak.from_position(["6h 9h", "Ac"], "h"), "6h"),
        (played(Durak.from_position(["7c 6s", "6h 8c Ac"], "h"), "7c"), "beat:8c"),
        (played(Durak.from_position(["7c 7h", "8c 9c"], "h"), "7c beat:8c"), "7h"),
        (played(Durak.from_position(["7c 7h", "8c 9c"], "h"), "7c take"), "pass"),
        (played(Durak.from_position(["7c 7h", "8c 9c"], "h", stock="6h"), "7c beat:8c"), "pass"),
        (Pisti.from_position(["Jc 7d 3c", "2d 4d 5d"], pile="7c"), "7d"),
        (Pisti.from_position(["Jc 8d 3c", "2d 4d 5d"], pile="7c"), "Jc"),
        (Pisti.from_position(["Jc 2c 9d", "2d 4d 5d"]), "9d"),
        (
            DostKazigi.from_position(
                ["7d Ac", "2d 3d", "2h 3h"], table="Ad", piles=["7c", "4c", ""]
            ),
            "7d:0-2",
        ),
        (
            DostKazigi.from_position(
                ["7d Ac", "2d 3d", "2h 3h"], table="Ad 7c 7h", piles=["", "", "4c"]
            ),
            "Ac:table-1",
        ),
        (DostKazigi.from_position(["7d Ac", "2d 3d"]), "7d"),
    ],
)
def test_the_greedy_bot_plays_as_documented(game, move):
    assert str(GreedyBot()(game.view(game.turn))) == move


def test_the_random_bot_is_uniform():
    view = Pisti(seed=1).view(0)
    moves = [RandomBot(seed=seed)(view) for seed in range(4000)]
    assert all(880 < moves.count(move) < 1120 for move in view.legal_moves())


@pytest.mark.parametrize("search", [ismcts, pimc])
def test_a_search_takes_a_pisti_and_reports_every_move(search):
    view = Pisti.from_position(["7d 3c", "4d 5d"], pile="7c").view(0)
    result = search(view, iterations=400, seed=1)
    assert (str(result.best_move), result.iterations) == ("7d", 400)
    assert list(result.moves) == view.legal_moves()
    assert sum(stats.visits for stats in result.moves.values()) == 400 * (1 + (search is pimc))


def test_a_move_that_was_never_tried_has_no_mean():
    view = Pisti(seed=1).view(0)
    result = ismcts(view, iterations=2, seed=1)
    assert sorted(stats.visits for stats in result.moves.values()) == [0, 0, 1, 1]
    assert all(math.isnan(s.mean_return) == (not s.visits) for s in result.moves.values())
    assert result.moves[result.best_move].visits == 1


@pytest.mark.parametrize("bot", BOTS[1:], ids=repr)
def test_a_bot_lies_and_challenges_but_not_always(bot):
    made, rules = Counter(), kozyr.PistiRules(players=2, bluff=True)
    for game in map(rules.deal, range(60)):
        while not game.is_over():
            move = bot(game.view(game.turn))
            is_lie = move.kind == "bluff" and move.card.rank != game.top_card.rank
            made["lie" if is_lie else move.kind] += 1
            game.push(move)
    assert made["bluff"] > made["lie"] > 3
    assert min(made["believe"], made["challenge"]) > 15


@pytest.mark.parametrize("answer", ["believe", "challenge"])
def test_no_fixed_answer_beats_the_bluffs(answer):
    def stubborn(view):
        return GreedyBot()(view) if view.bluffer is None else view.rules.move(answer)

    rules = kozyr.PistiRules(players=2, bluff=True)
    assert arena(rules, [stubborn, GreedyBot()], 1000, seed=1).scores[0].return_interval[0] < 0


@pytest.mark.parametrize(
    ("hands", "better"),
    [
        ("7d 3c / 4d 5d", "believe"),
        ("7d 3c / 7h 7s", "believe"),
        ("4d 2c 3c / 7d 7h 7s", "challenge"),
    ],
)
def test_the_coach_answers_a_bluff_as_the_bots_do(hands, better):
    game = kozyr.from_text(f"pisti bluff=true players=2; hands {hands}; pile 7c")
    game.push("bluff:3c")
    answers = Counter(str(ExpertBot(seed=seed)(game.view(1))) for seed in range(20))
    assert str(next(iter(kozyr.analyse(game.view(1), seed=1)))) == better
    assert answers[better] > 10


@pytest.mark.parametrize("mover", range(4))
def test_no_bot_picks_on_a_seat_for_its_number(mover):
    hands = " / ".join("Kd" if seat == mover else "-" for seat in range(4))
    line = f"dost-kazigi; hands {hands}; table Kh Ks; turn {mover}; dealer {mover}"
    view = kozyr.from_text(line).view(mover)
    for bot in GreedyBot(), PimcBot(seed=1):
        assert bot(view).destination == (mover + 1) % 4
    for level in 4, 5:
        staked = Counter(ExpertBot(level=level, seed=seed)(view).destination for seed in range(60))
        assert min(staked[seat] for seat in range(4) if seat != mover) > 9


def test_pimc_with_nothing_hidden_gives_the_solvers_values():
    game = Durak.from_position(["9d 9s Jd Qh", "9c 9h Ts"], "h")
    stats = pimc(game.view(0), iterations=3, seed=1).moves
    values = kozyr.solve(game, all_moves=True).move_values
    assert {move: entry.mean_return for move, entry in stats.items()} == values


def test_ismcts_finds_the_only_win_of_a_small_ending():
    view = Durak.from_position(["9s Jc Qh", "9d 9h Qd"], "h").view(0)
    assert str(ismcts(view, iterations=20_000, seed=1).best_move) == "Jc"


def test_threads_change_no_search():
    view = Pisti(seed=2).view(0)
    assert pimc(view, iterations=41, seed=3) == pimc(view, iterations=41, seed=3, threads=3)
    forest = {"iterations": 901, "seed": 3, "trees": 3}
    assert ismcts(view, **forest) == ismcts(view, **forest, threads=2)


def test_a_full_tree_goes_on_searching():
    result = ismcts(DostKazigi(seed=1).view(0), iterations=20_000, seed=1, memory_mb=0.04)
    assert sum(stats.visits for stats in result.moves.values()) == 20_000


@pytest.mark.parametrize("bot", [IsmctsBot, PimcBot, ExpertBot])
def test_a_clock_ends_a_search_however_short(bot):
    game = Durak(seed=1)
    for seconds in 1e-9, 0.01:
        assert game.is_legal(bot(seconds=seconds)(game.view(game.turn)))
    for budget in {"iterations": 0}, {"seconds": -1}:
        with pytest.raises(kozyr.KozyrError, match=next(iter(budget))):
            bot(**budget)


@pytest.mark.parametrize("line", ["durak", "pisti players=2", "dost-kazigi players=3"])
def test_the_bots_rank_as_expected(line):
    rules = kozyr.parse_rules(line)
    for stronger, weaker, deals in (
        (GreedyBot(), RandomBot(seed=1), 300),
        (IsmctsBot(seed=1, iterations=150), RandomBot(seed=1), 60),
        (ExpertBot(seed=1, iterations=200), GreedyBot(), 120),
    ):
        result = arena(rules, [stronger] + [weaker] * (rules.players - 1), deals, seed=1)
        assert result.scores[0].return_interval[0] > 0


def test_pimc_counts_the_table_before_it_solves():
    """A take would bring its cards back, so the solver must not yet see this win."""
    game = kozyr.from_text("durak; hands Th Jd Kc / Jc Jh Qc Kh; trump s; table Ts/Td Tc")
    view, win = game.view(1), game.parse_move("beat:Qc")
    means = [
        pimc(view, iterations=20, seed=1, solve_cards=n).moves[win].mean_return for n in (9, 10)
    ]
    assert means[0] < 0 < means[1] == 1
