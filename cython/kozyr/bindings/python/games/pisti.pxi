# Pişti in Python: the facts of its games and views, and composing a position.

cimport cython
from libc.stdint cimport uint8_t

from kozyr.base.bits cimport count, has
from kozyr.base.cards cimport NO_CARD
from kozyr.base.seats cimport side_count, side_of
from kozyr.dispatch.any_game cimport PISTI
from kozyr.games.pisti.bluffs cimport pisti_bluffer
from kozyr.games.pisti.knowledge cimport pisti_suspects
from kozyr.games.pisti.rules cimport (
    Pisti, pisti_bonus, pisti_captures, pisti_card_points, pisti_majority, pisti_sweeper,
)
from kozyr.games.pisti.validation cimport pisti_complete


cdef Pisti pisti_of(State state) except *:
    return position_of(state, PISTI).of.pisti


cdef list sides_by_seat(const Pisti* game):
    return [side_of(seat, game.rules.teams) for seat in range(game.rules.players)]


@cython.auto_pickle(False)
cdef class PistiFacts(State):
    @property
    def pile(self):
        """The cards in the pile. A view leaves out the face-down ones."""
        return card_set(pisti_of(self).pile & ~self.unseen_cards)

    @property
    def pile_size(self):
        """How many cards are in the pile, face-down ones included."""
        return count(pisti_of(self).pile)

    @property
    def top_card(self):
        """The pile's top card, or None."""
        return card_or_none(pisti_of(self).top)

    @property
    def bottom_card(self):
        """The deck's last card, or None if it was not shown."""
        return card_or_none(pisti_of(self).bottom)

    @property
    def face_down(self):
        """The centre cards that were dealt face down. Empty in a view that has not seen them."""
        return card_set(pisti_of(self).face_down & ~self.unseen_cards)

    @property
    def captured(self):
        """For each seat, its side's captured cards. A view leaves out those it has not seen."""
        game = pisti_of(self)
        return [card_set(game.captured[side] & ~self.unseen_cards) for side in sides_by_seat(&game)]

    @property
    def captured_sizes(self):
        """For each seat, how many cards its side has captured."""
        game = pisti_of(self)
        return [count(game.captured[side]) for side in sides_by_seat(&game)]

    @property
    def last_capture(self):
        """The side that captured last, as its lowest seat, or None."""
        return seat_or_none(pisti_of(self).last_capture)

    @property
    def bluffer(self):
        """The seat whose bluff awaits an answer, or None."""
        game = pisti_of(self)
        return seat_or_none(pisti_bluffer(&game))

    @property
    def bluff_card(self):
        """The card of that bluff. None in any view but the bluffer's."""
        card = pisti_of(self).bluff
        return None if has(self.unseen_cards, card) else card_or_none(card)

    @property
    def believed(self):
        """The bluffs that were captured face down. A view leaves out those it has not seen."""
        return card_set(pisti_of(self).believed & ~self.unseen_cards)

    def _suspects(self):
        game = pisti_of(self)
        return card_set(pisti_suspects(&game) & ~self.unseen_cards)

    def _score_parts(self):
        game = pisti_of(self)
        return [
            (
                pisti_card_points(&game, side, self.unseen_cards), pisti_majority(&game, side),
                game.pistis[side], game.jack_pistis[side], pisti_bonus(&game, side),
            )
            for side in sides_by_seat(&game)
        ]

    def _captures(self, card):
        game = pisti_of(self)
        return pisti_captures(&game, Card(card))

    def _sweeper(self):
        game = pisti_of(self)
        return pisti_sweeper(&game)


cdef int fill_counts(uint8_t* counts, values, int sides, str name, int most) except -1:
    if values is not None:
        for side, value in enumerate(one_each(values, sides, name, "side")):
            counts[side] = counter(value, name, most)
    return 0


def compose_pisti(
    GameCore into not None, rules, hands, *, pile=(), face_down=(), stock=(), captured=None,
    pistis=None, jack_pistis=None, last_capture=None, bottom_card=None, bluff_card=None,
    believed=(), suspects=(), dealer=None, ply=0,
):
    cdef Composer composer = Composer(rules, PISTI, hands, stock, dealer, ply)
    cdef Pisti* game = &composer.position.of.pisti
    cdef int sides = side_count(composer.players, game.rules.teams)
    cdef int most = 52 if game.rules.bluff else 26
    game.pile = composer.place(pile, phrase("place.pile"))
    game.top = composer.last_card
    game.face_down = mask_of(face_down)
    if captured is not None:
        for side, cards in enumerate(one_each(captured, sides, "captured", "side")):
            game.captured[side] = composer.place(cards, phrase("place.captures", number=side))
    fill_counts(game.pistis, pistis, sides, "pistis", most)
    fill_counts(game.jack_pistis, jack_pistis, sides, "jack_pistis", most)
    game.last_capture = seat_or_nobody(last_capture, composer.players, "last_capture")
    if last_capture is not None:
        game.last_capture = side_of(game.last_capture, game.rules.teams)
    game.bottom = NO_CARD
    if bottom_card is not None:
        game.bottom = Card(bottom_card)
    elif game.stock.size and game.rules.show_bottom_card:
        game.bottom = game.stock.cards[0]
    game.believed, game.suspects = mask_of(believed), mask_of(suspects)
    composer.place(() if bluff_card is None else [bluff_card], phrase("place.bluff"))
    composer.finish(into, pisti_complete(game, composer.last_card))
