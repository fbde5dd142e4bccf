"""Reading a list of moves, in which one move may take several words."""

from __future__ import annotations

import re
from collections.abc import Iterable

from kozyr._base.arguments import brief, written_number
from kozyr._base.errors import KozyrError, NotationError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._engine.game import Game
from kozyr._engine.moves import Move
from kozyr._records.fields import MAX_GAME_MOVES, located

_JOINER = re.compile(r" ?([:+/>-]) ?")
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]+\.+")
_LONGEST_MOVE = 9  # In words: "queen of clubs+queen of hearts+..." for four cards.


def _words(text: str) -> list[str]:
    words = _MOVE_NUMBER.sub("", text.replace(",", " ").replace(";", " ")).split()
    return _JOINER.sub(r"\1", " ".join(words)).split()


class MoveReader:
    def __init__(self, dialect: str | None) -> None:
        self.dialect = dialect
        # Only moves as kozyr writes them, so that no input can make this grow without end.
        self._known: dict[tuple[type[Move], str], Move] = {}

    def _read(self, kind: type[Move], words: list[str], at: int) -> tuple[int | None, Move, int]:
        """The seat if one is named, the move, and how many words it takes."""
        prefix, arrow, first = words[at].rpartition(">")
        seat = written_number(prefix) if arrow else None
        if (move := self._known.get((kind, first))) is not None:
            return seat, move, 1
        errors = []
        for length in range(1, _LONGEST_MOVE + 1):
            text = " ".join([first, *words[at + 1 : at + length]])
            try:
                move = kind(text, dialect=self.dialect)
            except IllegalMoveError:
                raise
            except NotationError as error:
                errors.append(error)
                continue
            if text == str(move):
                self._known[kind, text] = move
            return seat, move, length
        raise errors[0]

    def play(self, game: Game, lines: Iterable[tuple[str, str]]) -> None:
        """Make the moves of each line. It comes after its place, which an error names."""
        made, kind = 0, game.rules._move_type
        for place, text in lines:
            at, words = 0, _words(text)
            while at < len(words):
                made += 1
                try:
                    if made > MAX_GAME_MOVES:
                        raise NotationError(f"a game may have at most {MAX_GAME_MOVES} moves")
                    seat, move, length = self._read(kind, words, at)
                    game.push(move, seat)
                except KozyrError:
                    with located(f"{place}, move {made} ({brief(words[at])})"):
                        raise
                at += length
