"""The segments that `view.encode` and `Batch` write. docs/learning.md explains them."""

from __future__ import annotations

from kozyr._arguments import expect
from kozyr._rules import Rules
from kozyr._value import Value, public

VERSION = 1


@public
class FeatureLayout(Value):
    """The layout's `version`, its `size` in floats, and its `segments` as slices by name."""

    __slots__ = ("version", "size", "segments")  # noqa: RUF023
    version: int
    size: int
    segments: dict[str, slice]


def _sizes(rules: Rules) -> dict[str, int]:
    seats, sides = rules.players, len(rules.sides)
    sizes = {"hand": 52, "unseen": 52}
    sizes |= dict.fromkeys(("seat", "turn", "dealer", "hand_sizes"), seats) | {"stock_size": 1}
    if rules.name == "pisti":
        sizes |= dict.fromkeys(("pile", "top_card", "bottom_card"), 52)
        sizes |= {"captured": 52 * sides, "pile_size": 1}
        return sizes | dict.fromkeys(("captured_sizes", "scores", "last_capture"), sides)
    if rules.name == "durak":
        sizes |= {"exposed": 52 * seats}
        sizes |= dict.fromkeys(("open", "to_beat", "covered", "discard", "trump_card"), 52)
        sizes |= {"trump": 4}
        sizes |= dict.fromkeys(("attacker", "defender", "leader", "passed", "out"), seats)
        flags = "room", "taking", "trump_shown", "first_bout", "first_discard", "idle_bouts"
        return sizes | dict.fromkeys(flags, 1)
    sizes |= {"table": 52, "piles": 52 * seats, "top_ranks": 13 * seats}
    return sizes | {"givers": seats * seats, "penalties": seats}


@public
def feature_layout(rules: Rules) -> FeatureLayout:
    """Where each feature lies in what `view.encode` and `Batch` write under these rules."""
    expect(rules, Rules, "rules", "PistiRules, DurakRules or DostKazigiRules")
    segments, end = {}, 0
    for name, size in _sizes(rules).items():
        segments[name] = slice(end, end + size)
        end += size
    return FeatureLayout(VERSION, end, segments)
