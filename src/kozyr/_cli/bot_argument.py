"""Bots by name, with an optional budget: `greedy`, `expert:20ms`, `ismcts:5000`.
One's own is `cmd:` and an engine's command, or `module:name`."""

import os
import shlex
import sys
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from kozyr._base.arguments import brief, read_number
from kozyr._base.errors import KozyrError
from kozyr._model.moves import Move
from kozyr._native import TOP_EXPERT_LEVEL
from kozyr.bots import EngineBot, ExpertBot, GreedyBot, IsmctsBot, PimcBot, RandomBot

_PLAIN = {"random": RandomBot, "greedy": GreedyBot}
_SEARCHING: dict[str, Any] = {"ismcts": IsmctsBot, "pimc": PimcBot, "expert": ExpertBot}
NAMES = ", ".join([*_PLAIN, *_SEARCHING, f"level1 to level{TOP_EXPERT_LEVEL}"])
NAMES += ", cmd:PROGRAM, MODULE:NAME"
_SEARCHING |= {f"level{n}": partial(ExpertBot, level=n) for n in range(1, TOP_EXPERT_LEVEL + 1)}


def _engine(command: str, seconds: float | None) -> EngineBot:
    """Quotes group its words as a shell's would, though none is run."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise KozyrError(f"{brief(command)} is not a command: {str(error).lower()}") from None
    return EngineBot(words, seconds=seconds)


def _imported(text: str) -> Any:
    """From the working folder too, as `python -m` would. A class is called to make the bot."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = resolve_name(text)
        bot = found() if isinstance(found, type) else found
    except Exception as error:
        raise KozyrError(f"the bot {brief(text)} cannot be loaded: {error}") from None
    if not callable(bot):
        raise KozyrError(f"{brief(text)} is not a bot, since it cannot be called")
    return bot


def bot_of(text: str, seed: int | None, seconds: float | None = None) -> Callable[[Any], Move]:
    """`seconds` is the budget of one that has none of its own."""
    name, colon, budget = text.lower().partition(":")
    if name == "cmd" and colon:
        return _engine(text[4:], seconds)
    if name not in _PLAIN | _SEARCHING and budget.replace(".", "_").isidentifier():
        own: Callable[[Any], Move] = _imported(text)
        return own
    if name in _PLAIN and not colon:
        return _PLAIN[name](seed=seed)
    amount = read_number(budget.removesuffix("ms"))
    if name not in _SEARCHING or (colon and amount is None):
        raise KozyrError(
            f"{brief(text)} is not a bot: choose from {NAMES}; those that search take a budget, "
            "as in expert:20ms or ismcts:5000"
        )
    settings: dict[str, Any] = {"iterations": amount} if colon else {"seconds": seconds}
    if budget.endswith("ms"):
        settings = {"seconds": (amount or 0) / 1000}
    bot: Callable[[Any], Move] = _SEARCHING[name](seed=seed, **settings)
    return bot
