"""A run's finished deals on disk: a line that says which run it is, then a line for each deal.

The file is only ever added to. A line that a crash has torn fails its checksum, and that deal is
played again.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from time import monotonic
from typing import Any
from zlib import crc32

from kozyr._arena.playing import Bot, Contest, Outcome, Played
from kozyr._base.arguments import brief, expect
from kozyr._base.captions import harmless
from kozyr._base.errors import KozyrError

_FORMAT = {"kozyr checkpoint": 1}
_MAX_HEADER = 2**20
_SYNC_SECONDS = 5


def _described(bot: Bot) -> str:
    """The bot's `repr`, or else its class and arguments. Its pickle would change as it plays."""
    text = repr(bot)
    if text == object.__repr__(bot):
        code = getattr(getattr(bot, "__init__", None), "__code__", None)
        names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount] if code else ()
        held = {name: getattr(bot, name, getattr(bot, f"_{name}", None)) for name in names}
        settings = (
            # The order of a set differs from one process to the next.
            f"{name}={sorted(map(repr, value)) if isinstance(value, set | frozenset) else value!r}"
            for name, value in held.items()
            if value is not None
        )
        text = f"{type(bot).__name__}({', '.join(settings)})"
    text = re.sub(r" at 0x[0-9A-Fa-f]+", "", text)
    return text if len(text) <= 200 else f"{text[:180]}... #{crc32(ascii(text).encode()):08x}"


def _identity(kind: str, contest: Contest) -> dict[str, Any]:
    return {
        "kind": kind,
        "rules line": str(contest.rules),
        "seed": contest.seed,
        "number of bots": len(contest.bots),
        **{f"bot {index}": _described(bot) for index, bot in enumerate(contest.bots)},
        **{f"name for bot {index}": name for index, name in enumerate(contest.names)},
        "setting of records": contest.records,
    }


class Checkpoint:
    """Opening it starts the file, or checks that it is this run's. It may supply the seed."""

    def __init__(self, path: str | os.PathLike[str], kind: str, contest: Contest) -> None:
        expect(path, (str, os.PathLike), "checkpoint", "a path")
        self._path = os.fsdecode(path)
        if os.path.exists(self._path) and not os.path.isfile(self._path):
            raise self._refusal("it is not a regular file")
        identity = _identity(kind, contest)
        with self._reporting(), open(self._path, "a+b") as file:
            file.seek(0)
            if header := file.readline(_MAX_HEADER):
                self._check(header, identity, contest)
            else:
                header = json.dumps(_FORMAT | identity).encode()
                file.write(header)
                file.flush()
                os.fsync(file.fileno())
        # Every checksum starts from the header's, so no other run's line can pass.
        self._salt = crc32(header.strip())

    def _refusal(self, cause: str) -> KozyrError:
        return KozyrError(f"cannot use the checkpoint {brief(self._path)}: {harmless(cause)}")

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except KozyrError:
            raise
        except (OSError, ValueError) as error:  # A name that no file can have is a ValueError.
            raise self._refusal(str(getattr(error, "strerror", None) or error)) from None

    def _check(self, header: bytes, identity: dict[str, Any], contest: Contest) -> None:
        stored = None
        with suppress(ValueError, RecursionError):
            stored = json.loads(header)
        if not isinstance(stored, dict) or not _FORMAT.items() <= stored.items():
            raise self._refusal("the file holds something else, or its first line is damaged")
        if not contest.seeded and isinstance(stored.get("seed"), int):
            identity["seed"] = contest.seed = stored["seed"]
        for field, value in identity.items():
            if (theirs := stored.get(field)) != value:
                raise self._refusal(f"it is of another run: its {field} is {theirs}, not {value}")

    def _checksum(self, body: bytes) -> bytes:
        return b"%08x" % crc32(body, self._salt)

    def stored(self) -> Generator[Played]:
        with self._reporting(), open(self._path, "rb") as file:
            for line in file:
                checksum, _, body = line.strip().partition(b" ")
                if checksum == self._checksum(body):
                    yield Played(*json.loads(body))

    def storing(self, outcomes: Iterable[Outcome]) -> Generator[Outcome]:
        """Pass the outcomes on, each finished deal once it is in the file."""
        with self._reporting():
            file = FileIO(self._path, "a")
        with file:
            synced = monotonic()
            try:
                for outcome in outcomes:
                    if isinstance(outcome, Played):
                        self._append(file, outcome)
                    if monotonic() > synced + _SYNC_SECONDS:
                        self._sync(file)
                        synced = monotonic()
                    yield outcome
            finally:
                self._sync(file)

    def _append(self, file: FileIO, played: Played) -> None:
        body = json.dumps(played, separators=(",", ":")).encode()
        with self._reporting():  # The line break comes first, to end any torn line.
            file.write(b"\n%b %b" % (self._checksum(body), body))

    def _sync(self, file: FileIO) -> None:
        with self._reporting():
            os.fsync(file.fileno())
