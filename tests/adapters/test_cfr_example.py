"""examples/cfr.py, at a small size."""

import runpy
from math import comb
from pathlib import Path
from statistics import mean

import pytest

import kozyr

pytest.importorskip("pyspiel")

from open_spiel.python.algorithms.expected_game_score import policy_value
from open_spiel.python.algorithms.exploitability import nash_conv


def test_cfr_from_a_late_position_becomes_unexploitable():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "cfr.py"))
    public = example["ending"](seed=3, cards_left=4).view(None)
    deals = kozyr.Sampler(public).deals()
    # Seat 1 is known to hold the bottom card. Three of the unseen cards were face down.
    assert (len(public.unseen), len(deals)) == (6, comb(6, 2) * comb(4, 1))
    cfr, game, measured = example["CFR"](deals), example["Subgame"](deals), []
    for iterations in 1, 30:
        while cfr.iterations < iterations:
            cfr.iterate()
        policy = example["AveragePolicy"](cfr, game)
        measured.append(nash_conv(game, policy) / 2)
    assert measured[0] > 0.1
    assert 0 <= measured[1] < 0.002
    assert len(policy.table) == len(cfr.decisions)  # A key for each hash.
    value = policy_value(game.new_initial_state(), [policy, policy])[0]
    with_open_cards = mean(kozyr.solve(deal).value for deal, _ in deals)
    assert abs(value - with_open_cards) > 0.1
