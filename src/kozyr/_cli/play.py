"""`kozyr play`: a match against bots."""

from __future__ import annotations

import argparse

from kozyr._base.arguments import number_in
from kozyr._base.errors import KozyrError
from kozyr._cli import console
from kozyr._cli.bot_argument import bot_of
from kozyr._cli.game_argument import add_game_argument, rules_of
from kozyr._cli.save_file import SaveFile
from kozyr._cli.sitting import Sitting
from kozyr._cli.start_argument import add_encoding_argument
from kozyr._engine.match import Match

_YOU = " (you)"  # Ends the player's name, which is how a saved match remembers the seat.


LEVELS = {"beginner": "random", "easy": "greedy", "medium": "ismcts:300", "hard": "expert:50000"}


def add_parser(
    subparsers: argparse._SubParsersAction[argparse.ArgumentParser],
) -> argparse.ArgumentParser:
    summary = "play a match against bots"
    parser = subparsers.add_parser("play", help=summary, description=summary)
    add_game_argument(parser, required=False)
    parser.add_argument("--seed", type=int, help="fix the deals and the bots' moves")
    parser.add_argument("--seat", type=int, help="your seat (default: 0, or as saved)")
    console.add_language_argument(parser, "cards and refusals")
    parser.add_argument("--save", metavar="FILE", help="keep the match in this new file")
    parser.add_argument("--resume", metavar="FILE", help="go on with the match in this file")
    add_encoding_argument(parser)
    parser.add_argument("--level", choices=LEVELS, default="medium", help="the bots' strength")
    return parser


def _new_match(args: argparse.Namespace) -> Match:
    if not args.game:
        raise KozyrError("name a game, as in 'kozyr play durak', or --resume a saved match")
    rules = rules_of(args)
    names = [f"seat {seat}" + _YOU * (seat == (args.seat or 0)) for seat in range(rules.players)]
    return Match(rules, seed=args.seed, names=names)


def _seat(args: argparse.Namespace, match: Match) -> int:
    saved = [seat for seat, name in enumerate(match.names or ()) if name.endswith(_YOU)]
    if args.seat is None:
        return saved[0] if saved else 0
    if saved and args.seat not in saved:
        raise KozyrError(f"you play seat {saved[0]} in this match, not seat {args.seat}")
    return number_in(args.seat, "--seat", 0, match.rules.players - 1)


def run(args: argparse.Namespace) -> int:
    ink = console.ink_for(args.language)
    file = None if args.save is None else SaveFile(args.save)
    if args.resume is None:
        match = _new_match(args)
    elif args.game or args.seed is not None:
        raise KozyrError("a saved match has its own rules and seed: leave out GAME and --seed")
    else:
        resumed = SaveFile(args.resume)
        match = resumed.read(args.encoding)
        if file is None or file.path == resumed.path:
            file = resumed
    seat = _seat(args, match)
    if file is not None and not match.is_over():
        file.write(match)  # A name that cannot be used should fail before the first move.
    Sitting(match, seat, bot_of(LEVELS[args.level], match.seed), ink, file).play()
    return 0
