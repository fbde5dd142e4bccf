"""What each seat and a spectator are told of a case."""

import kozyr

from .cases import Case, Observations
from .plain import members, sparse


def view_dicts(case: Case) -> Observations:
    for where, view in case.views(case.positions()):
        yield where, view.to_dict()


def view_facts(case: Case) -> Observations:
    for where, view in case.views(case.some_positions()):
        yield where, members(view)


def events(case: Case) -> Observations:
    game, middle = case.end(), case.middle().copy()
    for seat in case.viewers:
        for event in game.events(seat):
            yield f"seat {seat}, event {event['index']}", event
        yield f"seat {seat}, from the position at ply {middle.ply}", middle.events(seat)


def information_keys(case: Case) -> Observations:
    for game in case.game_at(0), case.middle(), case.end():
        for seat in case.viewers:
            yield f"ply {game.ply}, seat {seat}", game.information_key(seat)


def feature_layouts(case: Case) -> Observations:
    layout = kozyr.feature_layout(case.rules)
    yield "layout", [layout.version, layout.size, list(layout.segments.items())]


def features(case: Case) -> Observations:
    for where, view in case.views(case.positions()):
        yield where, sparse(view.encode())


def samples(case: Case) -> Observations:
    for where, view in case.views(case.some_positions()):
        yield where, view.sample(case.seed).to_text()
