"""What the PettingZoo and Gymnasium environments share: arguments, spaces and arrays."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from kozyr import Game, KozyrError, Rules, View, _native, parse_rules
from kozyr._base.arguments import brief, expect, whole_number
from kozyr._model.registry import games

RENDER_MODES = ("ansi", "human")


class _RenderModeError(KozyrError, TypeError):
    """Stable-Baselines3 asks for "rgb_array", and does without it only after a TypeError."""


def names_by_id() -> dict[str, str]:
    """Each game's name, by its id in Gymnasium's and PettingZoo's registries."""
    return {f"kozyr/{kind._game_type.__name__}-v0": name for name, kind in games().items()}


def checked_rules(rules: Rules | str) -> Rules:
    expect(rules, (Rules, str), "rules", "a game's rules, or their text")
    return parse_rules(rules) if isinstance(rules, str) else rules


def check_choice(
    value: object, name: str, *choices: str | None, error: type[KozyrError] = KozyrError
) -> None:
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise error(f"{name} must be one of {listed}, not {brief(value)}")


def check_render_mode(mode: object) -> None:
    check_choice(mode, "render_mode", None, *RENDER_MODES, error=_RenderModeError)


def checked_limit(limit: int | None, name: str) -> int | None:
    """A limit on an episode's length. Both libraries also write -1 for none."""
    if limit is None or (number := whole_number(limit, name)) == -1:
        return None
    if number < 1:
        raise KozyrError(f"{name} must be at least 1, or None, not {brief(number)}")
    return number


def draw_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**64, dtype=np.uint64))


def feature_space(rules: Rules) -> Space[Any]:
    most = {_native.CARDS_DIVISOR: 52, _native.POINTS_DIVISOR: rules._most_points()}
    _, sizes, units = zip(*rules._feature_runs(), strict=True)
    high = np.repeat([max(1, most.get(unit, 1) / unit) for unit in units], sizes).astype(np.float32)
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
