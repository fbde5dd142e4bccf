"""Reading a file that holds one record, or one position, which may run over several lines."""

import re
from collections.abc import Iterator
from itertools import chain

from kozyr._base.arguments import visible
from kozyr._base.cards import MAX_TEXT
from kozyr._base.errors import NotationError
from kozyr._language.phrases import phrase
from kozyr._match.match import Match
from kozyr._model.game import Game
from kozyr._model.game_names import leading_titles
from kozyr._model.view import View
from kozyr._notation.position_text import from_text, is_view_line, view_from_text
from kozyr._records.fields import (
    MAX_TITLE_LINES,
    at_line,
    check_line,
    is_header,
    line_numbered,
    located,
    without_comment,
)
from kozyr._records.reading import only_record

_HANDS = re.compile(r";\s*hands\b", re.IGNORECASE)


def _names_a_game(line: str) -> bool:
    return bool(leading_titles(line.partition(";")[0].split())[0])


def read_line(text: str, dialect: str | None) -> Game | View:
    return (view_from_text if is_view_line(text) else from_text)(text, dialect=dialect)


def _only_position(lines: list[tuple[int, str]], dialect: str | None) -> Game | View:
    # A title may start with a game's name too, but it has no clause for the hands.
    starts = [at for at, (_, line) in enumerate(lines) if _names_a_game(line) or not at]
    texts = [
        (lines[start][0], " ".join(line for _, line in lines[start:end]))
        for start, end in zip(starts, [*starts[1:], None], strict=False)
    ]
    positions = [(number, text) for number, text in texts if _HANDS.search(visible(text))]
    if not positions:
        raise NotationError(phrase("record.no_position"))
    if len(positions) > 1:
        raise at_line(positions[1][0], phrase("record.second_position"))
    number, text = positions[0]
    with located(line_numbered(number)):
        return read_line(text, dialect)


def read_start(lines: Iterator[tuple[int, str]], dialect: str | None) -> Game | Match | View:
    """The position or the record."""
    seen: list[tuple[int, str]] = []
    for number, line in lines:
        with located(line_numbered(number)):
            check_line(line)
        if text := without_comment(line):
            seen.append((number, text))
        if is_header(text):
            return only_record(chain(seen, lines), dialect)
        if len(text) > MAX_TEXT or len(seen) > MAX_TITLE_LINES:
            raise at_line(
                number, phrase("record.long_position", count=MAX_TITLE_LINES, most=MAX_TEXT)
            )
    return _only_position(seen, dialect)
