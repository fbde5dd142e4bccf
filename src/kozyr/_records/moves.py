"""Reading a list of moves, in which one move may take several words."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import cast

from kozyr._base.arguments import brief, visible, written_number
from kozyr._base.errors import KozyrError, NotationError
from kozyr._language.phrases import Phrase, phrase
from kozyr._model.game import Game
from kozyr._model.moves import Move
from kozyr._records.fields import MAX_GAME_MOVES, located

_JOINER = re.compile(r" ?([:+/>-]) ?")
_MOVE_NUMBER = re.compile(r"^[0-9]+\.+")
_END = ","  # No move runs on past this word.


def _words(text: str) -> list[str]:
    joined = _JOINER.sub(r"\1", " ".join(visible(text).split()))
    return [*joined.replace(";", _END).replace(_END, f" {_END} ").split(), _END]


class MoveReader:
    def __init__(self, dialect: str | None) -> None:
        self.dialect = dialect

    def _read(self, kind: type[Move], words: list[str], at: int) -> tuple[int | None, Move, int]:
        """The seat if one is named, the move, and how many words it takes."""
        prefix, arrow, text = words[at].rpartition(">")
        seat = written_number(prefix.lstrip("[(\"'")) if arrow else None
        move, length = None, 1
        while move is None:
            try:
                move = kind(text, dialect=self.dialect)
            except NotationError as error:
                if not error._unfinished or words[at + length] == _END:
                    raise
                text, length = f"{text} {words[at + length]}", length + 1
        return seat, move, length

    def play(self, game: Game, lines: Iterable[tuple[str | Phrase, str]]) -> None:
        """Make the moves of each line. It comes after its place, which an error names."""
        made, kind, lines = 0, game.rules._move_type, list(lines)
        watch = None
        if self.dialect is None and not all(text.isascii() for _, text in lines):
            from kozyr._base.alphabets import AlphabetWatch

            watch = AlphabetWatch()
        for place, text in lines:
            # Most lines are as kozyr wrote them. After a refusal, the reading below says why.
            exact = [] if self.dialect or watch else [*map(kind._table.exactly, text.split())]
            at = 0
            if None not in exact and made + len(exact) <= MAX_GAME_MOVES:
                with suppress(KozyrError):
                    for move in cast("list[Move]", exact):
                        game.push(move)
                        at += 1
            made, words = made + at, [] if 0 < at == len(exact) else _words(text)
            while at < len(words):
                if "." in words[at]:
                    words[at] = _MOVE_NUMBER.sub("", words[at])
                if words[at] in ("", _END):
                    at += 1
                    continue
                made += 1
                try:
                    if made > MAX_GAME_MOVES:
                        raise NotationError(phrase("record.many_moves", count=MAX_GAME_MOVES))
                    seat, move, length = self._read(kind, words, at)
                    if watch:
                        watch.see(" ".join(words[at : at + length]))
                    game.push(move, seat)
                except KozyrError:
                    move_text = brief(words[at])
                    with located(phrase("record.move", place=place, number=made, text=move_text)):
                        raise
                at += length
