"""Lines of text from files as people save them."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain, repeat, takewhile
from typing import IO, Any

from kozyr._base.arguments import brief
from kozyr._base.errors import KozyrError, NotationError
from kozyr._language.phrases import phrase
from kozyr._records.fields import MAX_LINE, UNDECODED, WRONG_ENCODING

Source = str | bytes | IO[str] | IO[bytes]

_CHUNK = 1 << 16
_SAMPLE = 1024  # The encoding is told from this many bytes, however the file hands them over.
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_FILE_MARKS = "\ufeff\x1a"  # Left inside by joining files: a byte-order mark, and DOS's end mark.
# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
codecs.register_error("kozyr.mark", lambda error: (UNDECODED, getattr(error, "end", 0)))


def _detect(start: bytes, encoding: str | None) -> str:
    for mark, name in _MARKS:
        if start.startswith(mark):
            return name
    unordered = encoding is not None and codecs.lookup(encoding).name == "utf-16"
    if encoding is not None and not unordered:
        return encoding
    # In UTF-16, half of each ASCII letter or space is zero, and always the same half.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if unordered or abs(even - odd) > max(len(start) // 32, min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def text_form(content: bytes, encoding: str | None) -> tuple[str, str, str]:
    """The encoding, the byte-order mark and the line end of bytes that have been read as text."""
    name = codecs.lookup(_detect(content[:_SAMPLE], encoding or None)).name.removesuffix("-sig")
    text = content.decode(name)
    line_end = _LINE_END.search(text)
    return name, "\ufeff" * text.startswith("\ufeff"), line_end[0] if line_end else "\n"


def _decoded(chunks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    try:
        bytes(4).decode(encoding or "utf-8", "ignore")  # This also refuses codecs not for text.
    except (LookupError, ValueError):
        raise KozyrError(phrase("record.unknown_encoding", text=brief(encoding))) from None
    start = b""
    while len(start) < _SAMPLE and (chunk := next(chunks, b"")):
        start += chunk
    name = _detect(start[:_SAMPLE], encoding or None)
    decoder = codecs.getincrementaldecoder(name)("kozyr.mark")
    yield from map(decoder.decode, chain([start], chunks))
    yield decoder.decode(b"", final=True)


def _chunks(source: Source, encoding: str | None) -> Iterator[str]:
    chunks: Iterator[Any]
    if isinstance(source, (str, bytes)):
        chunks = (source[at : at + _CHUNK] for at in range(0, len(source), _CHUNK))
    else:
        chunks = takewhile(len, map(source.read, repeat(_CHUNK)))
    try:
        first = next(chunks, b"")
        chunks = chain([first], chunks)
        yield from chunks if isinstance(first, str) else _decoded(chunks, encoding)
    except UnicodeError as error:
        raise NotationError(
            phrase("typed.with_cause", error=WRONG_ENCODING, cause=str(error))
        ) from None


def numbered_lines(source: Source, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line of a text or an open file, with its number, read a chunk at a time.

    They are yet to be checked. One that is too long is handed out as soon as that is clear.
    """
    number, unended, after_return, skipping = 1, io.StringIO(), False, False
    for chunk in filter(None, _chunks(source, encoding)):
        *lines, rest = _LINE_END.split(chunk.removeprefix("\n") if after_return else chunk)
        after_return = chunk.endswith("\r")
        if lines:
            lines[0], unended = unended.getvalue() + lines[0], io.StringIO()
        for line in lines:
            if not skipping:
                yield number, line.strip(_FILE_MARKS)
            number, skipping = number + 1, False
        if not skipping:
            unended.write(rest)
        if unended.tell() > MAX_LINE:
            yield number, unended.getvalue()
            unended, skipping = io.StringIO(), True
    yield number, unended.getvalue().strip(_FILE_MARKS)
