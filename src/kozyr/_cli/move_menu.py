"""Offering a seat its moves, and reading the one that it types."""

from __future__ import annotations

import shutil

from kozyr._base.arguments import read_number
from kozyr._base.captions import width_of
from kozyr._base.errors import NotationError
from kozyr._base.ink import Ink
from kozyr._engine.moves import Move
from kozyr._engine.phrasing import Phrasing
from kozyr._engine.view import View


def _offered(view: View) -> list[Move]:
    return sorted(view.legal_moves(), key=view.rules._part(Phrasing).place_in_menu)


def draw_menu(view: View, ink: Ink) -> str:
    moves, label = _offered(view), view.rules._part(Phrasing).label
    digits = len(str(len(moves)))
    widths = [width_of(label(move, Ink(False, ink.language))) for move in moves]
    cells = [
        f"{ink.faint(f'{n:>{digits}})')} {label(move, ink)}{' ' * (max(widths) - width)}"
        for n, (move, width) in enumerate(zip(moves, widths, strict=True), 1)
    ]
    across = max(1, min(shutil.get_terminal_size().columns, 100) // (max(widths) + digits + 5))
    rows = ["   ".join(cells[n : n + across]) for n in range(0, len(cells), across)]
    return "\n".join(f"  {row.rstrip()}" for row in rows)


def read_move(view: View, typed: str, language: str = "en") -> Move:
    """The move for a menu number, a menu entry or a move's text. It may be illegal."""
    moves, number = _offered(view), read_number(typed)
    if number is not None:
        if not 1 <= number <= len(moves):
            raise NotationError(f"the moves are numbered from 1 to {len(moves)}")
        return moves[number - 1]
    return view.rules._part(Phrasing).read(view, typed, language)
