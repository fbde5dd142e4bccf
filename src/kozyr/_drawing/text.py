"""Tables and score sheets as text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kozyr._cards import Card, Suit
from kozyr._drawing.captions import (
    TITLES,
    Picture,
    counted,
    listed,
    seat_name,
    seat_roles,
    seat_score,
    status,
    width_of,
)

if TYPE_CHECKING:
    from kozyr._match import Match


class Ink:
    """Writes cards and emphasis, plainly or with a terminal's colours."""

    def __init__(self, colour: bool = False, language: str = "en") -> None:
        self.colour = colour
        self.language = language

    def styled(self, code: str, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour and text else text

    def strong(self, text: str) -> str:
        return self.styled("1", text)

    def faint(self, text: str) -> str:
        return self.styled("2", text)

    def suited(self, suit: Suit, text: str) -> str:
        # A white face keeps black suits readable on a dark terminal.
        return self.styled("31;107" if str(suit) in "dh" else "30;107", text)

    def card(self, text: str) -> str:
        card = Card(text)
        return self.suited(card.suit, card.symbol(self.language))

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(self.card, cards))


def _padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def _hand(picture: Picture, seat: int, ink: Ink) -> str:
    shown = picture["hands"][seat]
    hidden = picture["hand_sizes"][seat] - len(shown)
    rest = ink.faint(("+ " if shown else "") + f"{hidden} hidden") if hidden else ""
    return " ".join(filter(None, [ink.cards(shown), rest])) or "-"


def _seat_lines(picture: Picture, ink: Ink) -> list[str]:
    seats = range(len(picture["hands"]))
    names = [seat_name(picture["names"], seat) for seat in seats]
    notes = [
        ", ".join(filter(None, [seat_score(picture, seat), *seat_roles(picture, seat)]))
        for seat in seats
    ]
    name_width, note_width = max(map(width_of, names)), max(map(width_of, notes))
    lines = []
    for seat in seats:
        name = _padded(names[seat], name_width)
        lead = ink.strong(f"> {name}") if seat in picture["awaited"] else f"  {name}"
        lines.append(f"{lead}  {_padded(notes[seat], note_width)}  {_hand(picture, seat, ink)}")
        if picture.get("piles", [[]] * len(seats))[seat]:
            pile = _top_last(picture["piles"][seat], picture["top_cards"][seat], ink)
            lines.append(f"{' ' * (name_width + 4)}pile: {pile}")
    return lines


def _top_last(cards: list[str], top: str, ink: Ink) -> str:
    return " ".join([*(ink.card(card) for card in cards if card != top), f"[{ink.card(top)}]"])


def _durak_centre(picture: Picture, ink: Ink) -> tuple[list[str], str]:
    suit, card = Suit(picture["trump"]), picture["trump_card"]
    heading = [
        f"trump {ink.card(card) if card else ink.suited(suit, suit.symbol())}",
        f"stock {picture['stock_size']}",
        f"discard {len(picture['discard'])}",
    ]
    pairs = [
        f"{ink.card(cover)} on {ink.card(attack)}" if cover else ink.card(attack)
        for attack, cover in picture["table"]
    ]
    return heading, f"table: {', '.join(pairs)} (limit {picture['limit']})" if pairs else "table: -"


def _pisti_centre(picture: Picture, ink: Ink) -> tuple[list[str], str]:
    heading = [f"stock {picture['stock_size']}"]
    if picture["bottom_card"] and picture["stock_size"]:
        heading.append(f"bottom card {ink.card(picture['bottom_card'])}")
    if not picture["pile_size"]:
        return heading, "pile: -"
    face_up = [card for card in picture["pile"] if card not in picture["face_down"]]
    under = [card for card in picture["pile"] if card in picture["face_down"]]
    hidden = picture["pile_size"] - len(face_up)
    note = f"({ink.cards(under) or hidden} face down) " if hidden else ""
    return heading, f"pile: {note}{_top_last(face_up, picture['top_card'], ink)}"


def _dost_kazigi_centre(picture: Picture, ink: Ink) -> tuple[list[str], str]:
    return [f"stock {picture['stock_size']}"], f"table: {ink.cards(picture['table']) or '-'}"


_CENTRES = {"durak": _durak_centre, "pisti": _pisti_centre, "dost-kazigi": _dost_kazigi_centre}


def draw_text(picture: Picture, ink: Ink | None = None) -> str:
    ink = ink or Ink()
    heading, centre = _CENTRES[picture["game"]](picture, ink)
    title = f"{ink.strong(TITLES[picture['game']])}: {', '.join(heading)}"
    return "\n".join([title, *_seat_lines(picture, ink), centre, status(picture)])


def draw_score_sheet(match: Match) -> str:
    sides = match.rules.sides
    sheet = match.score_sheet()
    rows = [["deal", *(" & ".join(seat_name(match.names, s) for s in side) for side in sides)]]
    for label, scores in [
        *enumerate((line.scores for line in sheet), 1),
        ("total", match.totals()),
    ]:
        rows.append([str(label), *(str(scores[side[0]]) for side in sides)])
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(" " * (w - width_of(cell)) + cell for cell, w in zip(row, widths, strict=True))
        for row in rows
    ]
    if match.resigned is not None:
        lines.append(f"{seat_name(match.names, match.resigned)} resigned")
    if match.is_over():
        lines.append(f"won by {listed(match.names, match.winners())}")
    title = f"{TITLES[match.rules.name]} match, {counted(len(sheet), 'deal')} played"
    return "\n".join([title, *lines])
