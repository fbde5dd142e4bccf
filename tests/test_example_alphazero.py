"""The example that learns by self-play and tree search."""

import itertools
import re
import runpy
from pathlib import Path

import pytest

import kozyr

EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "alphazero.py"))


def test_a_few_generations_beat_the_untrained_policy():
    rules = kozyr.DurakRules(deck_size=24)
    trained, untrained = (EXAMPLE["Learner"](rules, seed=1) for _ in range(2))
    trained.train(7, clock=itertools.count().__next__)  # Generations, whatever the machine's speed.
    result = kozyr.arena(rules, [trained.policy_alone, untrained.policy_alone], 150, seed=1)
    assert result.scores[0].return_interval[0] > 0


@pytest.mark.parametrize("rules", ["durak players=3", "pisti bluff=true", "dost-kazigi"])
def test_it_trains_and_plays_any_game(rules, capsys, monkeypatch):
    monkeypatch.setitem(EXAMPLE["main"].__globals__, "GAMES", 16)
    EXAMPLE["main"]([rules, "--seconds=0.05", "--deals=1"])
    titles = re.findall(r"^(.*): 1 deal", capsys.readouterr().out, re.MULTILINE)
    assert titles == ["Untrained, with search", "Trained, with search", "Trained, without search"]
