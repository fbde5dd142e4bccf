"""`kozyr hint`: what each move is worth, knowing only what the seat knows."""

import argparse

from kozyr._base.errors import KozyrError
from kozyr._cli import console
from kozyr._cli.advice import Advice
from kozyr._cli.move_menu import written
from kozyr._cli.seating import seated
from kozyr._cli.start_argument import (
    add_json_argument,
    add_start_argument,
    given_start,
    report,
    start_of,
)
from kozyr._language.phrases import phrase
from kozyr._match.match import Match
from kozyr._model.view import View
from kozyr._tracking.tracker import Tracker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_start_argument(parser)
    parser.add_argument("--iterations", type=int, default=100_000, help="default 100000")
    add_json_argument(parser)
    console.add_language_argument(parser)


def _seen(args: argparse.Namespace) -> tuple[Tracker, tuple[str, ...] | None]:
    if not isinstance(start := given_start(args), View):
        game, viewer = start_of(args, start)
        whole = start if isinstance(start, Match) else game
        return whole.tracker(game.turn if viewer is None else viewer), game.names
    if args.seat not in (None, start.seat):
        raise KozyrError(phrase("position.one_seat"))
    tracker = Tracker.from_view(start)
    for move in args.moves.split():
        tracker.push(start.rules._move_type(move, dialect=args.dialect))
    return tracker, None


def run(args: argparse.Namespace) -> int:
    tracker, names = _seen(args)
    ink = seated(console.ink_for(args.language), names)
    advice, seat = Advice(tracker, args.iterations, args.seed), tracker.view.seat
    data = {
        "seat": seat,
        "move": str(advice.moves[0]),
        "shares": {str(move): share for move, share in advice.shares().items()},
        "analysis": {str(move): vars(estimate) for move, estimate in advice.analysis.items()},
    }
    best = ink.say("hint.best", seat=seat, move=written(advice.moves[:1], ink))
    return report(args, data, [best, *advice.lines(ink)])
