"""Laying out a table in SVG: the other seats above, the centre, and the viewer in front."""

from textwrap import wrap

from kozyr._base.cards import top_last
from kozyr._render.drawing import Block, Picture, roles_of, status, title_of
from kozyr._render.ink import Ink
from kozyr._render.svg_parts import (
    CARD_HEIGHT,
    CARD_WIDTH,
    GOLD,
    MIST,
    back,
    box,
    document,
    empty_place,
    face,
    fitting_size,
    placed,
    text,
)

WIDTH, MARGIN, GAP = 760, 20, 12
INNER = WIDTH - 2 * MARGIN
CORNER = 21  # How much of a covered card must show for its rank and suit to be read.
_START, _END = 'text-anchor="start"', 'text-anchor="end"'


def fan_of(cards: list[str], centre: float, width: float, scale: float, widest: float) -> Block:
    """Overlapping cards, in as many rows as keep every corner readable."""
    room = width / scale - CARD_WIDTH
    rows = -(-len(cards) // (int(room // CORNER) + 1)) or 1
    per_row = -(-len(cards) // rows) or 1
    step = min(widest, room / max(per_row - 1, 1))
    left = centre - scale * (CARD_WIDTH + step * (per_row - 1)) / 2
    drawn = [
        placed(left + scale * step * (n % per_row), scale * 40 * (n // per_row), card, scale)
        for n, card in enumerate(cards)
    ]
    return "".join(drawn), scale * (CARD_HEIGHT + 40 * (rows - 1))


class Painter:
    def __init__(self, picture: Picture, ink: Ink) -> None:
        self.picture, self.ink = picture, ink

    def face(self, card: str) -> str:
        return face(card, self.ink.language, tinted=card[1] == self.picture.get("trump"))

    def stacked(self, cards: list[str], top: str | None) -> list[str]:
        return [self.face(card) for card in top_last(cards, top)]

    def seat(self, seat: int, left: float, width: float, scale: float) -> Block:
        picture = self.picture
        shown = picture["hands"][seat]
        cards = [back()] * (picture["hand_sizes"][seat] - len(shown)) + self.stacked(shown, None)
        centre = left + width / 2
        drawing = picture["drawing"]
        said = [*roles_of(picture, seat, self.ink), drawing.seat_score(picture, seat, self.ink)]
        notes = " · ".join(filter(None, said))
        name = self.ink.name(seat)
        markup = text(
            centre, 22, name, fitting_size(name, width - 12, 15), style='font-weight="700"'
        )
        markup += text(centre, 39, notes, 11, GOLD)
        hand, height = fan_of(cards, centre, width - 20, scale, 62 if scale == 1 else 30)
        markup += placed(0, 48, hand)
        height = height + 60 if cards else 52
        under, more = drawing.svg_under_seat(self, picture, seat, centre, height, width - 20)
        return markup + under, height + more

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
        label = self.ink.say("caption.stock", count=size)
        return self.heap(MARGIN + 14, size - bool(shown), label, under)

    def open_centre(
        self, cards: list[str], label: str, widest: float, bottom: str | None = None
    ) -> Block:
        fan, height = fan_of(cards or [empty_place()], WIDTH / 2, 440, 1, widest)
        markup = self.stock(bottom) + placed(0, 14, fan)
        return markup + text(WIDTH / 2, height + 34, label, 12, MIST), height + 42

    def heading(self) -> Block:
        picture = self.picture
        title = text(
            MARGIN, 18, title_of(picture, self.ink), 20, style=f'{_START} font-weight="700"'
        )
        lines = wrap(status(picture, self.ink), 60)
        size = min(fitting_size(line, INNER - 150, 14) for line in lines)
        for n, line in enumerate(lines):
            title += text(WIDTH - MARGIN, 17 + 18 * n, line, size, GOLD, _END)
        return title, 6 + 18 * len(lines)

    def blocks(self) -> list[Block]:
        players, front = len(self.picture["hands"]), self.picture["seat"] or 0
        others = [(front + step) % players for step in range(1, players)]
        # With four or five others, the middle ones sit across and the neighbours nearer.
        rows = [others] if len(others) <= 3 else [others[1:-1], [others[0], others[-1]]]
        return [
            self.heading(),
            *(self.row_of_seats(row, 0.8) for row in rows),
            self.picture["drawing"].svg_centre(self, self.picture),
            self.row_of_seats([front], 1),
        ]


def draw_svg(picture: Picture, ink: Ink) -> str:
    ink = ink.for_picture()
    parts, y = [], 16.0
    for markup, height in Painter(picture, ink).blocks():
        parts.append(placed(0, y, markup))
        y += height + GAP
    height = round(y + 8)
    felt = box(2, 2, WIDTH - 4, height - 4, 18, 'fill="#1d6b4c" stroke="#0f3d2c" stroke-width="4"')
    label = f"{title_of(picture, ink)}: {status(picture, ink)}"
    return document(WIDTH, height, label, [felt, *parts])
