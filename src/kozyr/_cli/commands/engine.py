"""`kozyr engine`: a bot for a host in any language."""

import argparse
import json
import sys
from contextlib import redirect_stdout
from functools import partial
from typing import Any

from kozyr._base.arguments import expect, positive_real
from kozyr._base.errors import KozyrError
from kozyr._cli.bot_argument import NAMES, bot_of
from kozyr._notation.position_text import view_from_dict
from kozyr._tracking.tracker import Tracker

_MAX_REQUEST = 2**26
_LEAST_SECONDS = 0.001  # For a clock that has run out.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bot", default="expert", help=f"one of {NAMES} (default: expert)")
    parser.add_argument("--seed", type=int, help="fixes its moves, unless it is on a clock")


def _informed(tracker: Tracker | None, request: dict[str, Any]) -> Tracker:
    """A host that keeps no events may leave them out, and the view alone is then used."""
    view, events = view_from_dict(request["view"]), request.get("events") or []
    expect(events, list, "events", "a list")
    if starts := [index for index, event in enumerate(events) if event["type"] == "start"]:
        tracker = Tracker.from_events(events[starts[-1] :], view.seat)
    elif tracker and events and tracker.view.seat == view.seat:
        tracker.update(events)
    tracker = tracker if tracker and tracker.view == view else Tracker.from_view(view)
    tracker.match = request.get("match")
    return tracker


def run(args: argparse.Namespace) -> int:
    bots, tracker = {None: bot_of(args.bot, args.seed)}, None
    for number, line in enumerate(iter(partial(sys.stdin.buffer.readline, _MAX_REQUEST), b""), 1):
        if not line.strip():
            continue
        try:
            expect(request := json.loads(line), dict, "a request", "a JSON object")
            tracker, seconds = _informed(tracker, request), request.get("seconds")
            if seconds is not None:
                seconds = positive_real(seconds or _LEAST_SECONDS, "seconds")
            if seconds not in bots:
                bots = {None: bots[None], seconds: bot_of(args.bot, args.seed, seconds)}
            bot = bots[seconds]
            with redirect_stdout(sys.stderr):  # What a bot prints belongs in the log.
                move = bot(tracker if getattr(bot, "uses_history", False) else tracker.view)
            print(move, flush=True)
        except (LookupError, RecursionError, TypeError, ValueError) as error:
            cause = f"it lacks the key {error}" if isinstance(error, KeyError) else error
            raise KozyrError(f"request {number} cannot be answered: {cause}") from None
    return 0
