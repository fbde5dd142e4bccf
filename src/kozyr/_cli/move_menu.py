"""Offering a seat its moves, and reading the one that it types."""

from __future__ import annotations

import re
import shutil

from kozyr._arguments import brief, read_number
from kozyr._cards import parse_cards
from kozyr._drawing.captions import width_of
from kozyr._drawing.text import Ink
from kozyr._durak import DurakView
from kozyr._errors import NotationError
from kozyr._moves import DostKazigiMove, DurakMove, Move
from kozyr._table import texts
from kozyr._view import View

_DURAK_WORDS = re.compile(r"(?:(beat|transfer|show)\b\s*:?)?(.*?)(?:(?:/|\bon\b)(.*))?", re.DOTALL)
_ROUTE = re.compile(r"\s+(?:to\s+(\d)|from\s+(\d)\s+to\s+(\d))$")


def _label(move: Move, ink: Ink) -> str:
    """The move in words, which `read_move` also reads."""
    cards = ink.cards(texts(move.cards))
    if isinstance(move, DostKazigiMove) and move.destination is not None:
        source = "" if move.source is None else f" from {move.source}"
        return f"{cards}{source} to {move.destination}"
    if not isinstance(move, DurakMove) or move.kind == "attack":
        return cards
    target = f" on {ink.card(str(move.target))}" if move.target else ""
    return f"{move.kind} {cards}{target}".strip()


def _offered(view: View) -> list[Move]:
    """Moves of a kind together, with `take` and `pass` last."""
    moves = view.legal_moves()
    if not isinstance(view, DurakView):
        return sorted(moves, key=lambda move: min(move.cards))
    return sorted(moves, key=lambda move: (not move.cards, move.kind, len(move.cards)))


def draw_menu(view: View, ink: Ink) -> str:
    moves = _offered(view)
    digits = len(str(len(moves)))
    widths = [width_of(_label(move, Ink(False, ink.language))) for move in moves]
    cells = [
        f"{ink.faint(f'{n:>{digits}})')} {_label(move, ink)}{' ' * (max(widths) - width)}"
        for n, (move, width) in enumerate(zip(moves, widths, strict=True), 1)
    ]
    across = max(1, min(shutil.get_terminal_size().columns, 100) // (max(widths) + digits + 5))
    rows = ["   ".join(cells[n : n + across]) for n in range(0, len(cells), across)]
    return "\n".join(f"  {row.rstrip()}" for row in rows)


def _durak_text(view: DurakView, typed: str) -> str:
    words = _DURAK_WORDS.fullmatch(typed)
    assert words is not None
    kind, played, target = words.groups()
    try:
        cards = parse_cards(played.replace("+", " "))
    except NotationError:
        if played.strip() in ("take", "pass"):
            return typed
        raise NotationError(f"{brief(typed)} is not a move: type help to see some") from None
    if not kind and view.seat == view.defender and len(cards) == 1:
        kind = "beat"
    text = (f"{kind}:" if kind else "") + "+".join(texts(cards))
    if kind != "beat" or target or not view.rules.free_order:
        return f"{text}/{target}" if target else text
    beats = [str(move) for move in view.legal_moves() if str(move).startswith(f"{text}/")]
    if len(beats) > 1:
        raise NotationError(f"say which card it beats: {' or '.join(beats)}")
    # With no legal beat, aim at the oldest open card, so that the refusal says why.
    aimed = [f"{text}/{attack}" for attack, cover in view.table if cover is None]
    return [*beats, *aimed, text][0]


def read_move(view: View, typed: str) -> Move:
    """The move for a menu number, a menu entry or a move's text. It may be illegal."""
    moves, number = _offered(view), read_number(typed)
    if number is not None:
        if not 1 <= number <= len(moves):
            raise NotationError(f"the moves are numbered from 1 to {len(moves)}")
        return moves[number - 1]
    typed = typed.lower()
    if isinstance(view, DurakView):
        typed = _durak_text(view, typed)
    elif view.rules._move_type is DostKazigiMove:
        typed = _ROUTE.sub(lambda found: f":{found[2] or 'table'}-{found[1] or found[3]}", typed)
    return view.rules.move(typed)
