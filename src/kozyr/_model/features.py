"""The segments that `view.encode` and `Batch` write. docs/reference/encoding.md explains them."""

from kozyr._base.value import Value, public
from kozyr._model.rules import Rules, expect_rules

VERSION = 1


@public
class FeatureLayout(Value):
    """The layout's `version`, its `size` in floats, and its `segments` as slices by name."""

    version: int
    size: int
    segments: dict[str, slice]


@public
def feature_layout(rules: Rules) -> FeatureLayout:
    """Where each feature lies in what `view.encode` and `Batch` write under these `rules`."""
    expect_rules(rules)
    segments: dict[str, slice] = {}
    end = 0
    for name, size, _ in rules._feature_runs():
        segments[name] = slice(segments[name].start if name in segments else end, end + size)
        end += size
    return FeatureLayout(VERSION, end, segments)
