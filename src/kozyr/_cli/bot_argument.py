"""Bots by name, with an optional budget: `greedy`, `expert:20ms`, `ismcts:5000`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from kozyr._base.arguments import brief, read_number
from kozyr._base.errors import KozyrError
from kozyr._model.moves import Move
from kozyr._native import TOP_EXPERT_LEVEL
from kozyr.bots import ExpertBot, GreedyBot, IsmctsBot, PimcBot, RandomBot

_PLAIN = {"random": RandomBot, "greedy": GreedyBot}
_SEARCHING: dict[str, Any] = {"ismcts": IsmctsBot, "pimc": PimcBot, "expert": ExpertBot}
NAMES = ", ".join([*_PLAIN, *_SEARCHING, f"level1 to level{TOP_EXPERT_LEVEL}"])
_SEARCHING |= {f"level{n}": partial(ExpertBot, level=n) for n in range(1, TOP_EXPERT_LEVEL + 1)}


def bot_of(text: str, seed: int | None) -> Callable[[Any], Move]:
    name, colon, budget = text.lower().partition(":")
    if name in _PLAIN and not colon:
        return _PLAIN[name](seed=seed)
    amount = read_number(budget.removesuffix("ms"))
    if name not in _SEARCHING or (colon and amount is None):
        raise KozyrError(
            f"{brief(text)} is not a bot: choose from {NAMES}; those that search take a budget, "
            "as in expert:20ms or ismcts:5000"
        )
    settings = (
        {"seconds": (amount or 0) / 1000} if budget.endswith("ms") else {"iterations": amount}
    )
    bot: Callable[[Any], Move] = _SEARCHING[name](seed=seed, **settings)
    return bot
