"""`kozyr bench`: the speed of perft and of random play, and a signature of behaviour."""

import argparse
from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

from kozyr import _native
from kozyr._base.arguments import number_in
from kozyr._cli.game_argument import add_game_argument, rules_of
from kozyr._cli.start_argument import add_json_argument, report
from kozyr._model.cpu import build_info, lanes_in_use
from kozyr._model.game import Game
from kozyr._model.registry import games
from kozyr._model.rules import Rules
from kozyr._model.rules_text import parse_rules
from kozyr._search.counting import MAX_PERFT_DEPTH, MAX_PLAYOUTS, perft, perft_breakdown, playouts

_Result = TypeVar("_Result")
_LEAVES_A_GAME = 50  # Perft then takes about as long as the playouts.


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


def _best_of_three(work: Callable[[], _Result]) -> tuple[_Result, float]:
    seconds = []
    for _ in range(3):
        start = perf_counter()
        result = work()
        seconds.append(perf_counter() - start)
    return result, max(min(seconds), 1e-9)


def _depth_for(game: Game, leaves: int) -> int:
    """The depth with the most leaves, of those that have about so many between them."""
    counts = [1]
    while sum(counts) <= leaves and counts[-1] and len(counts) <= MAX_PERFT_DEPTH:
        counts.append(perft(game, len(counts)))
    return counts.index(max(counts))


def _measure(rules: Rules, args: argparse.Namespace) -> dict[str, Any]:
    game, bulk = rules.deal(args.seed), rules._perft_in_bulk
    count, threads = args.games, args.threads
    depth = _depth_for(game, count * _LEAVES_A_GAME) if args.depth is None else args.depth
    leaves, counting = _best_of_three(lambda: perft(game, depth, threads=threads, bulk=bulk))
    played, playing = _best_of_three(lambda: playouts(rules, count, seed=0, threads=threads))
    return {
        "games_per_second": count / playing,
        "moves_per_second": played.moves / playing,
        "moves_per_game": played.moves / count,
        "perft": {
            "seed": args.seed,
            "depth": depth,
            "bulk": bulk,
            "leaves": leaves,
            "leaves_per_second": leaves / counting,
        },
    }


def _tables(speeds: dict[str, dict[str, Any]]) -> list[str]:
    width = max(12, *map(len, speeds))
    lines = [f"{'perft':{width}} {'leaves':>14} {'leaves/s':>14} {'depth':>6}  last ply"]
    row = "{:{}} {leaves:14,} {leaves_per_second:14,.0f} {depth:6}  {}"
    for name, speed in speeds.items():
        last = "in bulk" if speed["perft"]["bulk"] else "played"
        lines.append(row.format(name, width, last, **speed["perft"]))
    lines += ["", f"{'playouts':{width}} {'games/s':>14} {'moves/s':>14} {'moves/game':>11}"]
    row = "{:{}} {games_per_second:14,.0f} {moves_per_second:14,.0f} {moves_per_game:11.1f}"
    return lines + [row.format(name, width, **speed) for name, speed in speeds.items()]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser, required=False)
    parser.add_argument("--games", type=int, default=300_000, help="in each of three runs")
    parser.add_argument("--depth", type=int, help="of perft (default: to match --games)")
    parser.add_argument("--seed", type=int, default=0, help="deals perft's game (default 0)")
    parser.add_argument("--threads", type=int, default=1, help="default 1")
    add_json_argument(parser)


def run(args: argparse.Namespace) -> int:
    number_in(args.games, "--games", 1, MAX_PLAYOUTS)
    chosen = [rules_of(args)] if args.game else map(parse_rules, games())
    speeds = {str(rules): _measure(rules, args) for rules in chosen}
    data = {**build_info(), "lane_set": lanes_in_use or None, "threads": args.threads}
    data |= {"games": speeds, "signature": signature()}
    build = f"{data['cpu']} build" + f" with {lanes_in_use} lanes" * bool(lanes_in_use)
    title = f"kozyr {data['version']}, {build}, threads: {args.threads}"
    return report(args, data, [title, "", *_tables(speeds), "", f"signature {data['signature']}"])
