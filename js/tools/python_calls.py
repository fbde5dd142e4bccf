"""Prints, as JSON, random games and the seconds that Python takes for a call at each move."""

import json
import random
from collections.abc import Callable
from timeit import repeat
from typing import Any

import kozyr
from kozyr.bots import ExpertBot


def seconds(call: Callable[[Any], object], subjects: list[Any]) -> float:
    return min(repeat(lambda: [*map(call, subjects)], number=1, repeat=5)) / len(subjects)


def timed(line: str) -> dict[str, Any]:
    records, positions = [], []
    for seed in range(20):
        game, rng = kozyr.parse_rules(line).deal(seed), random.Random(seed)
        while not game.is_over():
            positions.append(game.copy(history=True))
            game.push(rng.choice(game.legal_moves()))
        records.append(kozyr.dumps(game))
    return {
        "records": records,
        "legalMoves": seconds(kozyr.Game.legal_moves, positions),
        "toDict": seconds(kozyr.View.to_dict, [game.view(0) for game in positions]),
        "move": seconds(
            ExpertBot(level=4, seed=1), [game.tracker(game.turn) for game in positions]
        ),
    }


print(json.dumps({line: timed(line) for line in ("pisti", "durak", "dost-kazigi")}))
