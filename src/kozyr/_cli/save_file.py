"""A saved match on disk. It is replaced whole or not at all, and never replaces another file."""

from __future__ import annotations

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from kozyr._base.errors import KozyrError
from kozyr._engine.match import Match
from kozyr._records import dumps, loads
from kozyr._records.fields import MAX_RECORD, located

_MAX_BYTES = 4 * MAX_RECORD


class SaveFile:
    def __init__(self, name: str) -> None:
        try:
            usable = name and b"\0" not in os.fsencode(name)
        except UnicodeError:
            usable = False
        if not usable:
            raise KozyrError(f"{name!r} is not a file name on this system")
        self.name = name
        # Through a link, so that the link itself is not replaced.
        self.path = Path(os.path.realpath(os.path.expanduser(name)))
        self._known: bytes | None = None

    def _content(self) -> bytes:
        with self.path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
        if len(content) > _MAX_BYTES:
            raise KozyrError(f"{self.name}: a saved match may have at most {_MAX_BYTES} bytes")
        return content

    def read(self, encoding: str | None) -> Match:
        content = self._content()
        with located(self.name):
            match = loads(content, encoding=encoding)
            if not isinstance(match, Match):
                raise KozyrError("this is the record of one game; only a match can be resumed")
        self._known = content
        return match

    def write(self, match: Match) -> None:
        content = dumps(match).encode()
        try:
            self._check_ownership()
            self._replace(content)
        except OSError as error:
            raise KozyrError(f"cannot save to {self.name}: {error.strerror or error}") from None
        self._known = content

    def _check_ownership(self) -> None:
        if not self.path.exists():
            return
        if self._known is None:
            raise KozyrError(f"{self.name} already exists: choose another name, or --resume it")
        if not self.path.is_file() or self._content() != self._known:
            raise KozyrError(f"{self.name} was changed by something else, so it is left as it is")
        if not os.access(self.path, os.W_OK):
            raise KozyrError(f"{self.name} is read-only")

    def _replace(self, content: bytes) -> None:
        handle, temporary = tempfile.mkstemp(".tmp", ".kozyr-", self.path.parent)
        try:
            with open(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(self.path, temporary)
            os.replace(temporary, self.path)
        except BaseException:
            with suppress(OSError):
                os.unlink(temporary)
            raise
        with suppress(OSError):  # Not every system can sync a directory.
            directory = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(directory)
            finally:
                os.close(directory)
