"""The `kozyr` command. Each command is a module with `add_parser(subparsers)` and `run(args)`.

`run` returns the exit status. To fail it raises a `KozyrError`, which is printed as one line.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from kozyr._base.errors import KozyrError
from kozyr._cli import advise, arena, bench, console, hint, perft, play, replay, solve, tournament
from kozyr._engine.registry import games
from kozyr._version import __version__

COMMANDS = (play, advise, replay, hint, solve, arena, tournament, bench, perft)

# The last two are what a shell reports for SIGINT and SIGPIPE.
FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        console.complain(f"{message} (see {self.prog} --help)")
        sys.exit(MISUSED)


def build_parser() -> argparse.ArgumentParser:
    *others, last = (rules._title for rules in games().values())
    parser = _Parser(prog="kozyr", description=f"{', '.join(others)} and {last}.")
    parser.add_argument("--version", action="version", version=f"kozyr {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.add_parser(subparsers).set_defaults(run=command.run)
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = build_parser()
    args, rest = parser.parse_known_args(argv)
    # argparse cannot go back to GAME after an option, as in `durak --seed 1 players=3`.
    if hasattr(args, "game") and not any(word.startswith("-") for word in rest):
        args.game = [*args.game, *rest]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return args


def _run(argv: Sequence[str] | None) -> int:
    if sys.stdout is None:
        raise BrokenPipeError
    try:
        args = _parse(argv)
        return int(args.run(args))
    except SystemExit as stop:
        return int(stop.code or 0)
    finally:
        console.flush()


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. Without `argv` it is the whole program."""
    console.prepare()
    try:
        return _run(argv)
    except KeyboardInterrupt:
        status, message = INTERRUPTED, "interrupted"
    except BrokenPipeError:
        status, message = PIPE_CLOSED, "the output was closed"
    except MemoryError:
        status, message = FAILED, "out of memory"
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        status, message = FAILED, f"{place}{error.strerror or error}"
    except KozyrError as error:
        status, message = FAILED, str(error)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        status, message = FAILED, f"unexpected {error!r}; python -X dev -m kozyr shows where"
    console.complain(message)
    if status == INTERRUPTED and argv is None:
        # Python then tidies up and dies by the signal, which is what stops a shell's loop.
        sys.excepthook = lambda *_: None
        raise KeyboardInterrupt
    return status
