"""The `kozyr` command.

A command's `run` returns the exit status. A `KozyrError` that it raises is printed as one line.
"""

import argparse
import sys
from collections.abc import Container, Sequence
from importlib import import_module
from typing import NoReturn

from kozyr._base.errors import KozyrError
from kozyr._cli import console
from kozyr._language.phrases import phrase
from kozyr._language.wording import Wording
from kozyr._model.registry import games
from kozyr._version import __version__

# Each is a module of `commands`. Only the one that is named is loaded.
COMMANDS = {
    "play": "play a match against bots",
    "advise": "follow a deal at a real table, with hints",
    "replay": "check the records in files, and show them",
    "hint": "suggest a fair move",
    "review": "list the worst decisions in a record",
    "solve": "solve with open cards",
    "arena": "compare bots",
    "tournament": "rate bots in a round robin",
    "engine": "answer a host's requests for moves",
    "bench": "time perft and random games",
    "perft": "count move sequences",
}

# The last two are what a shell reports for SIGINT and SIGPIPE.
FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        console.complain(f"{message} (see {self.prog} --help)")
        sys.exit(MISUSED)


def build_parser(loaded: Container[str] = COMMANDS) -> argparse.ArgumentParser:
    *others, last = (rules._title for rules in games().values())
    parser = _Parser(prog="kozyr", description=f"{', '.join(others)} and {last}.")
    parser.add_argument("--version", action="version", version=f"kozyr {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        own = subparsers.add_parser(name, help=summary, description=summary)
        if name in loaded:
            command = import_module(f"kozyr._cli.commands.{name}")
            command.add_arguments(own)
            own.set_defaults(run=command.run)
    return parser


def _parse(argv: Sequence[str] | None, args: argparse.Namespace) -> None:
    parser = build_parser((sys.argv[1:] if argv is None else argv)[:2])
    _, rest = parser.parse_known_args(argv, args)
    # argparse cannot go back to GAME after an option, as in `durak --seed 1 players=3`.
    if hasattr(args, "game") and not any(word.startswith("-") for word in rest):
        args.game = [*args.game, *rest]
    elif hasattr(args, "files") and not any(word[1:] and word.startswith("-") for word in rest):
        args.files += rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")


def _run(argv: Sequence[str] | None, args: argparse.Namespace) -> int:
    if sys.stdout is None:
        raise BrokenPipeError
    try:
        _parse(argv, args)
        return int(args.run(args))
    except SystemExit as stop:
        return int(stop.code or 0)
    finally:
        console.flush()


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. Without `argv` it is the whole program."""
    console.prepare()
    args = argparse.Namespace(language=None)
    message: object
    try:
        return _run(argv, args)
    except KeyboardInterrupt:
        status, message = INTERRUPTED, phrase("console.interrupted")
    except BrokenPipeError:
        status, message = PIPE_CLOSED, phrase("console.output_closed")
    except MemoryError:
        status, message = FAILED, phrase("console.no_memory")
    except OSError as error:
        status, message = FAILED, console.cause_of(error)
        if error.filename:
            message = phrase("record.located", place=error.filename, error=message)
    except KozyrError as error:
        status, message = FAILED, error._words
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        status, message = FAILED, f"unexpected {error!r}; python -X dev -m kozyr shows where"
    console.complain(Wording(args.language or "en").write(message))
    if status == INTERRUPTED and argv is None:
        # Python then tidies up and dies by the signal, which is what stops a shell's loop.
        sys.excepthook = lambda *_: None
        raise KeyboardInterrupt
    return status
