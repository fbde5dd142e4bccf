"""A table as text."""

from kozyr._language.captions import padded, width_of
from kozyr._render.drawing import Picture, roles_of, status, title_of
from kozyr._render.ink import Ink


def _hand(picture: Picture, seat: int, ink: Ink) -> str:
    shown = picture["hands"][seat]
    hidden = picture["hand_sizes"][seat] - len(shown)
    rest = ink.faint("+ " * bool(shown) + ink.say("caption.hidden", count=hidden)) if hidden else ""
    return " ".join(filter(None, [ink.cards(shown), rest])) or "-"


def _seat_lines(picture: Picture, ink: Ink) -> list[str]:
    drawing = picture["drawing"]
    seats = range(len(picture["hands"]))
    names = [ink.name(seat) for seat in seats]
    notes = [
        ", ".join(
            filter(None, [drawing.seat_score(picture, seat, ink), *roles_of(picture, seat, ink)])
        )
        for seat in seats
    ]
    name_width, note_width = max(map(width_of, names)), max(map(width_of, notes))
    lines = []
    for seat in seats:
        name = padded(names[seat], name_width)
        lead = ink.strong(f"> {name}") if seat in picture["awaited"] else f"  {name}"
        lines.append(f"{lead}  {padded(notes[seat], note_width)}  {_hand(picture, seat, ink)}")
        indent = " " * (name_width + 4)
        lines += [indent + line for line in drawing.text_under_seat(picture, seat, ink)]
    return lines


def draw_text(picture: Picture, ink: Ink) -> str:
    ink = ink.for_picture()
    heading, centre = picture["drawing"].text_centre(picture, ink)
    title = f"{ink.strong(title_of(picture, ink))}: {', '.join(heading)}"
    return "\n".join([title, *_seat_lines(picture, ink), centre, status(picture, ink)])
