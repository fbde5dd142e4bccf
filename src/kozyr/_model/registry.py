"""The games that there are. Each enters itself as it is imported."""

from __future__ import annotations

from kozyr import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._model.game import Game
    from kozyr._model.moves import Move
    from kozyr._model.rules import Rules
    from kozyr._model.view import View


_games: dict[str, type[Rules]] = {}


def register(rules: type[Rules], moves: type[Move], game: type[Game], view: type[View]) -> None:
    rules._move_type, _games[rules.name] = moves, rules
    _native.register_game(rules, game, view)
    game._default_rules = rules()


def games() -> dict[str, type[Rules]]:
    """The rules classes by name, in the order of the games' numbers."""
    return dict(sorted(_games.items(), key=lambda entry: entry[1]._number))


def titles() -> dict[str, type[Rules]]:
    """All that a rules line can start with: the games' names, then their presets'."""
    return games() | {name: rules for rules in games().values() for name in rules._presets}


def class_names(pattern: str = "{}Rules") -> str:
    """For messages: "ARules, BRules or CRules"."""
    *others, last = (pattern.format(rules._game_type.__name__) for rules in games().values())
    return f"{', '.join(others)} or {last}"
