"""What the solver, the searches and the bots make of a case."""

from collections.abc import Callable

import kozyr
from kozyr import bots

from .cases import ENDING_NODES, Case, Observations


def solver_values(case: Case) -> Observations:
    for ply in case.solved_plies:
        # A later solver may need more nodes.
        found = kozyr.solve(case.game_at(ply), all_moves=True, max_nodes=1000 * ENDING_NODES)
        yield f"ply {ply}", [found.exact, found.value, sorted(found.move_values.items())]


def solver_lines_and_nodes(case: Case) -> Observations:
    if len(case.rules.sides) == 2:
        solver = kozyr.Solver(table_mb=0.125)  # Small, so that entries are replaced too.
        for game in case.game_at(0), case.middle(), *map(case.game_at, case.solved_plies):
            yield f"ply {game.ply}", solver.solve(game, max_nodes=ENDING_NODES)


def playouts(case: Case) -> Observations:
    middle = case.middle()
    for where, start in ("rules", case.rules), ("game", middle), ("view", middle.view(0)):
        yield f"from the {where}", kozyr.playouts(start, 300, seed=case.seed)


def views_to_move(case: Case) -> list[kozyr.View]:
    plies = 0, len(case.moves) // 2, max(len(case.moves) - 8, 0)
    return [game.view(game.turn) for game in map(case.game_at, plies)]


def searches(case: Case) -> Observations:
    for view in views_to_move(case):
        for rollouts in "random", "greedy", "tuned":
            where, settings = f"ply {view.ply}, {rollouts}", {"seed": 1, "rollouts": rollouts}
            yield f"{where}, ismcts", kozyr.ismcts(view, iterations=150, trees=2, **settings)
            yield f"{where}, pimc", kozyr.pimc(view, iterations=2, solve_cards=6, **settings)


def seeded_bots(seed: int) -> list[Callable[[kozyr.View], kozyr.Move]]:
    return [
        bots.RandomBot(seed=seed),
        bots.GreedyBot(),
        bots.IsmctsBot(seed=seed, iterations=50, rollouts="greedy", exploration=0.5),
        bots.PimcBot(seed=seed, iterations=2, solve_cards=4),
        bots.ExpertBot(seed=seed, iterations=100),
    ]


def bots_moves(case: Case) -> Observations:
    for where, game in case.some_positions():
        if not game.is_over():
            view = game.view(game.turn)
            yield where, {type(bot).__name__: bot(view) for bot in seeded_bots(case.seed)}


def small_arena(case: Case) -> kozyr.ArenaResult:
    players = [bots.GreedyBot(), *[bots.RandomBot(seed=1)] * (len(case.rules.sides) - 1)]
    return kozyr.arena(case.rules, players, 2, seed=case.seed, progress=False)


def arenas(case: Case) -> Observations:
    result = small_arena(case)
    yield "two deals", [result, str(result)]
