"""Cards and lettering in SVG. Suits are paths, so that they need no font."""

from html import escape

from kozyr._base.cards import Card
from kozyr._base.errors import checked_language

CARD_WIDTH, CARD_HEIGHT = 56, 80
GOLD, CHALK, MIST = "#f2cf6b", "#f7f4ea", "#b5d6c3"
_FONTS = "system-ui, Segoe UI, Helvetica, Arial, DejaVu Sans, sans-serif"
_INKS = ("#1d2430", "#c8283c", "#c8283c", "#1d2430")
_BROAD = "MWmw@%ЖМФШЩЫЮжмфшщыю"
# Clubs, diamonds, hearts and spades, each about 20 units wide round the origin.
_SUIT_PATHS = (
    "M0-10a4.7 4.7 0 0 1 3.6 7.7a4.7 4.7 0 1 1-2.5 6.4Q1.4 8 3.8 10H-3.8Q-1.4 8-1.1 4.1"
    "a4.7 4.7 0 1 1-2.5-6.4A4.7 4.7 0 0 1 0-10z",
    "M0-10.5Q3.4-4.6 8 0Q3.4 4.6 0 10.5Q-3.4 4.6-8 0Q-3.4-4.6 0-10.5z",
    "M0 9.8C-3 5-9.6 1.4-9.6-4C-9.6-10.4-1.6-11.2 0-5C1.6-11.2 9.6-10.4 9.6-4C9.6 1.4 3 5 0 9.8z",
    "M0-10.3C3-5.8 9.2-2.8 9.2 2.2C9.2 7 3.2 7.8 1 4.2Q1.3 8 3.8 10H-3.8Q-1.3 8-1 4.2"
    "C-3.2 7.8-9.2 7-9.2 2.2C-9.2-2.8-3-5.8 0-10.3z",
)


def document(width: int, height: int, label: str, parts: list[str]) -> str:
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(label)}" '
        f'text-anchor="middle" font-family="{_FONTS}">'
    )
    return "\n".join([start, *parts, "</svg>\n"])


def text(x: float, y: float, words: str, size: int = 13, fill: str = CHALK, style: str = "") -> str:
    """Centred lettering, unless `style` sets another anchor."""
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}" {style}>{escape(words)}</text>'
    )


def fitting_size(words: str, width: float, size: int) -> int:
    """The largest font size up to `size` at which the words fit, in a broad bold face."""
    ems = sum(1.1 if c in _BROAD or c > "\u052f" else 0.8 if c.isupper() else 0.62 for c in words)
    return min(size, int(width / max(ems, 1)))


def box(x: float, y: float, width: float, height: float, radius: int, style: str) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius}" {style}/>'
    )


def placed(x: float, y: float, content: str, scale: float = 1, turn: float = 0) -> str:
    moves = f"translate({x:.1f} {y:.1f})"
    moves += f" rotate({turn:g})" * (turn != 0) + f" scale({scale:g})" * (scale != 1)
    return f'<g transform="{moves}">{content}</g>'


def suit_mark(suit: int, x: float, y: float, scale: float) -> str:
    return placed(x, y, f'<path d="{_SUIT_PATHS[suit]}" fill="{_INKS[suit]}"/>', scale)


def _blank(fill: str) -> str:
    shadow = box(-1, 1.5, CARD_WIDTH + 1, CARD_HEIGHT, 6, 'fill="#000" opacity=".25"')
    style = f'fill="{fill}" stroke="#7d8791" stroke-width=".7"'
    return shadow + box(0, 0, CARD_WIDTH, CARD_HEIGHT, 5, style)


def face(name: str, language: str, *, tinted: bool = False) -> str:
    card = Card(name)
    corner = checked_language(language).corners[card.rank]
    style = 'font-weight="700"' + ' letter-spacing="-1.5"' * (len(corner) > 1)
    return (
        f"<title>{card.name(language)}</title>"
        + _blank("#fff3c9" if tinted else "#fffefa")
        + text(11, 18, corner, 16, _INKS[card.suit], style)
        + suit_mark(card.suit, 11, 29, 0.62)
        + suit_mark(card.suit, 35, 55, 1.55)
    )


def back() -> str:
    return (
        _blank("#fffefa")
        + box(3.5, 3.5, 49, 73, 3, 'fill="#27467f"')
        + box(7, 7, 42, 66, 2, 'fill="none" stroke="#8fa8d8" stroke-width=".8"')
        + '<path d="M28 20 41 40 28 60 15 40zM28 31l6 9-6 9-6-9z" fill="none" stroke="#8fa8d8"/>'
    )


def empty_place() -> str:
    style = f'fill="none" stroke="{MIST}" stroke-dasharray="4 4" opacity=".5"'
    return box(0, 0, CARD_WIDTH, CARD_HEIGHT, 5, style)
