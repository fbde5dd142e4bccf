"""How a game's moves are offered to a person, and found from what one types."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar, cast

from kozyr._base.alphabets import TO_LATIN, ten_or_ace, with_aces_for_t
from kozyr._base.arguments import bare, brief
from kozyr._base.cards import Card, check_alphabets, has_cyrillic
from kozyr._base.errors import KozyrError, NotationError
from kozyr._base.illegal_moves import IllegalMoveError, ImpossibleMoveError
from kozyr._base.spelling import slip_in, unknown_word
from kozyr._language.language import language_coded
from kozyr._language.phrases import phrase
from kozyr._model.moves import MAX_MOVE_TEXT, Move
from kozyr._model.rules import Rules
from kozyr._model.view import View
from kozyr._notation.move_words import Vocabulary, Wish, readings

R = TypeVar("R", bound=Rules)
V = TypeVar("V", bound=View)
M = TypeVar("M", bound=Move)


def _ace_looks_like_t(language: str) -> bool:
    return language_coded(language).corners[-1].translate(TO_LATIN) == "T"


def refuse_doubtful_ten(typed: str, language: str) -> None:
    """For cards from no known hand, which could tell a ten from an ace."""
    if _ace_looks_like_t(language) and with_aces_for_t(typed) != typed:
        raise ten_or_ace(typed)


def ambiguous(moves: Sequence[Move]) -> ImpossibleMoveError:
    return ImpossibleMoveError("ambiguous_move", {"moves": list(moves)})


def wishes_in(
    view: View, typed: str, dialect: str | None = None, names: Sequence[str] | None = None
) -> list[Wish]:
    """Every way to read the words. There is at least one."""
    if len(typed) > MAX_MOVE_TEXT:
        raise NotationError(phrase("typed.too_long", count=MAX_MOVE_TEXT))
    check_alphabets(typed, dialect)
    phrasing, trump = view.rules._parts.phrasing(), getattr(view, "trump", None)
    verbs = (*view.rules._move_type._kinds, *phrasing.own_verbs)
    table = Vocabulary(verbs, phrasing.names_seats, trump, view.seat, names or (), dialect)
    attempts = readings(bare(typed), table)
    if wishes := [wish for attempt in attempts for wish in attempt.wishes()]:
        return list(dict.fromkeys(wishes))
    examples = phrase(f"examples.{view.rules.name}")
    error = phrase("typed.not_move", text=brief(typed), examples=examples)
    furthest = max(attempts, key=lambda attempt: attempt.progress()[0])
    at, stop = furthest.progress()
    if stop and furthest.may_be_word(at):
        card = Card(stop.folded)
        error = phrase("typed.word_or_card", text=brief(stop.written), card=card)
    elif stop and (slip_in(stop, dialect) or not stop.folded.isalpha()):
        error = phrase("typed.with_cause", error=error, cause=unknown_word(stop, dialect)._words)
    raise NotationError(error)


class Phrasing(Generic[R, V, M]):
    own_verbs: tuple[str, ...] = ()  # Beside the kinds of move.
    names_seats = False

    def deal_questions(self, rules: R) -> dict[str, str]:
        """For each argument of `Tracker` that a deal needs after the hand, its key in `ask`."""
        raise NotImplementedError

    def place_in_menu(self, move: M) -> tuple[object, ...]:
        return tuple(move.cards)

    def usual_kind(self, view: V, wish: Wish) -> str:
        """What the words mean without a verb."""
        raise NotImplementedError

    def means_what_it_says(self, view: V, move: M) -> bool:
        """Whether text that `push` reads as this move could have been meant as no other."""
        return True

    def target_of(self, view: V, move: M) -> Card | None:
        return None

    def terminal_text(self, view: V, typed: str) -> str:
        """With the terminal's own shorthands spelled out."""
        return typed

    def senses(self, view: V, wish: Wish) -> list[Wish]:
        """All that the words can mean in this game, without what was said in passing."""
        return [wish]

    def check_meaning(self, view: V, wish: Wish) -> None:
        """Raise an error if words that fit no move say what their legal move would not do."""

    def fitting(self, view: V, wish: Wish) -> list[M]:
        """The legal moves that the words could mean. A secret move must be asked for."""
        moves = cast("list[M]", view.legal_moves())
        if wish.kinds is None:
            moves = [move for move in moves if move._table.secret(move.kind) is None]
        else:
            moves = [move for move in moves if move.kind in wish.kinds]

        def fits(move: M) -> bool:
            _, cards, _, source, destination = move._parts()
            target = self.target_of(view, move)
            return (
                wish.fits_cards(list(cards))
                and (wish.target is None or (target is not None and wish.target.fits(target)))
                and wish.source in (None, source)
                and wish.destination in (None, destination)
            )

        return [*filter(fits, moves)]

    def action_for(self, view: V, kind: str, cards: list[Card], wish: Wish) -> int | None:
        target = wish.target and wish.target.card
        table = view.rules._move_type._table
        return table.with_parts(kind, cards, target, wish.source, wish.destination)

    def _illegal_moves(self, view: V, wish: Wish) -> Iterator[Move]:
        """What was meant by words that fit no legal move, for the rules to say why not."""
        cards = wish.whole_cards
        if len(cards) < len(wish.cards):
            held = [card for card in view.hand if wish.fits_cards([card])]
            cards = held if view.legal_moves() else held[:1]
        if len(set(cards)) != len(wish.cards) or (wish.target and not wish.target.card):
            return
        usual, move_type = self.usual_kind(view, wish), view.rules._move_type
        kinds = [usual] if wish.kinds is None else sorted(wish.kinds, key=lambda k: (k != usual, k))
        for kind in kinds:
            action = self.action_for(view, kind, cards, wish)
            if action is not None and action not in view.legal_moves():
                yield move_type(action)

    def _refuse_possible_ace(self, view: V, typed: str) -> None:
        if len(typed) > MAX_MOVE_TEXT or (with_aces := with_aces_for_t(typed)) == typed:
            return
        try:
            move = self.read(view, with_aces)
        except KozyrError as error:
            possible = getattr(error, "reason", None) == "ambiguous_move"
        else:
            aces = {card for card in move.cards if str(card.rank) == "A"}
            possible = aces <= set(view.hand) if aces else move in view.legal_moves()
        if possible:
            raise ten_or_ace(typed)

    def read(
        self,
        view: V,
        typed: str,
        *,
        dialect: str | None = None,
        names: Sequence[str] | None = None,
        hand_known: bool = True,
    ) -> Move:
        """The one legal move that the words fit, or else the illegal one that they name.

        Unless the view's hand is known to be the real one, only whole cards are read.
        """
        impossible = None
        try:
            exact = view.rules._move_type(typed, dialect=dialect)
            if self.means_what_it_says(view, cast("M", exact)):
                return exact
        except NotationError as error:
            impossible = error if isinstance(error, ImpossibleMoveError) else None
        said = wishes_in(view, typed, dialect, names)
        wishes = [sense for wish in said for sense in self.senses(view, wish)]
        if dialect is None and has_cyrillic(typed):
            self._refuse_possible_ace(view, typed)
        fits = [(wish, move) for wish in wishes for move in self.fitting(view, wish)]
        if not hand_known:
            fits = [(wish, move) for wish, move in fits if len(wish.whole_cards) == len(move.cards)]
            wishes = [wish for wish in wishes if len(wish.whole_cards) == len(wish.cards)]
        if moves := sorted({move for _, move in fits}):
            if moves[1:]:
                raise ambiguous(moves)
            return moves[0]
        if impossible:
            raise impossible
        for wish in wishes:
            for move in self._illegal_moves(view, wish):
                return move
        for wish in wishes:
            self.check_meaning(view, wish)
        if not view.awaited:
            raise IllegalMoveError("game_over")
        key = "typed.no_fit" if hand_known else "typed.whole_cards"
        raise NotationError(phrase(key, text=brief(typed)))

    def read_at_terminal(
        self, view: V, typed: str, language: str, *, hand_known: bool = True
    ) -> Move:
        """The same, from someone who is shown cards in that language."""
        if _ace_looks_like_t(language):
            self._refuse_possible_ace(view, typed)
        return self.read(view, self.terminal_text(view, typed), hand_known=hand_known)
