"""Durak's moves at a terminal."""

from __future__ import annotations

import re
from typing import Any, ClassVar

from kozyr._base.arguments import brief
from kozyr._base.cards import Card, parse_cards, texts
from kozyr._base.errors import NotationError
from kozyr._base.ink import Ink
from kozyr._engine.phrasing import Phrasing
from kozyr._games.durak.game import DurakView
from kozyr._games.durak.moves import DurakMove
from kozyr._games.durak.rules import DurakRules

_KIND = re.compile(r"(?:(beat|transfer|show)\b\s*:?)?(.*)", re.DOTALL)
_ON = re.compile(r"/|\bon\b")


def _cards_and_target(text: str) -> tuple[list[Card], Card | None]:
    """`on` is also Turkish for ten, so it names a target only where it is no part of a card."""
    cuts = [(text[: on.start()], text[on.end() :]) for on in _ON.finditer(text)]
    for played, target in [(text, None), *cuts]:
        try:
            return parse_cards(played), None if target is None else Card(target)
        except NotationError as error:
            cause = error
    raise cause


class DurakPhrasing(Phrasing):
    help = """\
  6c           lead it or throw it in; as the defender, beat with it
  6c 6d        lead several cards of one rank
  7s on 6s     in free order, say which card is beaten
  transfer 6d  pass the attack on, where the rules allow it (also: show 6h)
  take, pass   pick up the table; throw in no more
  exchange     swap the lowest trump for the shown card, where the rules allow it"""
    sights: ClassVar[dict[str, str]] = {"draw": "what you draw"}

    def deal_questions(self, rules: DurakRules) -> dict[str, str]:
        questions = {"bottom": "the card turned up for trumps"} if rules.trumps == "turned" else {}
        rule = "the dealer's neighbour" if rules.trumps == "none" else "by the lowest trump"
        questions["leader"] = f"who leads (add 'appointed' if not {rule})"
        if rules.show_lowest_trump:
            questions["lowest_trump"] = "the lowest trump shown (Enter for none)"
        return questions

    def label(self, move: DurakMove, ink: Ink) -> str:
        cards = super().label(move, ink)
        if move.kind == "attack":
            return cards
        target = f" on {ink.card(str(move.target))}" if move.target else ""
        return f"{move.kind} {cards}{target}".strip()

    def place_in_menu(self, move: DurakMove) -> tuple[Any, ...]:
        """Moves of a kind together, with those that name no card last."""
        return not move.cards, move.kind, len(move.cards)

    def move_text(self, view: DurakView, typed: str) -> str:
        if typed in ("take", "pass", "exchange"):
            return typed
        words = _KIND.fullmatch(typed)
        assert words is not None
        kind = words[1]
        try:
            cards, target = _cards_and_target(words[2])
        except NotationError as error:
            raise NotationError(
                f"{brief(typed)} is not a move: type help to see some ({error})"
            ) from None
        if not kind and view.seat == view.defender and len(cards) == 1:
            kind = "beat"
        text = (f"{kind}:" if kind else "") + "+".join(texts(cards))
        if kind != "beat" or target or not view.rules.free_order:
            return f"{text}/{target}" if target else text
        beats = [str(move) for move in view.legal_moves() if str(move).startswith(f"{text}/")]
        if len(beats) > 1:
            raise NotationError(f"say which card it beats: {' or '.join(beats)}")
        # With no legal beat, aim at the oldest open card, so that the refusal says why.
        aimed = [f"{text}/{attack}" for attack, cover in view.table if cover is None]
        return [*beats, *aimed, text][0]


PART = DurakPhrasing()
