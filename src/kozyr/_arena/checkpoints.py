"""A run's finished deals on disk: a line that says which run it is, then a line for each deal.

The file is only ever added to. A line that a crash has torn fails its checksum, and that deal is
played again. A bot may change as it plays, so a run also adds the marks that its bots end with.
"""

import json
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import chain
from time import monotonic
from typing import Any
from zlib import crc32

from kozyr._arena.identity import Identity
from kozyr._arena.playing import Contest, Outcome, Played
from kozyr._base.arguments import brief, expect
from kozyr._base.errors import KozyrError
from kozyr._language.captions import harmless

_FORMAT = {"kozyr checkpoint": 1}
_MAX_HEADER = 2**20
_SYNC_SECONDS = 5


def _identity(kind: str, contest: Contest, bots: list[Identity]) -> dict[str, Any]:
    return {
        "kind": kind,
        "rules line": str(contest.rules),
        "seed": contest.seed,
        "number of bots": len(contest.bots),
        **{f"bot {index}": bot.description for index, bot in enumerate(bots)},
        **{f"name for bot {index}": name for index, name in enumerate(contest.names)},
        "setting of records": contest.records,
        "setting of matches": contest.matches,
    }


class Checkpoint:
    """Opening it starts the file, or checks that it is this run's. It may supply the seed."""

    def __init__(self, path: str | os.PathLike[str], kind: str, contest: Contest) -> None:
        expect(path, (str, os.PathLike), "checkpoint", "a path")
        self._path = os.fsdecode(path)
        if os.path.exists(self._path) and not os.path.isfile(self._path):
            raise self._refusal("it is not a regular file")
        self._bots, bots = contest.bots, [*map(Identity, contest.bots)]
        identity, marks = _identity(kind, contest, bots), [bot.mark for bot in bots]
        with self._reporting(), open(self._path, "a+b") as file:
            file.seek(0)
            if header := file.readline(_MAX_HEADER):
                # Every checksum starts from the header's, so no other run's line can pass.
                self._salt = crc32(header.strip())
                self._check(header, identity, contest, bots)
            else:
                header = json.dumps(_FORMAT | identity | {"marks": marks}).encode()
                self._salt, self._marks = crc32(header), [marks]
                file.write(header)
                file.flush()
                os.fsync(file.fileno())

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

    def _check(
        self, header: bytes, identity: dict[str, Any], contest: Contest, bots: list[Identity]
    ) -> None:
        stored = None
        with suppress(ValueError, RecursionError):
            stored = json.loads(header)
        if not isinstance(stored, dict) or not _FORMAT.items() <= stored.items():
            raise self._refusal("the file holds something else, or its first line is damaged")
        if not contest.seeded and isinstance(stored.get("seed"), int):
            identity["seed"] = contest.seed = stored["seed"]
        self._marks = [line["marks"] for line in chain([stored], self._lines()) if "marks" in line]
        stored.setdefault("setting of matches", False)  # Release 1.1 had no such setting.
        checked = {f"bot {index}": (index, bot) for index, bot in enumerate(bots)}
        for field, value in identity.items():
            if field in checked:
                self._check_bot(*checked[field], stored.get(field))
            elif (theirs := stored.get(field)) != value:
                raise self._refusal(f"it is of another run: its {field} is {theirs}, not {value}")

    def _check_bot(self, index: int, bot: Identity, theirs: object) -> None:
        if bot.mark is not None and any(
            bot.mark in marks[index : index + 1] for marks in self._marks
        ):
            return
        if bot.description != theirs:
            cause = f"it is of another run: its bot {index} is {theirs}, not {bot.description}"
        elif bot.name is None and (self._marks or not bot.is_described_in_full):
            cause = f"it may be of another run: its bot {index} is not known to be unchanged"
        else:
            return
        raise KozyrError(
            f"{self._refusal(cause)}. A bot with a `checkpoint_name` is known by that name alone: "
            f"if this is the same bot, set bot.checkpoint_name = {theirs!r}, or give a command "
            "--same-bots"
        )

    def _checksum(self, body: bytes) -> bytes:
        return b"%08x" % crc32(body, self._salt)

    def stored(self) -> Generator[Played]:
        return (Played(*line) for line in self._lines() if isinstance(line, list))

    def _lines(self) -> Generator[Any]:
        with self._reporting(), open(self._path, "rb") as file:
            for line in file:
                checksum, _, body = line.strip().partition(b" ")
                if checksum == self._checksum(body):
                    yield json.loads(body)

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
                if (marks := [Identity(bot).mark for bot in self._bots]) not in self._marks:
                    self._append(file, {"marks": marks})
                self._sync(file)

    def _append(self, file: FileIO, line: object) -> None:
        body = json.dumps(line, separators=(",", ":")).encode()
        with self._reporting():  # The line break comes first, to end any torn line.
            file.write(b"\n%b %b" % (self._checksum(body), body))

    def _sync(self, file: FileIO) -> None:
        with self._reporting():
            os.fsync(file.fileno())
