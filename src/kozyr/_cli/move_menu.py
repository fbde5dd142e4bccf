"""Offering a seat its moves, and reading the one that it types."""

import shutil
from collections.abc import Sequence

from kozyr._base.arguments import read_number
from kozyr._base.errors import NotationError
from kozyr._language.captions import width_of
from kozyr._language.phrases import phrase
from kozyr._model.moves import Move
from kozyr._model.view import View
from kozyr._render.ink import Ink


def _offered(view: View) -> list[Move]:
    return sorted(view.legal_moves(), key=view.rules._parts.phrasing().place_in_menu)


def draw_menu(view: View, ink: Ink) -> str:
    moves, ink = _offered(view), ink.at_table(None)
    digits = len(str(len(moves)))
    widths = [width_of(move.label(ink.language)) for move in moves]
    cells = [
        f"{ink.faint(f'{n:>{digits}})')} {ink.write(move._label())}{' ' * (max(widths) - width)}"
        for n, (move, width) in enumerate(zip(moves, widths, strict=True), 1)
    ]
    across = max(1, min(shutil.get_terminal_size().columns, 100) // (max(widths) + digits + 5))
    rows = ["   ".join(cells[n : n + across]) for n in range(0, len(cells), across)]
    return "\n".join(f"  {row.rstrip()}" for row in rows)


def written(moves: Sequence[Move], ink: Ink) -> str:
    """For a report. In English that is the notation, which records and `--moves` take."""
    if ink.language == "en":
        return " ".join(map(str, moves))
    return ", ".join(move.label(ink.language) for move in moves)


def read_move(view: View, typed: str, language: str = "en") -> Move:
    """The move for a menu number, a menu entry or a move's text. It may be illegal."""
    moves, number = _offered(view), read_number(typed)
    if number is not None:
        if not 1 <= number <= len(moves):
            raise NotationError(phrase("console.numbered", count=len(moves)))
        return moves[number - 1]
    return view.rules._parts.phrasing().read_at_terminal(view, typed, language)
