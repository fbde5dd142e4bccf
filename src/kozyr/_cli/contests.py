"""What the commands that compare bots share: their flags, their workers and their records."""

from __future__ import annotations

import argparse
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from kozyr._arena.playing import Bot
from kozyr._arena.results import ArenaError
from kozyr._cli.bot_argument import bot_of
from kozyr._cli.start_argument import add_json_argument, report
from kozyr._search.threads import thread_count

_MAX_PROCESSES_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more.


def add_contest_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--deals", type=int, default=100, help="default 100")
    parser.add_argument("--seed", type=int, default=0, help="default 0")
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--records", metavar="FILE", help="write every game to a new file")
    add_json_argument(parser)


def bot_names(args: argparse.Namespace) -> list[str]:
    return [name.strip() for name in args.bots.split(",")]


def seeded_bots(names: list[str], seed: int) -> list[Bot]:
    return [bot_of(name, (seed + index) % 2**64) for index, name in enumerate(names)]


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


def _pool(processes: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor

    if sys.platform == "win32":
        processes = min(processes, _MAX_PROCESSES_ON_WINDOWS)
    return ProcessPoolExecutor(processes, initializer=_start_worker)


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


def run_contest(
    args: argparse.Namespace,
    play: Callable[..., Any],
    as_json: Callable[[Any], dict[str, Any]],
) -> int:
    """Call `play` with the shared options, and report what it finished even if it was cut short."""
    stopped: BaseException | None = None
    with ExitStack() as stack:
        pool = None
        if thread_count(args.processes, "--processes") > 1:
            pool = stack.enter_context(_pool(args.processes))
        with ExitStack() as files:
            file = None if args.records is None else files.enter_context(_new_file(args.records))
            try:
                result = play(args.deals, seed=args.seed, executor=pool, records=bool(file))
            except (ArenaError, KeyboardInterrupt) as error:
                stopped, result = error, getattr(error, "result", None)
                if result is None or not result.deals:
                    raise
            if file:
                file.write("\n".join(result.records))
        status = report(args, as_json(result), [str(result)])
    if stopped is not None:
        raise stopped
    return status
