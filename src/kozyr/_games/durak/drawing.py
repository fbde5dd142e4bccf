"""Durak in pictures and narration."""

from __future__ import annotations

from typing import ClassVar

from kozyr._base.captions import listed
from kozyr._base.cards import Suit
from kozyr._base.ink import Ink
from kozyr._base.svg_parts import MIST, placed, suit_mark, text
from kozyr._engine.drawing import Block, Drawing, Picture
from kozyr._engine.rules_text import parse_rules
from kozyr._engine.svg_picture import MARGIN, WIDTH, Painter


def _trumps(picture: Picture, ink: Ink) -> str:
    if picture["trump"] is None:
        return "no trumps"
    suit, card = Suit(picture["trump"]), picture["trump_card"]
    return f"trump {ink.card(card) if card else ink.suited(suit, suit.symbol())}"


def _protected(picture: Picture, ink: Ink) -> list[str]:
    option = parse_rules(picture["rules"]).options()["protected_suit"]
    return [f"{ink.suited(Suit(option), Suit(option).symbol())} protected"] if option else []


class DurakDrawing(Drawing):
    sentences: ClassVar[dict[str, str]] = {
        "trump": "{card} is turned up for trumps",
        "lowest_trump": "{seat} shows the lowest trump, {card}",
        "exchange": "{seat} exchanges {given} for {taken}",
        "bout": "{attacker} attacks {defender}",
        "attack": "{seat} plays {cards}",
        "beat": "{seat} beats {target} with {cards}",
        "transfer": "{seat} transfers to {defender} with {cards}",
        "show": "{seat} shows {cards} and transfers to {defender}",
        "take": "{seat} takes",
        "pass": "{seat} passes",
        "discard": "{cards} are discarded",
        "pick_up": "{seat} picks up {cards}",
        "draw": "{seat} draws {cards}",
        "out": "{seat} is out",
    }

    def seat_roles(self, picture: Picture, seat: int) -> list[str]:
        if picture["over"] and picture["scores"][seat]:
            return ["fool"]
        roles = {
            "out": seat in picture["out"],
            "attacks": seat == picture["attacker"],
            "takes" if picture["taking"] else "defends": seat == picture["defender"],
            "passed": seat in picture["passed"],
        }
        return [role for role, holds in roles.items() if holds]

    def outcome(self, picture: Picture) -> str:
        fools = [seat for seat, score in enumerate(picture["scores"]) if score]
        if not fools:
            return "drawn by stalemate" if picture["stalemate"] else "drawn"
        verb = "is the fool" if len(fools) == 1 else "are the fools"
        return f"{listed(picture['names'], fools)} {verb}"

    def text_centre(self, picture: Picture, ink: Ink) -> tuple[list[str], str]:
        heading = [
            _trumps(picture, ink),
            *_protected(picture, ink),
            f"stock {picture['stock_size']}",
            f"discard {len(picture['discard'])}",
        ]
        pairs = [
            f"{ink.card(cover)} on {ink.card(attack)}" if cover else ink.card(attack)
            for attack, cover in picture["table"]
        ]
        return (
            heading,
            f"table: {', '.join(pairs)} (limit {picture['limit']})" if pairs else "table: -",
        )

    def svg_centre(self, painter: Painter) -> Block:
        picture = painter.picture
        markup = painter.stock(picture["trump_card"])
        if picture["trump"] and not picture["trump_card"]:
            markup += f'<circle cx="{MARGIN + 42}" cy="54" r="18" fill="#fff3c9"/>'
            markup += suit_mark(Suit(picture["trump"]), MARGIN + 42, 54, 1.1)
        for words in _protected(picture, Ink()):
            markup += text(MARGIN + 42, 8, words, 12, MIST)
        discarded = len(picture["discard"])
        markup += painter.heap(WIDTH - MARGIN - 70, discarded, f"discard {discarded}")
        table = picture["table"]
        for n, (attack, cover) in enumerate(table):
            x, y = 402 - 41 * min(len(table), 6) + 82 * (n % 6), 8 + 104 * (n // 6)
            markup += placed(x, y, painter.face(attack))
            markup += placed(x + 22, y + 9, painter.face(cover), turn=3) if cover else ""
        return markup, 122 + 104 * (max(len(table) - 1, 0) // 6)


PART = DurakDrawing()
