"""The position that a caller asks an episode to start from."""

from collections.abc import Mapping
from typing import Any

from kozyr import Game, PositionError, Rules, from_text
from kozyr._base.arguments import expect


def _deal_options(rules: Rules) -> dict[str, Any]:
    return {k: value for k, value in rules.options().items() if not rules._options[k].of_match}


def checked_position(position: Game | str, rules: Rules) -> Game:
    """A new game at that position, with no history."""
    expect(position, (Game, str), "position", "a game, or a line from its to_text()")
    game = from_text(position if isinstance(position, str) else position.to_text())
    if game.rules.name != rules.name or _deal_options(game.rules) != _deal_options(rules):
        raise PositionError(f"the position's rules are '{game.rules}', but these are '{rules}'")
    return game


def position_in(options: Mapping[str, Any] | None, rules: Rules) -> Game | None:
    """What `reset` is to start from. Other keys are ignored, as PettingZoo's own test demands."""
    if options is None:
        return None
    expect(options, Mapping, "options", "a dict, such as {'position': game}")
    if options.get("position") is None:
        return None
    game = checked_position(options["position"], rules)
    if game.is_over():
        raise PositionError("an episode cannot start from a position in which the game is over")
    return game
