"""Dost Kazığı in pictures."""

from __future__ import annotations

from kozyr._render.drawing import Block, Drawing
from kozyr._render.ink import Ink
from kozyr._render.svg_parts import MIST, placed, text
from kozyr._render.svg_picture import CORNER, WIDTH, Painter, fan_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr.dicts import DostKazigiViewDict


class DostKazigiDrawing(Drawing["DostKazigiViewDict"]):
    def seat_score(self, picture: DostKazigiViewDict, seat: int, ink: Ink) -> str:
        return ink.say("caption.penalty", count=picture["score_breakdown"][seat])

    def text_under_seat(self, picture: DostKazigiViewDict, seat: int, ink: Ink) -> list[str]:
        pile = picture["piles"][seat]
        caption = ink.say("caption.penalty_pile")
        return [f"{caption}: {ink.pile(pile, picture['top_cards'][seat])}"] if pile else []

    def svg_under_seat(
        self,
        painter: Painter,
        picture: DostKazigiViewDict,
        seat: int,
        centre: float,
        top: float,
        width: float,
    ) -> Block:
        pile = painter.stacked(picture["piles"][seat], picture["top_cards"][seat])
        if not pile:
            return "", 0
        fan, height = fan_of(pile, centre, width, 0.62, CORNER)
        caption = text(centre, top + 5, painter.ink.say("caption.kazik"), 11, MIST)
        return caption + placed(0, top + 12, fan), height + 24

    def text_centre(self, picture: DostKazigiViewDict, ink: Ink) -> tuple[list[str], str]:
        centre = f"{ink.say('caption.table')}: {ink.cards(picture['table']) or '-'}"
        if (stack := picture.get("stack")) is not None:
            centre += f"\n{ink.say('caption.stack')}: "
            centre += ink.pile(stack, stack[-1]) if stack else "-"
        return [ink.say("caption.stock", count=picture["stock_size"])], centre

    def svg_centre(self, painter: Painter, picture: DostKazigiViewDict) -> Block:
        say = painter.ink.say
        table, stack = picture["table"], picture.get("stack")
        markup, height = painter.open_centre(painter.stacked(table, None), say("caption.table"), 62)
        if stack:
            fan, more = fan_of(painter.stacked(stack, None), WIDTH / 2, 440, 1, CORNER)
            markup += placed(0, height, fan) + text(
                WIDTH / 2, height + more + 20, say("caption.stack"), 12, MIST
            )
            height += more + 28
        return markup, height
