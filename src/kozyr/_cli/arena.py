"""`kozyr arena`: bots against each other on duplicate deals."""

from __future__ import annotations

import argparse
import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from kozyr._arena.playing import arena
from kozyr._cli.bot_argument import NAMES, bot_of
from kozyr._cli.game_argument import add_game_argument, rules_of
from kozyr._cli.start_argument import add_json_argument, report
from kozyr._search.threads import thread_count


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser("arena", help="compare bots")
    add_game_argument(parser)
    parser.add_argument(
        "--bots",
        default="expert,greedy",
        help=f"a list of {NAMES}, as in expert:20ms,greedy; the last fills the other sides",
    )
    parser.add_argument("--deals", type=int, default=100, help="default 100")
    parser.add_argument("--seed", type=int, default=0, help="default 0")
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--records", metavar="FILE", help="write every game to a new file")
    add_json_argument(parser)
    return parser


@contextmanager
def _new_file(name: str) -> Iterator[IO[str]]:
    """Made first, so that a bad name fails at once, and removed if the run fails."""
    with open(name, "x", encoding="utf-8") as file:
        try:
            yield file
            file.flush()
        except BaseException:
            with suppress(OSError):  # Closing tries the failed write again.
                file.close()
            os.remove(name)
            raise


def run(args: argparse.Namespace) -> int:
    rules = rules_of(args)
    names = [name.strip() for name in args.bots.split(",")]
    names += names[-1:] * (len(rules.sides) - len(names))
    bots = [bot_of(name, (args.seed + index) % 2**64) for index, name in enumerate(names)]
    with ExitStack() as stack:
        pool = None
        if thread_count(args.processes, "--processes") > 1:
            from concurrent.futures import ProcessPoolExecutor

            # Ctrl-C reaches the workers too, and each would print a traceback.
            pool = ProcessPoolExecutor(
                args.processes, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_DFL)
            )
            stack.enter_context(pool)
        file = None if args.records is None else stack.enter_context(_new_file(args.records))
        result = arena(rules, bots, args.deals, seed=args.seed, executor=pool, records=bool(file))
        if file:
            file.write("\n".join(result.records))
    scores = [
        {"bot": name}
        | {
            field: getattr(score, field)
            for field in ("mean_return", "return_interval", "win_rate", "win_interval", "draw_rate")
        }
        | ({} if result.deals > 1 else {"return_interval": None})
        for name, score in zip(names, result.scores, strict=True)
    ]
    data = {"rules": str(rules), "deals": result.deals, "games": result.games, "bots": scores}
    return report(args, data, [str(result)])
