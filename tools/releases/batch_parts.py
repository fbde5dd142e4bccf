"""Batches under a case's rules, stepped at random for long enough that games end."""

from array import array
from random import Random
from typing import Any

import kozyr

from .cases import Case, Observations
from .plain import sparse

SLOTS = 2


def stepped(case: Case, **settings: Any) -> Observations:
    rules, rng = case.rules, Random(case.seed)
    batch = kozyr.Batch(rules, SLOTS, seed=case.seed, **settings)
    shapes = {
        "masks": ("B", rules.num_actions),
        "observations": ("f", kozyr.feature_layout(rules).size),
        "turns": ("i", 1),
        "returns": ("d", rules.players),
        "done": ("B", 1),
    }
    out = {name: array(code, [0] * (SLOTS * width)) for name, (code, width) in shapes.items()}
    batch.observe(**out)
    for step in range(60):
        yield f"step {step}", {name: sparse(numbers) for name, numbers in out.items()}
        legal = [batch.game(slot).legal_moves() or [0] for slot in range(SLOTS)]
        batch.step(array("i", map(rng.choice, legal)), **out)
    batch.reset()
    yield "reset()", [batch.game(slot).to_text() for slot in range(SLOTS)]


def batches(case: Case) -> Observations:
    return stepped(case, auto_reset=case.seed % 2 == 0)


def batches_with_rivals(case: Case) -> Observations:
    rivals = "greedy" if case.seed % 2 else "random"
    return stepped(case, auto_reset=True, seat=case.dealer, rivals=rivals)
