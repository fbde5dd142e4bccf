"""What the PettingZoo and Gymnasium environments share: arguments, spaces and arrays."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from kozyr import Game, KozyrError, Rules, View, feature_layout, parse_rules
from kozyr._arguments import brief, expect
from kozyr.adapters._bounds import most_points

RENDER_MODES = ("ansi", "human")
_COUNTS = ("hand_sizes", "stock_size", "pile_size", "captured_sizes", "room")
_POINTS = ("scores", "penalties")


def checked_rules(rules: Rules | str) -> Rules:
    expect(rules, (Rules, str), "rules", "a game's rules, or their text")
    return parse_rules(rules) if isinstance(rules, str) else rules


def check_choice(value: object, name: str, *choices: str | None) -> None:
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise KozyrError(f"{name} must be one of {listed}, not {brief(value)}")


def draw_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**64, dtype=np.uint64))


def feature_space(rules: Rules) -> Space[Any]:
    layout = feature_layout(rules)
    high = np.ones(layout.size, np.float32)
    for name, part in layout.segments.items():
        if name in _COUNTS:
            high[part] = 52 / 8
        elif name in _POINTS:
            high[part] = max(1, most_points(rules) / 64)
    return Box(np.zeros_like(high), high, dtype=np.float32)


def features(view: View) -> NDArray[np.float32]:
    return np.array(view.encode(), np.float32)


def action_mask(game: Game, seat: int) -> NDArray[np.int8]:
    """All zeros unless the seat is on turn: in free order too, nobody interjects."""
    mask = np.zeros(game.rules.num_actions, np.int8)
    if game.turn == seat:
        mask[game.legal_moves()] = 1
    return mask


def rendered(view: View, mode: str | None) -> str | None:
    if mode == "human":
        print(view)
    return str(view) if mode == "ansi" else None
