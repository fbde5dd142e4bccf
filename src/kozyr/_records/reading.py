"""Reading records. Every move is replayed and checked."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import IO, Any, TypeVar

from kozyr._base.arguments import brief, expect, lower_case, written_number, written_numbers
from kozyr._base.cards import parse_cards
from kozyr._base.errors import NotationError
from kozyr._base.value import public
from kozyr._language.phrases import phrase
from kozyr._match.match import Match
from kozyr._model.game import Game
from kozyr._model.rules import Rules
from kozyr._model.rules_text import parse_rules
from kozyr._notation.position_text import from_text
from kozyr._records.fields import (
    NO_START,
    Record,
    Section,
    at_line,
    line_numbered,
    located,
    split_records,
)
from kozyr._records.lines import numbered_lines
from kozyr._records.moves import MoveReader

T = TypeVar("T")


def _take(section: Section, key: str, read: Callable[[str], T]) -> T | None:
    """Read a field, and remove it, so that what is left over can be refused."""
    field = section.fields.pop(key, None)
    if field is None:
        return None
    with located(line_numbered(field.line)):
        return read(field.text)


def _need(section: Section, key: str, read: Callable[[str], T]) -> T:
    value = _take(section, key, read)
    if value is None:
        raise at_line(section.line, phrase("record.field_missing", name=key))
    return value


def _refuse_the_rest(section: Section) -> None:
    for key, field in section.fields.items():
        raise at_line(field.line, phrase("record.stray_field", name=key))


def unquoted(text: str) -> str:
    if not text.startswith('"'):
        return text
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        raise NotationError(phrase("record.bad_quotes", text=brief(text))) from None


def _is_true(text: str) -> bool:
    if (word := lower_case(text)) not in ("true", "false"):
        raise NotationError(phrase("record.not_switch", text=brief(text)))
    return word == "true"


def _names(record: Record, rules: Rules) -> list[str] | None:
    names = [_take(record, f"name{seat}", unquoted) for seat in range(rules.players)]
    return None if names == [None] * rules.players else [name or "" for name in names]


def _read_tags(section: Section, owner: Game | Match) -> None:
    for written, field in section.tags:
        with located(line_numbered(field.line)):
            name = unquoted(written)
            if name in owner.tags:
                raise NotationError(phrase("record.tag_twice", text=brief(name)))
            owner.tags[name] = unquoted(field.text)


def _check_scores(section: Section, key: str, actual: list[int] | None) -> None:
    def compare(text: str) -> None:
        if (None if text == "*" else written_numbers(text)) != actual:
            found = phrase("record.unfinished") if actual is None else actual
            raise NotationError(
                phrase("record.other_result", name=key, text=brief(text), found=found)
            )

    _take(section, key, compare)


class _Reader:
    def __init__(self, dialect: str | None) -> None:
        parse_cards("", dialect=dialect)
        self.dialect = dialect
        self.moves = MoveReader(dialect)

    def deck(self, text: str) -> list[Any]:
        return parse_cards(text, dialect=self.dialect)

    def finish(self, game: Game, section: Section) -> None:
        if "moves" in section.fields:
            parts = section.fields.pop("moves").parts
            self.moves.play(game, ((line_numbered(number), text) for number, text in parts))
        _take(section, "conceded", lambda text: game._ended({"conceded": written_number(text)}))
        _check_scores(section, "result", game.scores() if game.is_over() else None)
        _read_tags(section, game)

    def start(self, record: Record) -> Game:
        game = _take(record, "position", lambda text: from_text(text, dialect=self.dialect))
        if game is not None:
            if _take(record, "rules", parse_rules) not in (None, game.rules):
                raise at_line(record.line, phrase("record.other_rules"))
            return game
        rules = _need(record, "rules", parse_rules)
        seats = {"dealer": _take(record, "dealer", written_number)}
        if rules._allows_leader:
            seats["leader"] = _take(record, "leader", written_number)
        return _need(record, "deck", lambda t: rules._game_type(rules, deck=self.deck(t), **seats))

    def game(self, record: Record) -> Game:
        game = self.start(record)
        names = _names(record, game.rules)
        with located(line_numbered(record.line)):
            game.names = names
        self.finish(game, record)
        _take(record, "resigned", lambda text: game._ended({"resigned": written_number(text)}))
        _take(record, "finished", lambda text: _is_true(text) and game._ended({"finished": True}))
        _refuse_the_rest(record)
        return game

    def match(self, record: Record) -> Match:
        rules = _need(record, "rules", parse_rules)
        seed, names = _take(record, "seed", written_number), _names(record, rules)
        if not record.deals:
            raise at_line(record.line, phrase("record.no_deal"))
        for section in record.deals:
            dealer = _take(section, "dealer", written_number)
            leader = _take(section, "leader", written_number)
            deck = _need(section, "deck", self.deck)
            with located(line_numbered(section.line)):
                if section is record.deals[0]:
                    dealer = rules.players - 1 if dealer is None else dealer
                    match = Match(rules, seed=seed, dealer=dealer, deck=deck, names=names)
                else:
                    match.next_game(deck=deck)
                game = match.game
                if dealer not in (None, game.dealer):
                    raise NotationError(
                        phrase("record.other_dealer", dealer=game.dealer, seat=dealer)
                    )
                if leader is not None and not (rules._allows_leader and leader == game.turn):
                    raise NotationError(phrase("record.other_leader", turn=game.turn, seat=leader))
            self.finish(game, section)
            _refuse_the_rest(section)
        _read_tags(record, match)
        _take(record, "resigned", lambda text: match.resign(written_number(text)))
        _take(record, "finished", lambda text: match.finish() if _is_true(text) else None)
        _check_scores(record, "totals", match.totals())
        _refuse_the_rest(record)
        return match

    def read(self, record: Record | NotationError) -> Game | Match:
        if isinstance(record, NotationError):
            raise record
        return self.match(record) if record.kind == "match" else self.game(record)


def only_record(lines: Iterable[tuple[int, str]], dialect: str | None) -> Game | Match:
    records = split_records(lines)
    record = next(records, NotationError(NO_START))
    for extra in records if isinstance(record, Record) else ():
        if isinstance(extra, NotationError):
            raise extra
        raise at_line(extra.line, phrase("record.second_record"))
    return _Reader(dialect).read(record)


@public
def loads(
    text: str | bytes, *, encoding: str | None = None, dialect: str | None = None
) -> Game | Match:
    """Read the one record in a `text`, and check every move. An error names its line.

    Bytes are read as UTF-8 or UTF-16, unless `encoding` names another. `dialect` is as for `Card`.
    """
    expect(text, (str, bytes), "a record", "a string or bytes")
    return only_record(numbered_lines(text, encoding), dialect)


class _Records(Iterator[Game | Match]):
    """Unlike a generator, it goes on after it has raised an error."""

    def __init__(self, records: Generator[Record | NotationError], dialect: str | None) -> None:
        self._records, self._reader, self.close = records, _Reader(dialect), records.close

    def __next__(self) -> Game | Match:
        return self._reader.read(next(self._records))


def _records_in(file: Any, encoding: str | None) -> Generator[Record | NotationError]:
    if isinstance(file, (str, os.PathLike)):
        with open(file, "rb") as opened:
            yield from _records_in(opened, encoding)
    elif hasattr(file, "read"):
        yield from split_records(numbered_lines(file, encoding))
    else:
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")


@public
def iter_records(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    encoding: str | None = None,
    dialect: str | None = None,
) -> Iterator[Game | Match]:
    """Read the records of a `file`, a path or an open one, in constant memory.

    After the error for a bad record, the iterator goes on with the next one. `encoding` and
    `dialect` are as in `loads`.
    """
    return _Records(_records_in(file, encoding), dialect)
