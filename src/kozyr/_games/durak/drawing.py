"""Durak in pictures."""

from __future__ import annotations

from kozyr._base.cards import Card, Suit
from kozyr._language.phrases import phrase
from kozyr._model.rules_text import parse_rules
from kozyr._render.drawing import Block, Drawing
from kozyr._render.ink import Ink
from kozyr._render.svg_parts import MIST, placed, suit_mark, text
from kozyr._render.svg_picture import MARGIN, WIDTH, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr.dicts import DurakViewDict


def _trumps(picture: DurakViewDict, ink: Ink) -> str:
    if picture["trump"] is None:
        return ink.say("caption.no_trumps")
    suit, card = Suit(picture["trump"]), picture["trump_card"]
    return ink.say("caption.trump", card=ink.card(card) if card else suit)


def _protected(picture: DurakViewDict, ink: Ink) -> list[str]:
    option = parse_rules(picture["rules"]).options()["protected_suit"]
    return [ink.say("caption.protected", suit=Suit(option))] if option else []


def _pairs(picture: DurakViewDict) -> list[tuple[str, str | None]]:
    return [(str(attack), cover) for attack, cover in picture["table"]]


def _discarded(picture: DurakViewDict) -> int:
    """With the cards that a view has forgotten."""
    on_table = sum(card is not None for pair in picture["table"] for card in pair)
    in_play = sum(picture["hand_sizes"]) + picture["stock_size"] + on_table
    return int(parse_rules(picture["rules"]).options()["deck_size"]) - in_play


class DurakDrawing(Drawing["DurakViewDict"]):
    def seat_roles(self, picture: DurakViewDict, seat: int) -> list[str]:
        if picture["over"] and picture["scores"][seat]:
            return ["fool"]
        roles = {
            "out": seat in picture["out"],
            "attacks": seat == picture["attacker"],
            "takes" if picture["taking"] else "defends": seat == picture["defender"],
            "passed": seat in picture["passed"],
        }
        return [role for role, holds in roles.items() if holds]

    def text_centre(self, picture: DurakViewDict, ink: Ink) -> tuple[list[str], str]:
        heading = [
            _trumps(picture, ink),
            *_protected(picture, ink),
            ink.say("caption.stock", count=picture["stock_size"]),
            ink.say("caption.discard", count=_discarded(picture)),
        ]
        pairs = [
            phrase("caption.beaten", card=Card(cover), target=Card(attack))
            if cover
            else Card(attack)
            for attack, cover in _pairs(picture)
        ]
        limit = ink.say("caption.limit", count=picture["limit"])
        table = f"{ink.write(tuple(pairs))} {limit}" if pairs else "-"
        return heading, f"{ink.say('caption.table')}: {table}"

    def svg_centre(self, painter: Painter, picture: DurakViewDict) -> Block:
        markup = painter.stock(picture["trump_card"])
        if picture["trump"] and not picture["trump_card"]:
            markup += f'<circle cx="{MARGIN + 42}" cy="54" r="18" fill="#fff3c9"/>'
            markup += suit_mark(Suit(picture["trump"]), MARGIN + 42, 54, 1.1)
        for words in _protected(picture, painter.ink):
            markup += text(MARGIN, 8, words, 12, MIST, 'text-anchor="start"')
        discarded = _discarded(picture)
        label = painter.ink.say("caption.discard", count=discarded)
        markup += painter.heap(WIDTH - MARGIN - 70, discarded, label)
        table = _pairs(picture)
        for n, (attack, cover) in enumerate(table):
            x, y = 402 - 41 * min(len(table), 6) + 82 * (n % 6), 8 + 104 * (n // 6)
            markup += placed(x, y, painter.face(attack))
            markup += placed(x + 22, y + 9, painter.face(cover), turn=3) if cover else ""
        return markup, 122 + 104 * (max(len(table) - 1, 0) // 6)
