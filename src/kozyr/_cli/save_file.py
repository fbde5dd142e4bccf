"""A saved match on disk. It is replaced whole or not at all, and never replaces another file.

A file that was read is written back in the same encoding, with the same mark, line ends, title
and comments.
"""

import os
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kozyr._base.errors import KozyrError
from kozyr._cli.console import cause_of
from kozyr._language.captions import harmless
from kozyr._language.phrases import phrase
from kozyr._match.match import Match
from kozyr._records import dumps, loads
from kozyr._records.comments import Comments
from kozyr._records.fields import MAX_RECORD, located
from kozyr._records.lines import numbered_lines, text_form
from kozyr._records.writing import escaped

_MAX_BYTES = 4 * MAX_RECORD


def _progress(match: Match) -> tuple[int, int, int | None]:
    return len(match._played), match.game.ply, match.resigned


def _shell_word(word: str) -> str:
    quoted = shlex.quote(word)
    return f'"{word}"' if os.name == "nt" and quoted != word else quoted


class SaveFile:
    def __init__(self, name: str, comments: Comments | None = None) -> None:
        try:
            usable = name and b"\0" not in os.fsencode(name)
        except UnicodeError:
            usable = False
        if not usable:
            raise KozyrError(phrase("save.bad_name", text=repr(name)))
        self.name, self.comments = name, comments
        # Through a link, so that the link itself is not replaced.
        self.path = Path(os.path.realpath(os.path.expanduser(name)))
        self._known: bytes | None = None
        self._progress: tuple[int, int, int | None] | None = None
        self._encoding, self._mark, self._line_end = "utf-8", "", "\n"
        self.options: dict[str, str] = {}  # What reading it again would need.
        self.unsaved_options: dict[str, str] = {}  # The player's choices that it does not yet hold.

    def _content(self) -> bytes:
        with self.path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
        if len(content) > _MAX_BYTES:
            raise KozyrError(phrase("save.too_large", file=self.name, count=_MAX_BYTES))
        return content

    def read(self, encoding: str | None) -> Match:
        content = self._content()
        with located(self.name):
            match = loads(content, encoding=encoding)
            if not isinstance(match, Match):
                raise KozyrError(phrase("save.one_game"))
        self._known, self._progress = content, _progress(match)
        self._encoding, self._mark, self._line_end = text_form(content, encoding)
        self.comments = Comments(list(numbered_lines(content, encoding)), match)
        if encoding:
            self.options["--encoding"] = encoding
        return match

    def write(self, match: Match) -> None:
        record = dumps(match)
        content = self._encoded(self.comments.added_to(record) if self.comments else record)
        with self._failure_named():
            self._check_ownership()
            self._replace(content)
        self._known, self._progress, self.unsaved_options = content, _progress(match), {}

    def keep(self, match: Match) -> None:
        """Write the match if play has gone on since the file was read or written."""
        if _progress(match) != self._progress or not self.path.exists():
            self.write(match)
        else:
            with self._failure_named():
                self._check_ownership()

    def resume_command(self) -> str:
        options = {"--resume": self.name} | self.options | self.unsaved_options
        words = (
            option + ("=" if value.startswith("-") else " ") + _shell_word(value)
            for option, value in options.items()
        )
        return harmless(f"kozyr play {' '.join(words)}")

    def _encoded(self, record: str) -> bytes:
        name = self._encoding
        lacking = (c for c in set(record) if c.encode(name, "ignore").decode(name) != c)
        escapes = {ord(c): escaped(c) for c in lacking} | {ord("\n"): self._line_end}
        return (self._mark + record.translate(escapes)).encode(name)

    @contextmanager
    def _failure_named(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise KozyrError(phrase("save.cannot", file=self.name, cause=cause_of(error))) from None

    def _check_ownership(self) -> None:
        if not self.path.exists():
            return
        if self._known is None:
            raise KozyrError(phrase("save.exists", file=self.name))
        if not self.path.is_file() or self._content() != self._known:
            raise KozyrError(phrase("save.changed", file=self.name))
        if not os.access(self.path, os.W_OK):
            raise KozyrError(phrase("save.read_only", file=self.name))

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
