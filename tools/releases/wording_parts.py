"""What people read: pictures, and the errors for bad rules and positions."""

from collections.abc import Callable
from functools import partial
from random import Random

import kozyr

from .cases import Case, Observations
from .rules_parts import LANGUAGES, NAMES, played_match


def text_pictures(case: Case) -> Observations:
    for where, game in case.some_positions():
        yield where, [str(game), str(game.view(case.dealer)), str(game.view(None))]
    yield "match", str(played_match(case))
    yield "repr", list(map(repr, [case.rules, case.middle(), case.middle().view(0)]))


def svg_pictures(case: Case) -> Observations:
    settings = {"names": NAMES[: case.rules.players], "language": LANGUAGES[case.seed % 3]}
    for game in case.middle(), case.end():
        yield f"ply {game.ply}", game.to_svg()
        yield f"ply {game.ply}, seat {case.dealer}", game.view(case.dealer).to_svg(**settings)


def outcome(call: Callable[[], object]) -> str:
    try:
        call()
    except (kozyr.KozyrError, TypeError) as error:
        return f"{type(error).__name__}: {error}"
    return "accepted"


def option_errors(case: Case) -> Observations:
    rules = case.rules
    for value in -1, 0, 5, 70_000, True, False, None, "junk":
        calls = {name: partial(rules.replace, **{name: value}) for name in rules.options()}
        yield f"set to {value!r}", {name: outcome(call) for name, call in calls.items()}


def position_errors(case: Case) -> Observations:
    """Each line loses a clause, or takes one from another position of the game."""
    rng = Random(case.seed)
    lines = [game.to_text().split("; ")[1:] for _, game in case.positions()]
    for _ in range(40):
        clauses = {clause.split()[0]: clause for clause in rng.choice(lines)}
        changed = rng.choice(rng.choice(lines))
        clauses[changed.split()[0]] = changed
        if rng.random() < 0.3:
            del clauses[rng.choice(list(clauses))]
        line = "; ".join([case.line, *clauses.values()])
        yield line, outcome(partial(kozyr.from_text, line))
