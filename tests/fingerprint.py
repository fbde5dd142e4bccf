"""Digests of results that must be alike on every platform. As a script, it prints them as JSON."""

import hashlib
import json
from array import array

import kozyr
from kozyr._cli.commands.bench import signature
from kozyr.bots import ExpertBot

LINES = (
    "pisti",
    "pisti players=2 last_card_pisti=true card_points=J:255,Td:200",
    "durak",
    "durak players=4 teams=true deck_size=52 transfer=true show_transfer=true free_order=true",
    "dost-kazigi players=2",
    "dost-kazigi players=3 came_from=giver",
)
SEEDS = (0, 2**31, 2**32 + 1, 2**63, 2**64 - 1)


def finished(line, seed):
    game = kozyr.parse_rules(line).deal(seed)
    while moves := game.legal_moves():
        game.push(moves[game.key() % len(moves)])
    return game


def backwards(line):
    game = finished(line, SEEDS[-1])
    while game.history:
        game.pop()
        yield game


def seeds(line):
    games = [kozyr.parse_rules(line).deal(seed) for seed in SEEDS]
    return [(game.to_text(), game.view(1).sample(SEEDS[3]).to_text()) for game in games]


def keys(line):
    return [game.key() for game in backwards(line)], finished(line, 1).information_key(0)


def records(line):
    return [kozyr.dumps(finished(line, seed)) for seed in SEEDS[:2]]


def features(line):
    return [game.view(game.turn).encode().tolist() for game in backwards(line) if game.ply % 9 == 0]


def batches(line):
    rules, size = kozyr.parse_rules(line), 3
    batch = kozyr.Batch(rules, size, seed=SEEDS[-1], auto_reset=True, seat=1, rivals="random")
    masks, returns = bytearray(size * rules.num_actions), array("d", [0] * size * rules.players)
    batch.observe(masks=masks)
    steps = []
    for _ in range(40):
        firsts = range(0, len(masks), rules.num_actions)
        actions = array("h", [masks.index(1, first) - first for first in firsts])
        batch.step(actions, masks=masks, returns=returns)
        steps.append((actions.tolist(), returns.tolist()))
    return steps


def solver(line):
    if len(kozyr.parse_rules(line).sides) != 2:
        return None
    # The table is small, so that entries are replaced too.
    solve = kozyr.Solver(table_mb=0.125).solve
    found = [solve(game, max_nodes=20_000) for game in backwards(line) if game.ply % 16 == 15]
    return [(s.value, s.bounds, s.nodes, [int(move) for move in s.line]) for s in found]


def searches(line):
    game = kozyr.parse_rules(line).deal(SEEDS[2])
    view = game.view(game.turn)
    found = [
        kozyr.ismcts(view, iterations=1500, seed=SEEDS[-1]),
        kozyr.ismcts(view, iterations=200, seed=1, trees=2, rollouts="tuned"),
        kozyr.pimc(view, iterations=4, seed=SEEDS[3], solve_cards=8),
    ]
    tallies = [[(stats.visits, stats.mean_return) for stats in r.moves.values()] for r in found]
    return tallies, int(ExpertBot(iterations=100, seed=1)(view))


def digest(results):
    return hashlib.sha256(json.dumps([results(line) for line in LINES]).encode()).hexdigest()[:16]


if __name__ == "__main__":
    parts = seeds, keys, records, features, batches, solver, searches
    print(json.dumps({"signature": signature(), **{part.__name__: digest(part) for part in parts}}))
