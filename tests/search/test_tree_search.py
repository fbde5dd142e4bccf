"""TreeSearch with evaluators written in Python."""

import itertools
import pickle
import random
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import kozyr
from kozyr import KozyrError, TreeSearch
from support import GAMES, finish, holding, positions

np = pytest.importorskip("numpy")

DURAK = kozyr.DurakRules()


def blank(rules):
    def evaluator(observations, masks):
        return np.ones(masks.shape, np.float32), np.zeros((len(masks), rules.players), np.float32)

    return evaluator


def arbitrary(rules):
    """Answers that depend on every feature. Whole numbers keep the sums exact."""
    rng, size = np.random.default_rng(0), kozyr.feature_layout(rules).size
    weights = rng.integers(1, 1000, (2, size)).astype(float)

    def evaluator(observations, masks):
        first, second = (weights * np.asarray(observations)[:, None]).sum(axis=2).T[:, :, None]
        priors = (first + np.arange(rules.num_actions)) % 7
        return priors, (second + np.arange(rules.players)) % 5 - 2

    return evaluator


def report(search, rules):
    visits, values = np.empty((len(search), rules.num_actions)), np.empty(len(search))
    search.report(visits=visits, values=values)
    return visits, values


def searched(roots, rules, simulations=60, evaluator=None, **settings):
    search = TreeSearch(roots, simulations, **{"seed": 1, "leaves": 8} | settings)
    search.run(evaluator or arbitrary(rules))
    return search


def opening(rules=DURAK):
    game = rules.deal(1)
    return game.view(game.turn)


def endings(rules, cards):
    for seed in itertools.count():
        game, rng = rules.deal(seed), random.Random(seed)
        while not game.is_over() and (game.stock_size or sum(game.hand_sizes) > cards):
            game.push(rng.choice(game.legal_moves()))
        if len(game.legal_moves()) > 1:
            yield game


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("durak", 6),
        ("durak transfer=true", 6),
        ("durak players=4 teams=true", 6),
        ("pisti players=2", 6),
        ("pisti", 6),
        ("pisti players=2 bluff=true", 6),
        ("dost-kazigi teams=true", 4),
    ],
)
def test_open_endgames_converge_to_the_solver(line, cards):
    rules = kozyr.parse_rules(line)
    solved = ((game, kozyr.solve(game, all_moves=True)) for game in endings(rules, cards))
    cases = list(itertools.islice((c for c in solved if len({*c[1].move_values.values()}) > 1), 8))
    games = [game for game, _ in cases]
    search, errors = searched(games, rules, 20_000, blank(rules), open_cards=True), []
    for root, (_, solution) in enumerate(cases):
        result = search.result(root)
        assert solution.move_values[result.best_move] == solution.value
        error = result.moves[result.best_move].mean_return - solution.value
        errors.append(abs(error) / max(abs(solution.value), 1))
    assert np.median(errors) < 0.05


@pytest.mark.parametrize("name", GAMES)
def test_no_result_depends_on_the_real_deal(name):
    games = [game.copy() for game in positions(name, 15) if game.ply % 9 == 4]
    games = [game for game in games if not game.is_over()][::2]
    assert len(games) > 20
    for game in games:
        view = game.view(game.turn)
        twin = view.sample(3)
        roots = view, game, twin, holding(game), holding(twin)
        first, *others = (repr(searched(root, game.rules, 30).result()) for root in roots)
        assert others == [first] * 4


@pytest.mark.parametrize("name", GAMES)
def test_a_root_leaf_shows_its_seats_view(name):
    for game in itertools.islice(positions(name, 10), 0, None, 7):
        rules = game.rules
        for seat in (seat for seat in game.awaited if len(game.legal_moves(seat)) > 1):
            seen = np.empty((1, kozyr.feature_layout(rules).size), np.float32)
            masks, turns = np.empty((1, rules.num_actions), bool), np.empty(1, int)
            hands = np.empty((1, rules.players), np.uint64)
            search = TreeSearch(game.view(seat), leaves=1)
            assert search.select(observations=seen, masks=masks, turns=turns, hands=hands) == 1
            assert seen[0].tolist() == list(game.view(seat).encode())
            assert masks[0].nonzero()[0].tolist() == game.legal_moves(seat)
            assert (turns[0], hands[0, 0]) == (seat, game.hand(seat).mask)
            sizes = [int(hand).bit_count() for hand in hands[0]]
            assert sizes == np.roll(game.hand_sizes, -seat).tolist()


def test_no_answer_to_a_bluff_depends_on_its_card():
    """With open cards the rival believes the truth and challenges the lie. It cannot do both."""
    rules = kozyr.PistiRules(players=2, bluff=True)
    game = kozyr.Pisti.from_position(["7d 3c", "4d 5d"], pile="7c", rules=rules)

    def means(root, **settings):
        found = searched(root, rules, 5000, blank(rules), exploration=50, **settings).result()
        return [found.moves[game.parse_move(move)].mean_return for move in ("bluff:7d", "bluff:3c")]

    hidden, shown = means(game.view(0)), means(game, open_cards=True)
    assert sum(hidden) > sum(shown) + 2


@pytest.mark.parametrize(
    "line",
    [
        *(f"durak players={players}" for players in (3, 4, 5, 6)),
        "durak players=6 teams=true free_order=true",
        "pisti players=3",
        "pisti",
        "dost-kazigi",
    ],
)
def test_values_go_round_the_table_from_the_mover(line):
    rules = kozyr.parse_rules(line)
    games = [rules.deal(seed) for seed in range(12)]
    for ply, game in enumerate(games):
        while game.ply < ply:
            game.push(game.legal_moves()[0])
    search, turns, movers = TreeSearch(games, 40, leaves=16, seed=1), np.empty(16, int), set()
    while count := search.select(turns=turns):
        seats = (turns[:count, None] + np.arange(rules.players)) % rules.players
        search.back_up(np.ones((count, rules.num_actions)), 10.0 + seats)
        movers |= set(turns[:count])
    assert len(movers) == rules.players
    assert report(search, rules)[1].tolist() == [10 + game.turn for game in games]


def test_a_seat_that_may_interject_is_searched_for_itself():
    rules = kozyr.DurakRules(players=3, free_order=True)
    game = kozyr.Durak.from_position(["7s 9c", "8s 8d Ah", "7d 7c Kc"], "h", rules=rules)
    game.push("7s")
    assert game.turn != 2
    result = searched(game.view(2), rules).result()
    assert (list(result.moves), result.iterations) == (game.legal_moves(2), 60)


def test_priors_steer_the_visits():
    view = opening()
    for move in view.legal_moves():

        def evaluator(observations, masks, move=move):
            priors, values = blank(DURAK)(observations, masks)
            priors[~np.asarray(masks)] = np.nan
            priors[:, move] *= 1000
            return priors, values

        assert searched(view, DURAK, 100, evaluator).result().moves[move].visits > 90


def test_noise_differs_by_root_and_is_fair_to_every_move():
    view = opening()
    plain, noisy = (
        report(searched([view] * 400, DURAK, 40, blank(DURAK), noise=noise), DURAK)[0]
        for noise in (0, 1)
    )
    assert len(np.unique(plain, axis=0)) == 1
    assert len(np.unique(noisy, axis=0)) > 350
    moves = list(map(int, view.legal_moves()))
    assert noisy.mean(axis=0)[moves] == pytest.approx(40 / len(moves), rel=0.25)


def test_a_seed_decides_all():
    first, again, other = (
        searched(opening(), DURAK, 300, seed=seed, noise=0.25).result() for seed in (1, 1, 2)
    )
    assert repr(first) == repr(again) != repr(other)


def test_trackers_and_samplers_are_searched_on_their_own_samples():
    game = DURAK.deal(1)
    seat, hands = game.turn, np.empty((200, 2), np.uint64)
    card = next(iter(game.view(seat).unseen))
    sampler = kozyr.Sampler(game.tracker(seat), holds={1 - seat: [card]})
    for root, always in (sampler, True), (game.tracker(seat), False):
        assert TreeSearch([root] * 200, leaves=200, seed=1).select(hands=hands) == 200
        assert all(int(hand) >> card & 1 for hand in hands[:, 1]) == always


def test_roots_without_a_move_are_passed_over():
    over, game = DURAK.deal(2), DURAK.deal(1)
    finish(over)
    for roots in [over, game.view(1 - game.turn), game.view(None), game], holding(over, game):
        search = searched(roots, DURAK)
        visits, values = report(search, DURAK)
        assert visits.sum(axis=1).tolist() == [0] * (len(roots) - 1) + [60]
        assert np.isnan(values[:-1]).all()
        with pytest.raises(KozyrError, match="root 0 has no move"):
            search.result()
    assert TreeSearch(over, open_cards=True).select() == 0


@pytest.mark.parametrize("line", ["durak", "pisti bluff=true", "dost-kazigi"])
def test_a_full_pool_starves_no_root(line):
    rules = kozyr.parse_rules(line)
    batch = kozyr.Batch(rules, 300, seed=1)
    masks = np.empty((300, rules.num_actions), bool)
    batch.observe(masks=masks)
    for _ in range(9):
        batch.step(masks.argmax(axis=1), masks=masks)
    visits, _ = report(searched(batch, rules, 20, blank(rules), memory_mb=0.001, leaves=1), rules)
    assert visits.sum(axis=1).tolist() == [20] * 300
    assert not visits[~masks].any()


def test_the_mean_stays_exact_over_many_simulations():
    search = TreeSearch(opening(), 100_000, seed=1, memory_mb=0.001)
    priors = np.ones((256, DURAK.num_actions))
    while search.select():
        search.back_up(priors, np.full((256, 2), 1000.1))
    assert report(search, DURAK)[1][0] == pytest.approx(1000.1, abs=1e-6)


def with_all_rows(answer):
    return np.vstack([answer, np.full((8 - len(answer), answer.shape[1]), np.nan)])


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        list,
        np.ravel,
        np.asfortranarray,
        with_all_rows,
        lambda answer: answer.astype(np.float32),
        lambda answer: np.hstack([answer, answer])[:, : answer.shape[1]],
        lambda answer: answer[::-1].copy()[::-1],
        lambda answer: np.frombuffer(answer.tobytes()),
    ],
)
def test_answers_in_any_usual_form(form):
    plain = arbitrary(DURAK)
    search = searched(opening(), DURAK, 60, lambda *leaves: [form(a) for a in plain(*leaves)])
    assert repr(search.result()) == repr(searched(opening(), DURAK).result())


def fail(priors, values):
    raise ZeroDivisionError("mine")


@pytest.mark.parametrize(
    ("spoil", "error", "says"),
    [
        (lambda p, v: (p * np.nan, v), KozyrError, "prior of leaf 0 is NaN"),
        (lambda p, v: (-p, v), KozyrError, "negative"),
        (lambda p, v: (p, v + np.nan), KozyrError, "value of leaf 0 is NaN"),
        (lambda p, v: (p, v - np.inf), KozyrError, "value of leaf 0"),
        (lambda p, v: (p, v[:, 0]), KozyrError, r"values must have the shape \(8, 2\), not \(8,\)"),
        (lambda p, v: (p, v.T), KozyrError, "values must have the shape"),
        (lambda p, v: (p[1:], v), KozyrError, "priors must have the shape"),
        (lambda p, v: (p, v[1:].tolist()), KozyrError, r"values must have .* not \(7, 2\)"),
        (lambda p, v: (p, v[:, 0].tolist()), KozyrError, "a row of 2 numbers"),
        (lambda p, v: (p, [["a", "b"]] * 8), KozyrError, "a row of 2 numbers"),
        (lambda p, v: (p, []), KozyrError, "a row of 2 numbers"),
        (lambda p, v: (p.astype(int), v), TypeError, "float32 or float64"),
        (lambda p, v: (None, v), TypeError, "priors must be an array"),
        (lambda p, v: (p, 0.0), TypeError, "values must be an array"),
        (lambda p, v: p, TypeError, "two arrays"),
        (fail, ZeroDivisionError, "mine"),
    ],
)
def test_a_bad_answer_is_named_and_leaves_the_search_usable(spoil, error, says):
    search, calls = TreeSearch(opening(), 100, leaves=8, seed=1), itertools.count()

    def evaluator(*leaves):
        answer = blank(DURAK)(*leaves)
        return spoil(*answer) if next(calls) == 3 else answer

    with pytest.raises(error, match=says):
        search.run(evaluator)
    assert search.result().iterations == 16
    search.run(evaluator)
    assert search.result().iterations == 100


def test_leaves_are_backed_up_once():
    search = TreeSearch(opening(), leaves=1)
    priors, values = np.ones((1, DURAK.num_actions)), np.zeros((1, 2))
    for _ in range(2):
        with pytest.raises(KozyrError, match="select some first"):
            search.back_up(priors, values)
        assert search.select() == 1
        with pytest.raises(KozyrError, match="NaN"):
            search.back_up(priors, values + np.nan)
        search.back_up(priors, values)
    assert search.result().iterations == 1


def test_an_evaluator_cannot_disturb_its_own_search():
    search = TreeSearch(opening(), 20)
    with ThreadPoolExecutor(1) as other:
        for meddle in search.select, lambda: other.submit(search.select).result():
            with pytest.raises(KozyrError, match="middle of another call"):
                search.run(lambda *_, meddle=meddle: meddle())
    search.run(blank(DURAK))
    assert search.result().iterations == 20


def test_searches_in_threads_share_a_sampler():
    sampler = kozyr.Sampler(opening())
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: searched(sampler, DURAK, 500).result(), range(4)))
    assert set(map(repr, results)) == {repr(searched(sampler, DURAK, 500).result())}


def explored_endings():
    """Soon no descent finds a leaf, so the evaluator is not called again."""
    game = kozyr.Durak.from_position(["9s Jc", "9d 9h"], "h")
    return TreeSearch([game] * 64, 2**24, open_cards=True)


def test_the_seconds_hold_when_no_leaves_are_left():
    search = explored_endings()
    search.run(blank(DURAK), seconds=0.1)
    assert search.result().iterations < 2**24


@pytest.mark.skipif(sys.platform in ("win32", "emscripten"), reason="needs a timer's signal")
def test_ctrl_c_stops_it_and_leaves_it_usable():
    search = explored_endings()
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            search.run(blank(DURAK))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    done = search.result().iterations
    search.run(blank(DURAK), seconds=0.3)
    assert done < search.result().iterations < 2**24


@pytest.mark.parametrize(
    ("roots", "settings", "error", "says"),
    [
        ([], {}, KozyrError, "from 1 to"),
        ("durak", {}, TypeError, "a root must be a game"),
        ([opening(), opening(kozyr.PistiRules())], {}, kozyr.RulesError, "root 1 plays 'pisti"),
        (opening(), {"open_cards": True}, KozyrError, "open_cards needs games"),
        (opening(), {"simulations": 0}, KozyrError, "simulations"),
        (opening(), {"leaves": 2**17}, KozyrError, "leaves"),
        (opening(), {"noise": -0.1}, KozyrError, "from 0 to 1"),
        (opening(), {"noise": float("nan")}, KozyrError, "from 0 to 1"),
        (opening(), {"exploration": float("nan")}, KozyrError, "exploration"),
    ],
)
def test_bad_settings_are_refused(roots, settings, error, says):
    with pytest.raises(error, match=says):
        TreeSearch(roots, **settings)


def test_it_is_not_pickled():
    with pytest.raises(TypeError, match="cannot be copied"):
        pickle.dumps(TreeSearch(opening()))
