"""Carrying a file's title and comments over to a later record of the same match."""

from collections import defaultdict
from collections.abc import Iterator
from textwrap import fill
from typing import NamedTuple

from kozyr._match.match import Match
from kozyr._records.fields import Record, comment_in, split_records, without_comment
from kozyr._records.moves import MoveReader
from kozyr._records.reading import unquoted

Lines = list[tuple[int, str]]


class Place(NamedTuple):
    deal: int  # 0 for the match as a whole.
    field: str
    moves: int = 0  # In the field `moves`, how many come before the comment.


def _places(record: Record) -> dict[int, Place]:
    """By line number."""
    places = {}
    for deal, section in enumerate([record, *record.deals]):
        places[section.line] = Place(deal, "")
        tags = ((f"tag {unquoted(name)}", field) for name, field in section.tags)
        for name, field in *section.fields.items(), *tags:
            places |= {number: Place(deal, name) for number, _ in field.parts}
    return places


def _only_record(lines: Lines) -> Record:
    (record,) = split_records(lines)
    assert isinstance(record, Record)
    return record


def _move_lines(moves: list[str], start: str) -> list[str]:
    text = fill(
        " ".join(moves), 88, initial_indent=start, subsequent_indent="  ", break_on_hyphens=False
    )
    return text.splitlines() or [start.rstrip()]


class Comments:
    """Each stays by its field, or by its move. One whose place is gone goes to the end."""

    def __init__(self, lines: Lines, match: Match) -> None:
        record = _only_record(lines)
        places = _places(record)
        for deal, (section, game) in enumerate(
            zip(record.deals, match._each_game(), strict=True), 1
        ):
            position = game._before(0)
            for number, text in section.fields["moves"].parts if "moves" in section.fields else ():
                MoveReader(None).play(position, [("", text)])
                places[number] = Place(deal, "moves", position.ply)
        self._title = [line for number, line in lines if number < record.line]
        self._above: dict[Place, list[str]] = defaultdict(list)
        self._beside: dict[Place, list[str]] = defaultdict(list)
        self._below: dict[Place, list[str]] = defaultdict(list)
        self._last: list[str] = []
        move_above = None  # Any other comment on a line of its own is about what follows it.
        for number, line in lines[len(self._title) :]:
            comment = comment_in(line)
            if without_comment(line):
                place = places[number]
                move_above = place if place.field == "moves" else None
                self._above[place._replace(moves=0)] += self._last
                self._last = []
                if comment:
                    self._beside[place].append(comment)
            elif comment:
                (self._below[move_above] if move_above else self._last).append(line.rstrip())

    def _commented(self, place: Place, lines: list[str]) -> list[str]:
        lines[-1] = "  ".join([lines[-1], *self._beside.get(place, ())])
        return lines + self._below.get(place, [])

    def _moves(self, deal: int, text: str) -> Iterator[str]:
        """Broken wherever a comment was. Those of moves that are undone follow the last."""
        moves, start, done = text.split(), "moves: ", 0
        for place in sorted({*self._beside, *self._below}):
            if place[:2] == (deal, "moves"):
                yield from self._commented(place, _move_lines(moves[done : place.moves], start))
                start, done = "  ", place.moves
        if moves[done:] or start != "  ":
            yield from _move_lines(moves[done:], start)

    def added_to(self, text: str) -> str:
        lines = list(enumerate(text.splitlines(), 1))
        record = _only_record(lines)
        places, written = _places(record), list(self._title)
        for number, line in lines:
            if (place := places.get(number)) is None:
                written.append(line)
                continue
            is_first = place != places.get(number - 1)
            written += self._above.get(place, ()) if is_first else ()
            if place.field != "moves":
                written += self._commented(place, [line]) if is_first else [line]
            elif is_first:
                written += self._moves(
                    place.deal, record.deals[place.deal - 1].fields["moves"].text
                )
        for comments in self._above, self._beside:
            gone = (place for place in comments if place._replace(moves=0) not in places.values())
            written += (comment for place in gone for comment in comments[place])
        return "\n".join([*written, *self._last]) + "\n"
