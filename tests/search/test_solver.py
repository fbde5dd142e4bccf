"""The exact solver, against known values and against searches too plain to be wrong."""

import csv
import random
import re
import runpy

import pytest

import kozyr
import reference
from kozyr import Durak, DurakRules, Solver, solve
from support import DATA, GAMES, RULES, played, random_options, read_cases

EXAMPLES = DATA.parent.parent / "examples"


def sign(game, other):
    """1 if the same side is on turn in both, else -1."""
    return 1 if (game.turn - other.turn) % 2 == 0 else -1


def retrograde_values(root, most):
    """Side 0's value of each key that can be reached, or None if there are too many.

    Wins are spread back from the end, and whatever is left can be played for ever: a draw.
    """
    nodes, values, waiting = {}, {}, [root]
    while waiting:
        game = waiting.pop()
        if game.key() in nodes or game.key() in values:
            continue
        if game.is_over():
            values[game.key()] = game.returns()[0]
            continue
        children = [played(game.copy(), str(move)) for move in game.legal_moves()]
        nodes[game.key()] = 1 - 2 * (game.turn % 2), [child.key() for child in children]
        waiting += children
        if len(nodes) > most:
            return None
    settled = True
    while settled:
        settled = False
        for key, (mover, children) in reversed(nodes.items()):
            known = [mover * values[child] for child in children if child in values]
            won = isinstance(root, Durak) and 1 in known
            if key not in values and (won or len(known) == len(children)):
                values[key], settled = mover * max(known), True
    return dict.fromkeys(nodes, 0) | values


def check_line(game, solution, values):
    ending = game.copy()
    for move in solution.line:
        ending.push(move)
        assert values[ending.key()] == values[game.key()]
    assert solution.line[0] == solution.best_move
    assert ending.is_over() or solution.value == 0


def check_against(values, game, solver):
    mover = 1 - 2 * (game.turn % 2)
    solution = solver.solve(game, all_moves=True)
    after = {move: played(game.copy(), str(move)).key() for move in game.legal_moves()}
    assert solution.move_values == {move: mover * values[key] for move, key in after.items()}
    assert (solution.value, solution.exact) == (mover * values[game.key()], True)
    check_line(game, solution, values)
    plain = solve(game)
    assert (plain.value, plain.move_values) == (solution.value, None)
    check_line(game, plain, values)


def two_sided_rules(name, rng, wanted):
    while True:
        options = random_options(name, rng) | wanted
        if (
            not reference.forbidden(name, options)
            and len((rules := RULES[name](**options)).sides) == 2
        ):
            return rules.replace(stalemate_bouts=65535) if name == "Durak" else rules


def small_durak(rules, rng):
    """Of few ranks, which include those of the exchange card and of its would-be twin."""
    deck = rules.deal(rng.getrandbits(32)).deck
    ranks = range(min(deck).rank, min(deck).rank + rng.choice([4, 6]))
    deck = [card for card in deck if card.rank in ranks]
    most = min(4 if rules.players == 2 else 2, len(deck) // rules.players)
    hands = [[deck.pop() for _ in range(rng.randint(1, most))] for _ in range(rules.players)]
    stock = deck[: rng.choice([0, 0, 1, 2, 3, 3, 4][2 * rules.trump_exchange :])]
    trump = stock[-1].suit if stock else rng.randrange(4)
    if rules.trumps != "turned":
        trump = None
    elif rules.trump_exchange and stock:
        card = kozyr.Card(4 * ranks[0] + trump)
        if not any(card in cards for cards in [*hands, stock]):
            rng.choice(hands)[0] = card
    attacker = rng.randrange(rules.players)
    return Durak.from_position(hands, trump, stock=stock, attacker=attacker, rules=rules)


def small_position(name, rng, wanted):
    rules = two_sided_rules(name, rng, wanted)
    if name == "Durak":
        game, moves = small_durak(rules, rng), rng.randrange(4)
    else:
        game, moves, left = rules.deal(rng.getrandbits(32)), 0, rng.randint(4, 10)
        while game.stock_size + sum(game.hand_sizes) > left:
            game.push(rng.choice(game.legal_moves()))
    for _ in range(moves):
        game.push(rng.choice(game.legal_moves()))
        if game.is_over():
            game.pop()
    return game


def check_small_positions(name, count, rng, wanted):
    solver, checked = Solver(table_mb=0.02), 0
    while checked < count:
        game = small_position(name, rng, wanted)
        if values := retrograde_values(game, 1500):
            check_against(values, game, solver)
            checked += 1


@pytest.mark.parametrize("name", GAMES)
def test_random_small_positions_under_random_options(name):
    check_small_positions(name, 400 if name == "Durak" else 120, random.Random(name), {})


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("Durak", {"players": 2, "protected_suit": "s"}),
        ("Durak", {"trump_exchange": True}),
        ("Durak", {"trumps": "none"}),
        ("Durak", {"hand_size": 2}),
        ("Pisti", {"bluff": True}),
        ("DostKazigi", {"carry": "run"}),
        ("DostKazigi", {"stack_lays": True}),
        ("DostKazigi", {"deliver": "next", "must_match": "hand"}),
    ],
    ids=str,
)
def test_random_small_positions_under_a_house_rule(name, wanted):
    check_small_positions(name, 40, random.Random(1), wanted)


def test_the_deck_decides_which_card_may_be_exchanged():
    solver, games = Solver(), []
    for size in 24, 36, 24:
        rules = DurakRules(deck_size=size, trump_exchange=True, hand_size=1)
        games.append(Durak.from_position(["Tc", "9h Qd"], "h", stock="Ah", rules=rules))
        check_against(retrograde_values(games[-1], 1500), games[-1], solver)
    assert games[0].key() != games[1].key()


@pytest.mark.parametrize("line", ["perevodnoy", "perevodnoy show_transfer=true draws=false"])
def test_one_solver_stays_right_across_a_graph_full_of_cycles(line):
    rules = kozyr.parse_rules(f"{line} stalemate_bouts=65535")
    root = Durak.from_position(["6s 6d As", "7s 7d Kc"], "s", rules=rules)
    values, rng, solver = retrograde_values(root, 10**5), random.Random(1), Solver()
    for _ in range(60):
        game = root.copy()
        while not game.is_over():
            solver.solve(game, max_nodes=rng.randint(1, 60))
            check_against(values, game, solver)
            game.push(rng.choice(game.legal_moves()))


@pytest.mark.parametrize(
    ("hands", "moves"),
    [
        (["7s 7d Jd Qc", "7c Qs Jc Jh"], "Jd transfer:Jc"),
        (["Jh Ad Ah Kd", "Jd Jc Ac Kc"], "Jh transfer:Jc"),
        (["Td Th Ts 7c", "7d 9d 7h Tc"], "Th take 7c"),
    ],
)
def test_a_draw_that_was_assumed_in_vain_does_not_stay_in_the_table(hands, moves):
    rules = DurakRules(transfer=True, throw_in_after_take=False)
    game, solver = Durak.from_position(hands, "s", rules=rules), Solver()
    solver.solve(game, all_moves=True)
    played(game, moves)
    assert solver.solve(game).value == solve(game).value != 0


def test_the_known_endgames():
    with open(DATA / "durak-endgames.tsv", encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    assert len(cases) == 220
    for case in cases:
        game = Durak.from_position([case["attacker"], case["defender"]], "s")
        solution = solve(game)
        assert (solution.value, solution.exact) == (int(case["value"]), True)
        assert played(game, " ".join(map(str, solution.line))).returns()[0] == solution.value


def test_the_known_move_values():
    for case in read_cases("durak-move-values.jsonl") + read_cases("house-move-values.jsonl"):
        game = Durak.from_position(case["hands"], case["trump"], rules=DurakRules(**case["rules"]))
        values = solve(game, all_moves=True).move_values
        assert {str(move): value for move, value in values.items()} == case["move_values"]


@pytest.mark.parametrize("line", ["pisti players=2", "pisti"])
def test_a_whole_pisti_deal_keeps_its_value_along_the_line(line):
    game, solver = kozyr.parse_rules(line).deal(4), Solver()
    solution, start = solver.solve(game), game.copy()
    for move in solution.line:
        assert solver.solve(game).value * sign(game, start) == solution.value
        game.push(move)
    assert game.returns()[start.turn] == solution.value


def test_a_move_that_ends_in_a_stalemate_is_a_draw():
    game = kozyr.from_text(
        "durak; hands 6c / 7d 8d; trump s; attacker 0; defender 1; table 9h; taking; "
        "known 6c 7d 8d; idle-bouts 99"
    )
    assert (solve(game).value, solve(game).exact) == (0, True)
    assert [*kozyr.analyse(game.view(0)).values()] == [kozyr.Estimate(0, 0, True)]


def counted_value(game, values):
    """Side 0's, by plain minimax. With the idle count, no position can repeat."""
    if (key := (game.key(), game.idle_bouts)) not in values:
        children = (played(game.copy(), str(move)) for move in game.legal_moves())
        found = [counted_value(child, values) for child in children] or [game.returns()[0]]
        values[key] = min(found) if game.turn and game.turn % 2 else max(found)
    return values[key]


def test_one_solver_keeps_to_each_stalemate_limit_and_count():
    rng, solver, limit_mattered = random.Random(1), Solver(), 0
    for _ in range(160):
        start = small_position("Durak", rng, {})
        if not retrograde_values(start, 500):
            continue
        found = set()
        line = re.sub(r" stalemate_bouts=\d+|; idle-bouts \d+", "", start.to_text())
        for limit, idle in (9, 0), (9, 7), (3, 0), (2, 0), (9, 8), (1, 0), (9, 5), (300, 298):
            game = kozyr.from_text(
                line.replace(";", f" stalemate_bouts={limit}; idle-bouts {idle};", 1)
            )
            if limit > 9 and (game.rules.transfer or game.rules.teams):
                continue  # Too long a cycle for `counted_value`.
            values, mover = {}, 1 - 2 * (game.turn % 2)
            solution = solver.solve(game, all_moves=True)
            assert solution.move_values == {
                move: mover * counted_value(played(game.copy(), str(move)), values)
                for move in game.legal_moves()
            }
            assert (solution.value, solution.exact) == (mover * counted_value(game, values), True)
            ending = played(game.copy(), " ".join(map(str, solution.line)))
            assert mover * ending.returns()[0] == solution.value
            found.add(solution.value)
        limit_mattered += len(found) > 1
    assert limit_mattered > 20


@pytest.mark.parametrize("line", ["durak deck_size=52", "dost-kazigi teams=true"])
def test_out_of_budget_it_gives_a_legal_move_and_says_so(line):
    game = kozyr.parse_rules(line).deal(1)
    for budget in {"max_nodes": 1}, {"max_nodes": 5000}, {"max_seconds": 0.01}:
        solution = solve(game, all_moves=True, **budget)
        assert not solution.exact
        assert game.is_legal(solution.best_move)
        assert solution.bounds[0] <= solution.value <= solution.bounds[1]
        assert solution.nodes <= budget.get("max_nodes", 10**9)
    assert solve(game, max_nodes=5000) == solve(game, max_nodes=5000)


def test_the_table_keeps_to_its_size_and_its_knowledge():
    game = Durak.from_position(["7h 8c 8d 9d Th Qc Qs Ks", "6c 6h 8h 9h Td Jc Js As"], "s")
    solver = Solver(table_mb=0.1)
    first, second = solver.solve(game), solver.solve(game)
    assert first.value == second.value == 1
    assert second.nodes < first.nodes / 2
    assert 0 < solver.table_bytes <= 0.1 * 2**20
    solver.clear()
    assert solver.table_bytes == 0


def test_a_table_that_grows_by_steps_keeps_its_entries_and_their_values():
    """Past 4,096 buckets it is split a few at a time, so these solves meet it half done."""
    rules, solver, first_nodes = DurakRules(), Solver(), {}
    while solver.table_bytes < 4 * 2**20:
        deck = rules.deal(len(first_nodes)).deck
        game = Durak.from_position([deck[:8], deck[8:16]], "s")
        fresh = solve(game, all_moves=True)
        assert solver.solve(game, all_moves=True).move_values == fresh.move_values
        first_nodes[game.to_text()] = fresh.nodes
    again = sum(solver.solve(kozyr.from_text(line), all_moves=True).nodes for line in first_nodes)
    assert again < sum(first_nodes.values()) / 10


def larger_positions(line, cards):
    rules = kozyr.parse_rules(line)
    for seed in range(12):
        game = rules.deal(seed)
        if rules.name == "durak":
            deck, size = game.deck, min(cards // rules.players, 6)
            hands = [deck[seat * size :][:size] for seat in range(rules.players)]
            stock = deck[len(deck) - cards + size * rules.players :]
            game = Durak.from_position(hands, game.trump, stock=stock, rules=rules)
        while game.stock_size + sum(game.hand_sizes) > cards:
            game.push(random.Random(game.key()).choice(game.legal_moves()))
        yield game


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("durak deck_size=24", 15),
        ("perevodnoy deck_size=24", 13),
        ("perevodnoy deck_size=24 players=4 teams=true", 12),
        ("pisti", 48),
        ("dost-kazigi players=2", 24),
    ],
)
def test_threads_find_the_same_values_and_leave_a_sound_table(line, cards):
    shared, solver = 0, Solver(table_mb=2)
    for game in larger_positions(line, cards):
        alone = solve(game, all_moves=True, max_nodes=400_000)
        if alone.exact:
            together = solver.solve(game, all_moves=True, threads=2 + shared % 3)
            assert (together.move_values, together.exact) == (alone.move_values, True)
            assert alone.move_values[together.best_move] == together.value == alone.value
            assert solver.solve(game, all_moves=True).move_values == alone.move_values
            shared += alone.nodes > 20_000
    assert shared >= 2


def test_threads_keep_to_the_budget_and_the_table_size():
    game, solver = Durak(DurakRules(deck_size=52), seed=1), Solver(table_mb=1)
    for budget in {"max_nodes": 100}, {"max_nodes": 500_001}, {"max_seconds": 0.05}:
        solution = solver.solve(game, threads=3, **budget)
        assert not solution.exact
        assert game.is_legal(solution.best_move)
        assert 0 < solution.nodes <= budget.get("max_nodes", 10**9)
    assert solver.table_bytes == 2**20


def test_what_cannot_be_solved_is_refused():
    with pytest.raises(kozyr.RulesError, match="two sides"):
        solve(kozyr.DostKazigi(seed=1))
    with pytest.raises(TypeError, match="sample a view"):
        solve(Durak(seed=1).view(0))
    with pytest.raises(kozyr.KozyrError, match="over"):
        solve(played(Durak.from_position(["7c", "8c"], "h"), "7c take"))
    for budget in (
        {"max_nodes": 0},
        {"threads": 0},
        {"max_seconds": 0},
        {"max_seconds": float("nan")},
    ):
        with pytest.raises(kozyr.KozyrError, match=next(iter(budget))):
            solve(Durak(seed=1), **budget)
    for size in 0, -1, 10**6:
        with pytest.raises(kozyr.KozyrError, match="table_mb"):
            Solver(table_mb=size)


def test_the_example_solver_finds_the_known_values(capsys):
    value = runpy.run_path(str(EXAMPLES / "own_solver.py"), run_name="__main__")["value"]
    assert "value +1; kozyr.solve says +1" in capsys.readouterr().out
    for case in read_cases("durak-move-values.jsonl"):
        if not case["rules"]:
            game = Durak.from_position(case["hands"], case["trump"])
            assert value(game) == max(case["move_values"].values())
