"""`kozyr bench`: the speed of random play, and a signature of behaviour."""

from __future__ import annotations

import argparse
from time import perf_counter
from typing import Any

from kozyr import _native
from kozyr._base.arguments import number_in
from kozyr._cli.start_argument import add_json_argument, report
from kozyr._engine.cpu import build_info
from kozyr._engine.registry import games
from kozyr._engine.rules_text import parse_rules
from kozyr._search.counting import MAX_PLAYOUTS, perft_breakdown, playouts


def signature() -> str:
    """A digest of seeded deals, rulings, keys, scores and playouts, alike on every build."""
    words = []
    lines = (f"{name} {line}" for name, rules in games().items() for line in rules._signed)
    for seed, line in enumerate(lines):
        game = parse_rules(line).deal(seed)
        for start in game.rules, game.view(0):
            result = playouts(start, 2000, seed=seed)
            words += [result.moves, *(round(mean * 120_000) for mean in result.mean_returns)]
        while moves := game.legal_moves():
            words.append(perft_breakdown(game, 3).checksum)
            game.push(moves[game.key() % len(moves)])
    return f"{_native.digest(word % 2**64 for word in words):016x}"


def _speed(name: str, games: int, threads: int) -> dict[str, float]:
    seconds = []
    for _ in range(3):
        start = perf_counter()
        result = playouts(parse_rules(name), games, seed=0, threads=threads)
        seconds.append(perf_counter() - start)
    return {
        "games_per_second": games / min(seconds),
        "moves_per_second": result.moves / min(seconds),
        "moves_per_game": result.moves / games,
    }


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser("bench", help="time random games")
    parser.add_argument("--games", type=int, default=300_000, help="in each of three runs")
    parser.add_argument("--threads", type=int, default=1)
    add_json_argument(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    count = number_in(args.games, "--games", 1, MAX_PLAYOUTS)
    speeds = {name: _speed(name, count, args.threads) for name in games()}
    data = {**build_info(), "threads": args.threads, "games": speeds, "signature": signature()}
    build = f"{data['cpu']} build" + " with lanes" * data["lanes"]
    lines = [
        f"kozyr {data['version']}, {build}, threads: {args.threads}",
        f"{'game':12} {'games/s':>12} {'moves/s':>14} {'moves/game':>11}",
        *("{:12} {:12,.0f} {:14,.0f} {:11.1f}".format(n, *s.values()) for n, s in speeds.items()),
        f"signature {data['signature']}",
    ]
    return report(args, data, lines)
