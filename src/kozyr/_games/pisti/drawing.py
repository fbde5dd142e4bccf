"""Pişti in pictures."""

from __future__ import annotations

from kozyr._render.drawing import Block, Drawing
from kozyr._render.ink import Ink
from kozyr._render.svg_parts import back
from kozyr._render.svg_picture import Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr.dicts import PistiViewDict


class PistiDrawing(Drawing["PistiViewDict"]):
    def seat_roles(self, picture: PistiViewDict, seat: int) -> list[str]:
        return super().seat_roles(picture, seat) + ["bluffer"] * (seat == picture.get("bluffer"))

    def seat_score(self, picture: PistiViewDict, seat: int, ink: Ink) -> str:
        parts = picture["score_breakdown"][seat]
        pistis = parts["pistis"] + parts["jack_pistis"]
        figures = [
            ink.say("caption.points", count=picture["scores"][seat]),
            ink.say("caption.taken", count=picture["captured_sizes"][seat]),
            *[ink.say("caption.pistis", count=pistis)] * (pistis > 0),
        ]
        return ", ".join(figures)

    def text_centre(self, picture: PistiViewDict, ink: Ink) -> tuple[list[str], str]:
        heading = [ink.say("caption.stock", count=picture["stock_size"])]
        if picture["bottom_card"] and picture["stock_size"]:
            heading.append(ink.say("caption.bottom", card=ink.card(picture["bottom_card"])))
        caption = ink.say("caption.pile")
        if not picture["pile_size"]:
            return heading, f"{caption}: -"
        face_up = [card for card in picture["pile"] if card not in picture["face_down"]]
        under = [card for card in picture["pile"] if card in picture["face_down"]]
        hidden = picture["pile_size"] - len(face_up)
        bluff = ""
        if picture.get("bluffer") is not None:
            card = picture["bluff_card"]
            bluff = ", " + ink.say(
                "caption.bluff_card" if card else "caption.bluff_hidden",
                card=card and ink.card(card),
            )
        note = ink.say("caption.under", what=ink.cards(under) or hidden) + " " if hidden else ""
        return heading, f"{caption}: {note}{ink.pile(face_up, picture['top_card'])}{bluff}"

    def svg_centre(self, painter: Painter, picture: PistiViewDict) -> Block:
        # A game's own picture shows every card; a view's lacks the face-down ones.
        hidden = [back()] * (picture["pile_size"] - len(picture["pile"]))
        pile = sorted(picture["pile"], key=lambda card: card not in picture["face_down"])
        label = painter.ink.say("caption.pile_size", count=picture["pile_size"])
        cards = hidden + painter.stacked(pile, picture["top_card"])
        if picture.get("bluffer") is not None:
            cards.append(painter.face(picture["bluff_card"]) if picture["bluff_card"] else back())
            label += ", " + painter.ink.say("caption.bluff")
        return painter.open_centre(cards, label, 24, picture["bottom_card"])
