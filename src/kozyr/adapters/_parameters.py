"""Rule options as OpenSpiel's parameters, each of which has one type and may hold no comma."""

from collections.abc import Mapping
from typing import Any

from kozyr import Rules
from kozyr._model.options import Number, Option


def _none_as(option: Option) -> int | str:
    """What stands for None: a word among words, and among numbers one that is not allowed."""
    return min(0, option.least - 1) if isinstance(option, Number) else option.write(None)


def parameters_of(rules: Rules) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in rules.options().items():
        if isinstance(value, Mapping):
            found[name] = rules._options[name].write(value).replace(",", ";")
        elif not rules._options[name].of_match:
            found[name] = _none_as(rules._options[name]) if value is None else value
    return found


def rules_of(kind: type[Rules], parameters: Mapping[str, Any]) -> Rules:
    options = {}
    for name, value in parameters.items():
        option = kind._options[name]
        if isinstance(value, str):
            options[name] = option.read(name, value.replace(";", ","))
        elif isinstance(option, Number) and option.or_none:
            options[name] = None if value == _none_as(option) else value
        # OpenSpiel fills in defaults before we see them, so true must mean "where it applies".
        elif not (option.only_if and value):
            options[name] = value
    return kind(**options)
