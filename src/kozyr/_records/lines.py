"""Lines of text from files as people save them."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from kozyr._arguments import brief
from kozyr._errors import KozyrError, NotationError

MAX_LINE = 1_000_000
_CHUNK = 1 << 16
_LINE_END = re.compile(r"\r\n|\r|\n")
# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# A byte that the encoding cannot read is decoded as one of these, so its line can be named.
_UNDECODED = re.compile("[\udc00-\udcff]")
codecs.register_error("kozyr.mark", lambda error: ("\udcff", getattr(error, "end", 0)))


def _detect(start: bytes, encoding: str | None) -> str:
    for mark, name in _MARKS:
        if start.startswith(mark):
            return name
    unordered = encoding is not None and codecs.lookup(encoding).name == "utf-16"
    if encoding is not None and not unordered:
        return encoding
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if unordered or max(even, odd) * 4 > len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _chunks(file: IO[str] | IO[bytes], encoding: str | None) -> Iterator[str]:
    first = file.read(_CHUNK)
    if isinstance(first, str):
        yield from chain([first], iter(lambda: str(file.read(_CHUNK)), ""))
        return
    try:
        bytes(4).decode(encoding or "utf-8", "ignore")  # This also refuses codecs not for text.
    except (LookupError, ValueError):
        raise KozyrError(f"unknown encoding {brief(encoding)}") from None
    name = _detect(first, encoding or None)
    decoder = codecs.getincrementaldecoder(name)("kozyr.mark")
    data: str | bytes = first
    try:
        while isinstance(data, bytes) and data:
            yield decoder.decode(data)
            data = file.read(_CHUNK)
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise NotationError(f"the text cannot be read as {name}: {error}") from None


def _checked(number: int, line: str) -> tuple[int, str]:
    if len(line) > MAX_LINE:
        raise NotationError(f"line {number}: a line may have at most {MAX_LINE} characters")
    if _UNDECODED.search(line):
        raise NotationError(
            f"line {number}: the text is not in the encoding it was read in. Save it as UTF-8, or "
            "name its encoding, such as cp1251 (Windows Cyrillic) or cp1254 (Windows Turkish)"
        )
    return number, line.lstrip("\ufeff")


def numbered_lines(
    source: str | bytes | IO[str] | IO[bytes], encoding: str | None = None
) -> Iterator[tuple[int, str]]:
    """Each line of a text or an open file, with its number, read a chunk at a time."""
    if isinstance(source, str):
        source = io.StringIO(source, newline="")
    elif isinstance(source, bytes):
        source = io.BytesIO(source)
    number, rest = 0, ""
    for chunk in _chunks(source, encoding):
        text = rest + chunk
        held = "\r" if text.endswith("\r") else ""  # Its line feed may start the next chunk.
        *lines, rest = _LINE_END.split(text.removesuffix(held))
        for line in lines:
            number += 1
            yield _checked(number, line)
        _checked(number + 1, rest)
        rest += held
    if rest:
        yield _checked(number + 1, rest.removesuffix("\r"))
