"""The installed kozyr keeps each release's promises. `python -m tools.releases` checks far more."""

import json
import sys

import pytest

import kozyr
from support import DATA

sys.path.insert(0, str(DATA.parents[1]))

from tools.releases.building import RELEASES
from tools.releases.compare import Difference, broken_parts, first_difference


def sample(release):
    return (DATA / "releases" / f"{release}.jsonl").read_text(encoding="utf-8")


def broken_in_the_first_case():
    known, first, *_ = sample("1.0").splitlines()
    return {broken.partition(":")[0] for broken in broken_parts(f"{known}\n{first}")}


@pytest.mark.parametrize("release", RELEASES)
def test_the_frozen_sample(release):
    cases = [json.loads(line)[0] for line in sample(release).splitlines()[1:]]
    assert {case["line"].split()[0] for case in cases} >= {"pisti", "durak", "dost-kazigi"}
    assert broken_parts(sample(release)) == []


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        (lambda view: view | {"clock": 3}, False),
        (lambda view: view | {"ply": view["ply"] + 1}, True),
        (lambda view: {key: value for key, value in view.items() if key != "ply"}, True),
    ],
    ids=["added", "changed", "removed"],
)
def test_the_sample_allows_only_an_added_key(change, broken, monkeypatch):
    to_dict = kozyr.DurakView.to_dict
    monkeypatch.setattr(kozyr.DurakView, "to_dict", lambda view: change(to_dict(view)))
    assert ("view dicts" in broken_in_the_first_case()) == broken


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ([["a", {"x": [1, 2]}], ["b", 1]], None),
        ([["a", {"x": [1, 3]}], ["b", 1]], Difference("a['x'][1]", 2, 3)),
        ([["a", {"x": [1, 2]}], ["b", True]], Difference("b", 1, True)),
        ([["a", {}], ["b", 1]], Difference("a['x']", [1, 2], "(nothing)")),
        ([["a", {"x": [1, 2]}]], Difference("the next thing seen", "b", "(nothing)")),
        ([["a", {"x": [1, 2], "y": 0}], ["b", 1]], None),
        ([["a", {"x": [1, 2], "y": 0}], ["b", 2]], Difference("b", 1, 2)),
    ],
)
def test_the_first_difference(new, expected):
    assert first_difference([["a", {"x": [1, 2]}], ["b", 1]], new) == expected
