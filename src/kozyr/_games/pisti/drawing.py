"""Pişti in pictures and narration."""

from __future__ import annotations

from typing import ClassVar

from kozyr._base.captions import counted
from kozyr._base.ink import Ink
from kozyr._base.svg_parts import back
from kozyr._engine.drawing import Block, Drawing, Picture
from kozyr._engine.svg_picture import Painter


class PistiDrawing(Drawing):
    sentences: ClassVar[dict[str, str]] = {
        "bottom": "the bottom card is {card}",
        "play": "{seat} plays {cards}",
        "bluff": "{seat} claims a pişti with a card face down",
        "believe": "{seat} believes it",
        "challenge": "{seat} challenges it",
        "bluff_shown": "the card is {cards}",
        "bluffs_revealed": "the side of {seat} bluffed with {cards}",
        "capture": "{seat} captures {cards}",
        "pisti": "pişti! {seat} scores {points}",
        "sweep": "{seat} gets what is left: {cards}",
        "reveal": "the face-down cards were {cards}",
    }

    def seat_roles(self, picture: Picture, seat: int) -> list[str]:
        return super().seat_roles(picture, seat) + ["claims a pişti"] * (
            seat == picture.get("bluffer")
        )

    def seat_score(self, picture: Picture, seat: int) -> str:
        parts = picture["score_breakdown"][seat]
        pistis = parts["pistis"] + parts["jack_pistis"]
        figures = [
            counted(picture["scores"][seat], "point"),
            f"{picture['captured_sizes'][seat]} taken",
            *[counted(pistis, "pişti")] * (pistis > 0),
        ]
        return ", ".join(figures)

    def text_centre(self, picture: Picture, ink: Ink) -> tuple[list[str], str]:
        heading = [f"stock {picture['stock_size']}"]
        if picture["bottom_card"] and picture["stock_size"]:
            heading.append(f"bottom card {ink.card(picture['bottom_card'])}")
        if not picture["pile_size"]:
            return heading, "pile: -"
        face_up = [card for card in picture["pile"] if card not in picture["face_down"]]
        under = [card for card in picture["pile"] if card in picture["face_down"]]
        hidden = picture["pile_size"] - len(face_up)
        bluff = ""
        if picture.get("bluffer") is not None:
            card = picture["bluff_card"]
            bluff = f", and {ink.card(card) if card else 'a card'} face down"
        note = f"({ink.cards(under) or hidden} face down) " if hidden else ""
        return heading, f"pile: {note}{ink.pile(face_up, picture['top_card'])}{bluff}"

    def svg_centre(self, painter: Painter) -> Block:
        picture = painter.picture
        # A game's own picture shows every card; a view's lacks the face-down ones.
        hidden = [back()] * (picture["pile_size"] - len(picture["pile"]))
        pile = sorted(picture["pile"], key=lambda card: card not in picture["face_down"])
        label = f"pile: {counted(picture['pile_size'], 'card')}"
        cards = hidden + painter.stacked(pile, picture["top_card"])
        if picture.get("bluffer") is not None:
            cards.append(painter.face(picture["bluff_card"]) if picture["bluff_card"] else back())
            label += ", and a bluff"
        return painter.open_centre(cards, label, 24, picture["bottom_card"])


PART = PistiDrawing()
