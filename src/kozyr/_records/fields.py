"""Splitting lines into records, and a record into its fields. Nothing is played here."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from kozyr._base.arguments import INVISIBLE, brief, lower_case, trimmed, visible
from kozyr._base.errors import KozyrError, NotationError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._language.phrases import Phrase, phrase

FORMAT_VERSION = 2  # It added tags, `conceded`, `finished`, and `resigned` in the record of a game.
MAX_RECORD = 16_000_000
MAX_RECORD_LINES = 500_000
MAX_GAME_MOVES = 250_000
MAX_TITLE_LINES = 100
MAX_LINE = 1_000_000
UNDECODED = "\udcff"  # A byte that the encoding cannot read becomes this, so its line can be named.
WRONG_ENCODING = phrase("record.wrong_encoding")
NO_START = phrase("record.no_start")
_DEAL_KEYS = ("dealer", "leader", "deck", "position", "moves", "result", "conceded")
_ENDINGS = ("result", "conceded", "resigned", "finished", "totals")
_KEYS = "|".join((*_DEAL_KEYS, "rules", "seed", "resigned", "finished", "totals"))
_FIELD = re.compile(rf"({_KEYS}|name\s*[0-9]{{1,2}})\s*:(.*)", re.IGNORECASE | re.DOTALL)
_STILL_A_TITLE = re.compile("conceded|finished", re.IGNORECASE)  # As it was in format 1.
_HEADER = re.compile(r"kozyr\s+(game|match)\s+([0-9]{1,9})", re.IGNORECASE)
# Where a file with no last newline was joined to another.
_JOINED = re.compile(
    rf"(?!\s*(?:name|tag))([^#]*[^#\s])(?=kozyr )({_HEADER.pattern}\s*)", re.IGNORECASE
)
_DAMAGED_HEADER = re.compile(r"kozyr\b", re.IGNORECASE)
_UNDECODED = re.compile(f"[\udc00-{UNDECODED}]")
_GAME = re.compile(r"game\s+([0-9]{1,9})\s*:?", re.IGNORECASE)
_STRING = r'"(?:[^"\\]|\\.)*+"'
_TAG = re.compile(rf'tag\s++({_STRING}|[^":]++)\s*+:(.*)', re.IGNORECASE | re.DOTALL)
# The start of a field, up to the end of its quoted parts.
_QUOTED = re.compile(rf"(?:\s*+tag\s++{_STRING}\s*+|[^#:]*+):(?:\s*+{_STRING})?", re.IGNORECASE)
_UP_TO_VALUE = re.compile(rf'^[^:"]*:?[\s{INVISIBLE}]*')


@contextmanager
def located(place: str | Phrase) -> Iterator[None]:
    """Start the message of an error with where it happened. Its class and reason are kept."""
    try:
        yield
    except KozyrError as error:
        words: object = error._words
        if isinstance(error, IllegalMoveError) and not error._phrase:
            words = [words, f"[{error.reason}]"]
        error._reword(phrase("record.located", place=place, error=words))
        raise


def line_numbered(number: int) -> Phrase:
    return phrase("record.line", number=number)


def at_line(number: int, words: Phrase | str) -> NotationError:
    return NotationError(phrase("record.located", place=line_numbered(number), error=words))


def check_line(line: str) -> None:
    if "\0" in line:
        raise NotationError(phrase("record.zero_bytes"))
    if len(line) > MAX_LINE:
        raise NotationError(phrase("record.long_line", count=MAX_LINE))
    if not line.isascii() and _UNDECODED.search(line):
        raise NotationError(WRONG_ENCODING)


def check_size(characters: int, lines: int) -> None:
    if characters > MAX_RECORD:
        raise NotationError(phrase("record.many_characters", count=MAX_RECORD))
    if lines > MAX_RECORD_LINES:
        raise NotationError(phrase("record.many_lines", count=MAX_RECORD_LINES))


class Field:
    """A field's text, which may run over several lines."""

    def __init__(self, line: int, text: str) -> None:
        self.line = line
        self.parts = [(line, text)]

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.parts).strip()


class Section:
    """The fields of a record as a whole, or of one deal in a match."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.fields: dict[str, Field] = {}
        self.tags: list[tuple[str, Field]] = []


class Record(Section):
    def __init__(self, line: int, kind: str) -> None:
        super().__init__(line)
        self.kind = kind
        self.deals: list[Section] = []
        self._size = self._lines = 0
        self._open: Field | None = None
        self.is_ended = False  # Its last field is one that a record ends with.
        self._in_deal = False  # A tag belongs where the line before it does.

    def add(self, number: int, text: str) -> None:
        self._size += len(text) + 1
        self._lines += 1
        check_size(self._size, self._lines)
        if field := _FIELD.fullmatch(text):
            self._add_field(number, "".join(lower_case(field[1]).split()), field[2])
        elif tag := _TAG.fullmatch(text):
            section = self.deals[-1] if self._in_deal else self
            section.tags.append((tag[1].strip(), Field(number, tag[2])))
            self._open = None
        elif self.kind == "match" and (game := _GAME.fullmatch(text)):
            if int(game[1]) != len(self.deals) + 1:
                raise NotationError(
                    phrase("record.deal_number", number=len(self.deals) + 1, value=game[1])
                )
            self.deals.append(Section(number))
            self._open, self._in_deal, self.is_ended = None, True, False
        elif self._open is None:
            raise NotationError(phrase("record.not_field", text=brief(text)))
        else:
            self._open.parts.append((number, text))

    def _add_field(self, number: int, key: str, text: str) -> None:
        section: Section = self
        if self.kind == "match" and key in _DEAL_KEYS:
            if not self.deals:
                raise NotationError(phrase("record.outside_deal", name=key))
            section = self.deals[-1]
        if key in section.fields:
            raise NotationError(
                phrase("record.field_twice", name=key, number=section.fields[key].line)
            )
        section.fields[key] = Field(number, text)
        self._in_deal = section is not self
        self.is_ended = section is self and key in _ENDINGS
        self._open = section.fields[key] if key in ("deck", "moves", "position") else None


def comment_in(line: str) -> str:
    """A line from its `#` on, which in a quoted name or tag is only a character."""
    if "#" not in line:
        return ""
    quoted = _QUOTED.match(line)
    return "".join(line[quoted.end() if quoted else 0 :].partition("#")[1:])


def without_comment(line: str) -> str:
    if not line.isascii():  # A name keeps the invisible marks inside it.
        line = _UP_TO_VALUE.sub(lambda start: visible(start[0]), line)
    return trimmed(line.removesuffix(comment_in(line)))


def is_header(text: str) -> bool:
    return _HEADER.fullmatch(text) is not None


def _check_title(text: str, titles: int) -> None:
    if _FIELD.fullmatch(text) and not _STILL_A_TITLE.match(text):
        # Taken for a title, a record with a damaged first line would vanish unnoticed.
        raise NotationError(phrase("record.late_start", error=NO_START, text=brief(text)))
    if titles > MAX_TITLE_LINES:
        raise NotationError(phrase("record.long_title", error=NO_START, count=MAX_TITLE_LINES))


def _parted(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        is_short_text = (
            line.find("kozyr ", 1) > 0 and len(line) < 1000 and line.rstrip().isprintable()
        )
        if is_short_text and (joined := _JOINED.fullmatch(line)):
            yield number, joined[1]
            yield number, joined[2]
        else:
            yield number, line


def split_records(lines: Iterable[tuple[int, str]]) -> Iterator[Record | NotationError]:
    """Each record of a text once it is complete, or its first fault as soon as that is found.

    A title above the first record is passed over, and so is the rest of a faulty record.
    """
    record, titles, in_title, is_start = None, 0, True, _HEADER.fullmatch
    for number, line in _parted(lines):
        text = without_comment(line) if len(line) <= MAX_LINE else ""
        starts = is_start(text)
        if starts and record:
            yield record
        try:
            if starts:
                in_title, is_start = False, _DAMAGED_HEADER.match
                record = _start(number, text)
            if record or in_title:
                check_line(line)
            if text and record and not starts:
                record.add(number, text)
            elif text and in_title:
                _check_title(text, titles := titles + 1)
        except NotationError as error:
            if record and record.is_ended and not starts:  # The fault is in what comes after it.
                yield record
            yield at_line(number, error._words)
            if in_title and len(line) > MAX_LINE:  # It is no text, and may have no end.
                return
            in_title, record = False, None
    if record:
        yield record
    elif in_title and titles:
        yield NotationError(NO_START)


def _start(number: int, text: str) -> Record:
    if not (header := _HEADER.fullmatch(text)):
        raise NotationError(NO_START)
    if not 1 <= (version := int(header[2])) <= FORMAT_VERSION:
        raise NotationError(phrase("record.version", version=version, most=FORMAT_VERSION))
    return Record(number, header[1].lower())
