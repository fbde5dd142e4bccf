"""Laying out a table in SVG: the other seats above, the centre, and the viewer in front."""

from __future__ import annotations

from html import escape
from textwrap import wrap

from kozyr._cards import Suit
from kozyr._drawing.captions import (
    TITLES,
    Picture,
    counted,
    seat_name,
    seat_roles,
    seat_score,
    status,
)
from kozyr._drawing.svg_parts import (
    CARD_HEIGHT,
    CARD_WIDTH,
    GOLD,
    MIST,
    back,
    box,
    empty_place,
    face,
    fitting_size,
    placed,
    suit_mark,
    text,
)
from kozyr._languages import load

WIDTH, MARGIN, GAP = 760, 20, 12
INNER = WIDTH - 2 * MARGIN
_CORNER = 21  # How much of a covered card must show for its rank and suit to be read.
_START, _END = 'text-anchor="start"', 'text-anchor="end"'

Block = tuple[str, float]  # Markup drawn from y = 0, and its height.


def _fan(cards: list[str], centre: float, width: float, scale: float, widest: float) -> Block:
    """Overlapping cards, in as many rows as keep every corner readable."""
    room = width / scale - CARD_WIDTH
    rows = -(-len(cards) // (int(room // _CORNER) + 1)) or 1
    per_row = -(-len(cards) // rows) or 1
    step = min(widest, room / max(per_row - 1, 1))
    left = centre - scale * (CARD_WIDTH + step * (per_row - 1)) / 2
    drawn = [
        placed(left + scale * step * (n % per_row), scale * 40 * (n // per_row), card, scale)
        for n, card in enumerate(cards)
    ]
    return "".join(drawn), scale * (CARD_HEIGHT + 40 * (rows - 1))


class _Painter:
    def __init__(self, picture: Picture, language: str) -> None:
        self.picture = picture
        self.language = language

    def face(self, card: str) -> str:
        return face(card, self.language, tinted=card[1] == self.picture.get("trump"))

    def stacked(self, cards: list[str], top: str | None) -> list[str]:
        return [self.face(card) for card in sorted(cards, key=lambda card: card == top)]

    def seat(self, seat: int, left: float, width: float, scale: float) -> Block:
        picture = self.picture
        shown = picture["hands"][seat]
        cards = [back()] * (picture["hand_sizes"][seat] - len(shown)) + self.stacked(shown, None)
        centre = left + width / 2
        notes = " · ".join(filter(None, [*seat_roles(picture, seat), seat_score(picture, seat)]))
        name = seat_name(picture["names"], seat)
        markup = text(
            centre, 22, name, fitting_size(name, width - 12, 15), style='font-weight="700"'
        )
        markup += text(centre, 39, notes, 11, GOLD)
        hand, height = _fan(cards, centre, width - 20, scale, 62 if scale == 1 else 30)
        markup += placed(0, 48, hand)
        height = height + 60 if cards else 52
        if picture.get("piles") and picture["piles"][seat]:
            pile = self.stacked(picture["piles"][seat], picture["top_cards"][seat])
            fan, pile_height = _fan(pile, centre, width - 20, 0.62, _CORNER)
            markup += text(centre, height + 5, "kazık", 11, MIST) + placed(0, height + 12, fan)
            height += pile_height + 24
        return markup, height

    def row_of_seats(self, seats: list[int], scale: float) -> Block:
        width = (INNER - GAP * (len(seats) - 1)) / len(seats)
        lefts = [MARGIN + n * (width + GAP) for n in range(len(seats))]
        drawn = [self.seat(s, left, width, scale) for s, left in zip(seats, lefts, strict=True)]
        height = max(height for _, height in drawn)
        markup = ""
        for seat, left, (content, _) in zip(seats, lefts, drawn, strict=True):
            lit = f' stroke="{GOLD}" stroke-width="2"' * (seat in self.picture["awaited"])
            markup += box(left, 0, width, height, 12, f'fill="#14503a"{lit}') + content
        return markup, height

    def heap(self, left: float, size: int, label: str, under: str = "") -> str:
        """A face-down heap that is thicker the more cards it has."""
        layers = [placed(left - 1.5 * n, 14 - 1.5 * n, back()) for n in range(-(-size // 12))]
        heap = "".join(layers) if size or under else placed(left, 14, empty_place())
        return under + heap + text(left + CARD_WIDTH / 2, 114, label, 12, MIST)

    def stock(self, shown: str | None) -> str:
        size = self.picture["stock_size"]
        shown = shown if size else None
        under = placed(MARGIN + 108, 26, self.face(shown), turn=90) if shown else ""
        return self.heap(MARGIN + 14, size - bool(shown), f"stock {size}", under)

    def durak_centre(self) -> Block:
        picture = self.picture
        markup = self.stock(picture["trump_card"])
        if not picture["stock_size"]:
            markup += f'<circle cx="{MARGIN + 42}" cy="54" r="18" fill="#fff3c9"/>'
            markup += suit_mark(Suit(picture["trump"]), MARGIN + 42, 54, 1.1)
        discarded = len(picture["discard"])
        markup += self.heap(WIDTH - MARGIN - 70, discarded, f"discard {discarded}")
        table = picture["table"]
        for n, (attack, cover) in enumerate(table):
            x, y = 402 - 41 * min(len(table), 6) + 82 * (n % 6), 8 + 104 * (n // 6)
            markup += placed(x, y, self.face(attack))
            markup += placed(x + 22, y + 9, self.face(cover), turn=3) if cover else ""
        return markup, 122 + 104 * (max(len(table) - 1, 0) // 6)

    def open_centre(self, cards: list[str], label: str, widest: float) -> Block:
        fan, height = _fan(cards or [empty_place()], WIDTH / 2, 440, 1, widest)
        markup = self.stock(self.picture.get("bottom_card")) + placed(0, 14, fan)
        return markup + text(WIDTH / 2, height + 34, label, 12, MIST), height + 42

    def pisti_centre(self) -> Block:
        picture = self.picture
        # A game's own picture shows every card; a view's lacks the face-down ones.
        hidden = [back()] * (picture["pile_size"] - len(picture["pile"]))
        pile = sorted(picture["pile"], key=lambda card: card not in picture["face_down"])
        label = f"pile: {counted(picture['pile_size'], 'card')}"
        return self.open_centre(hidden + self.stacked(pile, picture["top_card"]), label, 24)

    def dost_kazigi_centre(self) -> Block:
        return self.open_centre(self.stacked(self.picture["table"], None), "table", 62)

    def heading(self) -> Block:
        picture = self.picture
        title = text(MARGIN, 18, TITLES[picture["game"]], 20, style=f'{_START} font-weight="700"')
        lines = wrap(status(picture), 60)
        size = min(fitting_size(line, INNER - 150, 14) for line in lines)
        for n, line in enumerate(lines):
            title += text(WIDTH - MARGIN, 17 + 18 * n, line, size, GOLD, _END)
        return title, 6 + 18 * len(lines)

    def blocks(self) -> list[Block]:
        players, front = len(self.picture["hands"]), self.picture["seat"] or 0
        others = [(front + step) % players for step in range(1, players)]
        # With four or five others, the middle ones sit across and the neighbours nearer.
        rows = [others] if len(others) <= 3 else [others[1:-1], [others[0], others[-1]]]
        centres = {
            "durak": self.durak_centre,
            "pisti": self.pisti_centre,
            "dost-kazigi": self.dost_kazigi_centre,
        }
        return [
            self.heading(),
            *(self.row_of_seats(row, 0.8) for row in rows),
            centres[self.picture["game"]](),
            self.row_of_seats([front], 1),
        ]


def draw_svg(picture: Picture, language: str) -> str:
    load(language)  # Refuses an unknown language even when no card is face up.
    body, y = "", 16.0
    for markup, height in _Painter(picture, language).blocks():
        body += placed(0, y, markup) + "\n"
        y += height + GAP
    height = round(y + 8)
    label = escape(f"{TITLES[picture['game']]}: {status(picture)}")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{label}" text-anchor="middle" '
        'font-family="system-ui, Segoe UI, Helvetica, Arial, DejaVu Sans, sans-serif">\n'
        + box(2, 2, WIDTH - 4, height - 4, 18, 'fill="#1d6b4c" stroke="#0f3d2c" stroke-width="4"')
        + f"\n{body}</svg>\n"
    )
