"""All that is compared, by what is promised of it."""

from collections.abc import Callable
from typing import Any

from . import (
    adapter_parts,
    batch_parts,
    rules_parts,
    search_parts,
    stored_parts,
    view_parts,
    wording_parts,
)
from .cases import Case, Observations
from .plain import plain

Part = Callable[[Case], Observations]


def by_name(*parts: Part) -> dict[str, Part]:
    return {part.__name__.replace("_", " "): part for part in parts}


ACROSS_RELEASES = by_name(
    rules_parts.options,
    rules_parts.deals,
    rules_parts.action_ids,
    rules_parts.legal_moves,
    rules_parts.refusal_reasons,
    rules_parts.keys,
    rules_parts.facts,
    rules_parts.position_lines,
    rules_parts.composed_positions,
    rules_parts.matches,
    rules_parts.records,
    rules_parts.perft,
    view_parts.view_dicts,
    view_parts.view_facts,
    view_parts.events,
    view_parts.information_keys,
    view_parts.feature_layouts,
    view_parts.features,
    batch_parts.batches,
    search_parts.solver_values,
    stored_parts.reading_records,
    stored_parts.reading_pickles,
    adapter_parts.reading_adapters_pickles,
)
WITHIN_A_VERSION = by_name(
    view_parts.samples,
    search_parts.playouts,
    search_parts.solver_lines_and_nodes,
    search_parts.searches,
    search_parts.bots_moves,
    search_parts.arenas,
    batch_parts.batches_with_rivals,
    stored_parts.unpickled_bots_and_messages,
    rules_parts.refusal_messages,
    wording_parts.option_errors,
    wording_parts.position_errors,
    wording_parts.text_pictures,
    wording_parts.svg_pictures,
)
PARTS = ACROSS_RELEASES | WITHIN_A_VERSION


def observe(part: str, case: Case) -> list[list[Any]]:
    return [[where, plain(value)] for where, value in PARTS[part](case)]
