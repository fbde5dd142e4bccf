"""Dost Kazığı in pictures and narration."""

from __future__ import annotations

from typing import ClassVar

from kozyr._base.ink import Ink
from kozyr._base.svg_parts import MIST, placed, text
from kozyr._engine.drawing import Block, Drawing, Picture
from kozyr._engine.svg_picture import CORNER, Painter, fan_of


class DostKazigiDrawing(Drawing):
    sentences: ClassVar[dict[str, str]] = {
        "lay": "{seat} lays {cards}",
        "stake": "{seat} stakes {destination} with {cards}",
        "hand_on": "{seat} hands on the pile of {source} with {cards}",
        "penalty": "{destination} gets {cards}",
    }

    def seat_score(self, picture: Picture, seat: int) -> str:
        return f"penalty {picture['score_breakdown'][seat]}"

    def text_under_seat(self, picture: Picture, seat: int, ink: Ink) -> list[str]:
        pile = picture["piles"][seat]
        return [f"pile: {ink.pile(pile, picture['top_cards'][seat])}"] if pile else []

    def svg_under_seat(
        self, painter: Painter, seat: int, centre: float, top: float, width: float
    ) -> Block:
        pile = painter.stacked(painter.picture["piles"][seat], painter.picture["top_cards"][seat])
        if not pile:
            return "", 0
        fan, height = fan_of(pile, centre, width, 0.62, CORNER)
        return text(centre, top + 5, "kazık", 11, MIST) + placed(0, top + 12, fan), height + 24

    def text_centre(self, picture: Picture, ink: Ink) -> tuple[list[str], str]:
        return [f"stock {picture['stock_size']}"], f"table: {ink.cards(picture['table']) or '-'}"

    def svg_centre(self, painter: Painter) -> Block:
        return painter.open_centre(painter.stacked(painter.picture["table"], None), "table", 62)


PART = DostKazigiDrawing()
