"""What the commands that compare bots share: their flags, their workers and their records."""

import argparse
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from kozyr._arena.identity import Identity
from kozyr._arena.playing import Bot
from kozyr._arena.results import ArenaError
from kozyr._base.errors import KozyrError
from kozyr._cli.bot_argument import bot_of
from kozyr._cli.start_argument import add_json_argument, report
from kozyr._model.rules import Rules
from kozyr._search.threads import thread_count

_DEALS = 100
_MAX_PROCESSES_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more.


def add_contest_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--deals", type=int, help=f"default {_DEALS}")
    parser.add_argument(
        "--matches", action="store_true", help="play whole matches, which --deals then counts"
    )
    parser.add_argument("--seed", type=int, default=0, help="default 0")
    parser.add_argument("--processes", type=int, default=1, help="how many to play in")
    parser.add_argument("--records", metavar="FILE", help="write every game to a new file")
    parser.add_argument(
        "--checkpoint", metavar="FILE", help="keep each finished deal here, and resume from it"
    )
    parser.add_argument(
        "--same-bots",
        action="store_true",
        help="resume although a bot, such as an engine, is not known to be unchanged",
    )
    parser.add_argument(
        "--seconds", type=float, help="for a move of an engine, or of a bot without a budget"
    )
    add_json_argument(parser)


def bot_names(args: argparse.Namespace) -> list[str]:
    """A comma between quotes is part of an engine's command."""
    found = re.findall(r"""((?:"[^"]*"|'[^']*'|[^,])*),""", f"{args.bots},")
    return [name.strip() for name in found]


def seeded_bots(names: list[str], args: argparse.Namespace) -> list[Bot]:
    bots: list[Bot] = [
        bot_of(name, (args.seed + n) % 2**64, args.seconds) for n, name in enumerate(names)
    ]
    for bot in bots if args.same_bots else ():
        if (identity := Identity(bot)).mark is None and hasattr(bot, "__dict__"):
            vars(bot)["checkpoint_name"] = identity.description
    return bots


def _start_worker() -> None:
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # Ctrl-C reaches the workers too, and each would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # If the command is killed, a pool's workers would wait for tasks for ever.
    threading.Thread(target=end_with_parent, daemon=True).start()


def _end_workers() -> None:
    """If Ctrl-C reached this process alone, a worker may be waiting for a slow bot."""
    from multiprocessing import active_children

    for worker in active_children():
        worker.terminate()


def _pool(processes: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor

    if sys.platform == "win32":
        processes = min(processes, _MAX_PROCESSES_ON_WINDOWS)
    return ProcessPoolExecutor(processes, initializer=_start_worker)


@contextmanager
def _records_file(name: str, checkpoint: str | None) -> Iterator[IO[str]]:
    """Made first, so that a bad name fails at once, and removed if the run fails."""
    if checkpoint is not None and os.path.realpath(checkpoint) == os.path.realpath(name):
        raise KozyrError("--records and --checkpoint need a file each")
    left_by_a_kill = checkpoint is not None and os.path.isfile(name) and not os.path.getsize(name)
    with open(name, "w" if left_by_a_kill else "x", encoding="utf-8") as file:
        try:
            yield file
            file.flush()
        except BaseException:
            with suppress(OSError):  # Closing tries the failed write again.
                file.close()
            os.remove(name)
            raise


def run_contest(
    args: argparse.Namespace,
    rules: Rules,
    play: Callable[..., Any],
    as_json: Callable[[Any], dict[str, Any]],
    as_text: Callable[[Any], str] = str,
) -> int:
    """Call `play` with the shared options, and report what it finished even if it was cut short."""
    result, stopped = None, None
    try:
        with ExitStack() as stack:
            options = {"seed": args.seed, "checkpoint": args.checkpoint, "matches": args.matches}
            if thread_count(args.processes, "--processes") > 1:
                options["executor"] = stack.enter_context(_pool(args.processes))
            file = None
            if args.records is not None:
                file = stack.enter_context(_records_file(args.records, args.checkpoint))
            try:
                result = play(
                    _DEALS if args.deals is None else args.deals, records=bool(file), **options
                )
            except (ArenaError, KeyboardInterrupt) as error:
                result, stopped = getattr(error, "result", None), error
                if isinstance(error, KeyboardInterrupt) and "executor" in options:
                    _end_workers()
                # With a checkpoint, the run that finishes writes all the records.
                if not (result and result.deals) or args.checkpoint is not None:
                    raise
            if file and result:
                file.write("\n".join(result.records))
    finally:
        if result and result.deals:
            totals = {"rules": str(rules), "deals": result.deals, "games": result.games}
            report(args, totals | as_json(result), [as_text(result)])
    if stopped is not None:
        raise stopped
    return 0
