"""A real table, as far as it has been typed in. Each line gives a new entry, so undo is free."""

from __future__ import annotations

import re
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from kozyr._base.arguments import bare, brief, read_number
from kozyr._base.cards import Card, parse_cards
from kozyr._base.errors import NotationError, PositionError
from kozyr._cli.move_menu import read_move
from kozyr._cli.typed_commands import words_for
from kozyr._language.phrases import phrase
from kozyr._language.words import fold
from kozyr._model.moves import Move
from kozyr._model.rules import Rules
from kozyr._model.view import View
from kozyr._native import CardSet
from kozyr._notation.phrasing import ambiguous, refuse_doubtful_ten, wishes_in
from kozyr._render.ink import Ink
from kozyr._tracking.told_events import CARDS_DUE
from kozyr._tracking.tracker import Tracker


def _seat_in(typed: str) -> re.Match[str] | None:
    """A seat's number or "me", and any word that says it was appointed."""
    seat, me, appointed = map(words_for, ("seat", "me", "appointed"))
    return re.fullmatch(rf"(?:(?:{seat})\s*)?(\d|{me})[\s,]*({appointed})?", fold(bare(typed)))


@dataclass(frozen=True)
class Sitter:
    """The person at the table."""

    rules: Rules
    seat: int
    ink: Ink

    def seat_called(self, word: str) -> int:
        number = read_number(word)
        if number is not None and number >= self.rules.players:
            raise PositionError(phrase("advise.seats", most=self.rules.players - 1))
        return self.seat if number is None else number

    def cards(self, typed: str) -> list[Card]:
        refuse_doubtful_ten(typed, self.ink.language)
        return parse_cards(typed)


@dataclass(frozen=True)
class Dealing:
    """Before the first move. `given` are a tracker's arguments so far."""

    sitter: Sitter
    given: dict[str, Any] = field(default_factory=dict)

    def _questions(self) -> list[tuple[str, str]]:
        rules = self.sitter.rules
        questions = {"dealer": "dealer", "hand": "hand"}
        questions |= rules._parts.phrasing().deal_questions(rules)
        settled = {*self.given, *["lowest_trump"] * self.given.get("appointed", False)}
        return [(name, key) for name, key in questions.items() if name not in settled]

    def prompt(self) -> str:
        return self.sitter.ink.say(
            f"ask.{self._questions()[0][1]}", most=self.sitter.rules.players - 1
        )

    def _read(self, name: str, typed: str) -> dict[str, Any]:
        if name in ("dealer", "leader"):
            found = _seat_in(typed)
            if not found or (found[2] and name != "leader"):
                raise NotationError(phrase("advise.not_seat", text=brief(typed)))
            return {name: self.sitter.seat_called(found[1]), "appointed": bool(found[2])}
        if name == "lowest_trump" and not typed:
            return {name: None}
        if not (cards := self.sitter.cards(typed)):
            raise NotationError(phrase("advise.type_cards"))
        return {name: cards if name in ("hand", "centre") else Card(typed)}

    def after(self, typed: str) -> Entry:
        sitter = self.sitter
        dealing = replace(self, given=self.given | self._read(self._questions()[0][0], typed))
        if not dealing._questions():
            return Playing(sitter, Tracker(sitter.rules, sitter.seat, **dealing.given))
        if "hand" in dealing.given:
            try:
                Tracker(sitter.rules, sitter.seat, **dealing.given)
            except PositionError as error:
                if error._field("key") != "tracker.not_given":  # It is in the line just typed.
                    raise
        return dealing


@dataclass(frozen=True)
class Playing:
    sitter: Sitter
    tracker: Tracker

    def _passing(self, seat: int) -> list[Move]:
        return [move for move in self.tracker.sample(0).legal_moves(seat) if move.kind == "pass"]

    def _turn(self) -> int:
        turn = self.tracker.view.turn
        assert turn is not None
        return turn

    def prompt(self) -> str:
        ink = self.sitter.ink
        hints = [ink.say("advise.or_pass")] * bool(self._passing(self._turn()))
        return " ".join([ink.say("advise.whose_move", turn=self._turn()), *hints])

    def _move(self, seat: int, typed: str) -> Move | str:
        rules, language = self.sitter.rules, self.sitter.ink.language
        phrasing, state = rules._parts.phrasing(), self.tracker._state
        if not typed:
            if passing := self._passing(seat):
                return passing[0]
            raise NotationError(phrase("advise.type_move"))
        view = state.holding(seat, ()).view(seat)
        if secret := _secret_kind(view, typed):
            return secret
        if seat == self.sitter.seat:
            view = state.view
            move = read_move(view, typed, language)
        else:
            # What a card means can depend on the hand, so read it as a seat that holds it.
            refuse_doubtful_ten(typed, language)
            cards = CardSet(card for wish in wishes_in(view, typed) for card in wish.whole_cards)
            view = state.holding(seat, cards).view(seat)
            move = phrasing.read_at_terminal(view, typed, language, hand_known=False)
        if move in view.legal_moves() or not _is_only_cards(typed):
            return move
        ways = [legal for legal in view.legal_moves() if legal.cards == move.cards]
        if len(ways) > 1:
            raise ambiguous(ways)
        return ways[0] if ways else move

    def after(self, typed: str) -> Entry:
        mover, colon, rest = typed.partition(":")
        if colon and (found := _seat_in(mover)) and not found[2]:
            seat, typed = self.sitter.seat_called(found[1]), rest.strip()
        elif read_number(typed) is not None and self.tracker.view.legal_moves():
            seat = self.sitter.seat  # Only this seat has a menu.
        else:
            seat = self._turn()
        return self.pushing(self._move(seat, typed), seat, [])

    def pushing(self, move: Move | str, seat: int, cards: list[Card]) -> Entry:
        tracker = copy(self.tracker)
        try:
            tracker.push(move, seat, cards=cards)
        except PositionError as needed:
            if needed._field("key") not in CARDS_DUE:
                raise
            return Showing(self, move, seat, cards, needed)
        return Playing(self.sitter, tracker)


def _secret_kind(view: View, typed: str) -> str | None:
    """A verb without its card, as in "bluff", unless that is also the answer which is due."""
    with suppress(NotationError):
        if all(move.cards for move in view.legal_moves()):
            verbs = (wish.kinds or () for wish in wishes_in(view, typed) if not wish.cards)
            secret = view.rules._move_type._table.secret
            return next((kind for kinds in verbs for kind in kinds if secret(kind)), None)
    return None


def _is_only_cards(typed: str) -> bool:
    try:
        return bool(parse_cards(typed))
    except NotationError:
        return False


@dataclass(frozen=True)
class Showing:
    """A move waits for the cards that it brings into sight."""

    before: Playing
    move: Move | str
    seat: int
    cards: list[Card]
    needed: PositionError

    def prompt(self) -> str:
        field, ink = self.needed._field, self.before.sitter.ink
        question = ink.say(f"ask.{field('type')}", seat=field("seat"))
        return f"{question} ({ink.say('word.new_cards', count=field('count'))})"

    def after(self, typed: str) -> Entry:
        known, count = self.needed._field("cards"), self.needed._field("count")
        new = [card for card in self.before.sitter.cards(typed) if card not in known]
        if len(new) != count:
            wanted = phrase("word.new_cards", count=count)
            raise PositionError(phrase("advise.card_count", wanted=wanted, found=len(new)))
        return self.before.pushing(self.move, self.seat, self.cards + new)


Entry = Dealing | Playing | Showing
