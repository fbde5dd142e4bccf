"""`kozyr play`: a match against bots."""

import argparse
from collections.abc import Collection

from kozyr._base.arguments import brief, lower_case, number_in
from kozyr._base.errors import KozyrError
from kozyr._cli import console
from kozyr._cli.bot_argument import NAMES, bot_of
from kozyr._cli.game_argument import add_game_argument, rules_of
from kozyr._cli.save_file import SaveFile
from kozyr._cli.seating import default_names, seat_of, seated
from kozyr._cli.sitting import Sitting
from kozyr._cli.start_argument import add_encoding_argument
from kozyr._language.language import ADDED, LANGUAGES
from kozyr._language.phrases import phrase
from kozyr._match.match import Match
from kozyr._match.score_sheet import draw_score_sheet

LEVELS = {
    "beginner": "level1",
    "easy": "level2",
    "medium": "level3",
    "strong": "level4",
    "hard": "level5:50000",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser, required=False)
    parser.add_argument("--seed", type=int, help="fix the deals and the bots' moves")
    parser.add_argument("--seat", type=int, help="your seat (default: 0, or as saved)")
    parser.add_argument("--name", help="your name at the table")
    console.add_language_argument(parser)
    parser.add_argument("--save", metavar="FILE", help="keep the match in this new file")
    parser.add_argument("--resume", metavar="FILE", help="go on with the match in this file")
    add_encoding_argument(parser)
    parser.add_argument("--level", choices=LEVELS, help="the bots' strength")
    parser.add_argument("--bot", help=f"the other players, in place of a level: one of {NAMES}")
    parser.set_defaults(language=None)  # A saved match may have its own.


def _new_match(args: argparse.Namespace) -> Match:
    if not args.game:
        raise KozyrError(phrase("play.no_game"))
    rules = rules_of(args)
    seat = number_in(args.seat or 0, "--seat", 0, rules.players - 1)
    match = Match(rules, seed=args.seed, names=default_names(rules.players, seat))
    match.tags["seat"] = str(seat)
    return match


def _setting(match: Match, tag: str, choices: Collection[str], default: str) -> str:
    saved = lower_case(match.tags.get(tag, default).strip())
    if saved not in choices:
        raise KozyrError(
            phrase("play.bad_setting", name=tag, text=brief(saved), known=tuple(choices))
        )
    return saved


def run(args: argparse.Namespace) -> int:
    file = None if args.save is None else SaveFile(args.save)
    if args.resume is None:
        match = _new_match(args)
    elif args.game or args.seed is not None:
        raise KozyrError(phrase("play.own_rules"))
    else:
        resumed = SaveFile(args.resume)
        match = resumed.read(args.encoding)
        if file is None or file.path == resumed.path:
            file = resumed
        file.comments = resumed.comments
    given = {f"--{key}": getattr(args, key) for key in ("seat", "name", "level", "language")}
    language = args.language = args.language or _setting(match, "language", LANGUAGES, "en")
    ink = console.ink_for(language)
    if match.is_over():
        print(draw_score_sheet(match, seated(ink, match.names)))
        return 0
    level = args.level or _setting(match, "level", LEVELS, "medium")
    seat = seat_of(match, args.seat, args.name, ink)
    if seat is None:
        return 0
    bot = bot_of(args.bot or LEVELS[level], match.seed)
    match.tags.update(seat=str(seat), level=level, language=language)
    if args.name is not None:
        match.rename(seat, args.name)
    if file is not None:
        file.unsaved_options = {key: str(it) for key, it in given.items() if it is not None}
        if args.bot:  # It is not saved, since a stranger's file could then run any program.
            file.options["--bot"] = args.bot
        if language in ADDED:
            file.options["--language"] = str(ADDED[language].file)
        file.keep(match)  # A file that cannot be used should fail before the first move.
    Sitting(match, seat, bot, ink, file).play()
    return 0
