"""`kozyr review`: the worst decisions in a record, each judged by what its seat knew then."""

import argparse
from typing import Any

from kozyr._base.arguments import number_in
from kozyr._base.progress import with_progress
from kozyr._cli import console
from kozyr._cli.advice import with_uncertainty
from kozyr._cli.move_menu import written
from kozyr._cli.review_chart import Judged, draw_chart
from kozyr._cli.seating import add_seat_argument, seated, viewer_of
from kozyr._cli.start_argument import (
    add_dialect_argument,
    add_encoding_argument,
    add_json_argument,
    report,
)
from kozyr._match.match import Match
from kozyr._model.game import Game
from kozyr._native import checked_seed
from kozyr._records.fields import located
from kozyr._records.lines import numbered_lines
from kozyr._records.reading import only_record
from kozyr._render.ink import Ink
from kozyr._search.coach import choices_of, judge
from kozyr._search.expert import expert_budget
from kozyr.dicts import MatchDict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record of one game or match")
    add_seat_argument(parser, "by default a save's own seat, or else all")
    parser.add_argument("--deal", type=int, help="only this game of a match, counted from 1")
    parser.add_argument("--worst", type=int, default=5, help="how many to list (default 5)")
    parser.add_argument(
        "--chart", metavar="FILE", help="draw the expected return in a new SVG file"
    )
    parser.add_argument("--iterations", type=int, default=30_000, help="a decision; default 30000")
    parser.add_argument("--seed", type=int, default=0, help="default 0")
    add_encoding_argument(parser)
    add_dialect_argument(parser)
    add_json_argument(parser)
    console.add_language_argument(parser)


def _games(record: Game | Match, only: int | None) -> dict[int, Game]:
    games = dict(enumerate(record._each_game() if isinstance(record, Match) else [record], 1))
    return games if only is None else {only: games[number_in(only, "--deal", 1, len(games))]}


def _standing(record: Game | Match, number: int) -> MatchDict | None:
    return {**record.to_dict(), "game_number": number} if isinstance(record, Match) else None


def _line(judged: Judged, ink: Ink, in_match: bool) -> str:
    decision = judged.decision
    place = [ink.say("replay.game", number=judged.game)] * in_match
    return "  " + ink.say(
        "review.match_mistake" if judged.in_match else "review.mistake",
        place=(*place, ink.say("replay.move", number=decision.ply + 1)),
        seat=judged.seat,
        move=written([decision.move], ink),
        best=written([decision.best_move], ink),
        loss=with_uncertainty(
            format(decision.loss, ".1%" if judged.in_match else ".2f"), decision.uncertainty, ink
        ),
    )


def _as_json(judged: Judged) -> dict[str, Any]:
    game, seat, decision = judged
    return {
        "game": game,
        "seat": seat,
        "ply": decision.ply,
        "move": str(decision.move),
        "best_move": str(decision.best_move),
        "expected_return": decision.analysis[decision.move].expected_return,
        "match_chance": decision.analysis[decision.move].match_chance,
        "loss": decision.loss,
        "uncertainty": decision.uncertainty,
    }


def run(args: argparse.Namespace) -> int:
    with open(args.file, "rb") as file, located(args.file):
        record = only_record(numbered_lines(file, args.encoding), args.dialect)
    ink = seated(console.ink_for(args.language), record.names)
    games, viewer = _games(record, args.deal), viewer_of(record, args.seat)
    seats = [*range(record.rules.players)] if viewer is None else [viewer]
    most, seed = number_in(args.worst, "--worst", 1, 10**9), checked_seed(args.seed)
    expert_budget(args.iterations, None)
    choices = [
        (number, seat, choice)
        for number, game in games.items()
        for seat in seats
        for choice in choices_of(game, seat, _standing(record, number))
    ]
    judged = [
        Judged(number, seat, judge(*choice, args.iterations, None, seed))
        for number, seat, choice in with_progress(choices, len(choices), None)
    ]
    clear = [each for each in judged if each.decision.loss > 2 * each.decision.uncertainty]
    worst = sorted(clear, key=lambda each: -each.decision.loss)[:most]
    lines = [ink.say("review.worst" if worst else "review.clean", count=len(judged))]
    lines += [_line(each, ink, isinstance(record, Match)) for each in worst]
    data = {"worst": [*map(_as_json, worst)], "decisions": [*map(_as_json, judged)]}
    status = report(args, data, lines)
    if args.chart is not None:
        with open(args.chart, "x", encoding="utf-8") as chart:
            chart.write(draw_chart(games, seats, judged, worst, ink.for_picture()))
    return status
