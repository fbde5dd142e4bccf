"""Rule options as OpenSpiel's parameters, each of which has one type and may hold no comma."""

from collections.abc import Mapping
from typing import Any

from kozyr import Rules, parse_rules

_MATCH_OPTIONS = ("target", "games", "next_leader", "hands")
_LIMITS = ("attack_limit", "first_discard_limit")


def parameters_of(rules: Rules) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in rules.options().items():
        if isinstance(value, Mapping):
            found[name] = rules._options[name].write(value).replace(",", ";")
        elif name not in _MATCH_OPTIONS:
            found[name] = 0 if value is None else value
    return found


def rules_of(game: str, parameters: Mapping[str, Any]) -> Rules:
    defaults = parse_rules(game)
    options = dict(parameters)
    for name, value in parameters.items():
        if name in _LIMITS:
            options[name] = value or None
        elif isinstance(value, str):
            options[name] = defaults._options[name].read(name, value.replace(";", ","))
    # OpenSpiel fills in defaults before we see them, so true must mean "if four play".
    if game == "pisti" and options.get("teams"):
        del options["teams"]
    return defaults.replace(**options)
