# Building a position from its parts, for `from_position` and `from_text`.

cimport cython

from kozyr.base.bits cimport bit, has
from kozyr.base.cards cimport NO_CARD, Cards, highest_cards
from kozyr.base.seats cimport Seats, only
from kozyr.base.verdicts cimport SOUND, Fault
from kozyr.dispatch.any_game cimport AnyGame, any_common

from itertools import islice


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class Composer:
    """A position being filled in, which sees to it that each card has one place."""

    cdef AnyGame position
    cdef RulesCore rules
    cdef int players
    cdef Cards unplaced
    cdef dict places
    cdef int last_card

    def __cinit__(self, RulesCore rules not None, int kind, hands, stock, dealer, ply):
        self.rules = rules
        rules.copy_blank(&self.position)
        if self.position.kind != kind:
            raise TypeError("these rules belong to another game")
        shared = any_common(&self.position)
        self.players = shared.players
        self.unplaced = highest_cards(shared.deck_size)
        self.places = {}
        if dealer is not None:
            shared.dealer[0] = seat_number(dealer, self.players, "dealer")
        shared.ply[0] = counter(ply, "ply", 1_000_000_000)
        for seat, cards in enumerate(one_each(hands, self.players, "hands", "seat")):
            shared.hands[seat] = self.place(cards, phrase("place.hand", number=seat))
        stock = parse_cards(stock)
        self.place(stock, phrase("place.stock"))
        for card in reversed(stock):
            shared.stock.cards[shared.stock.size] = card
            shared.stock.size += 1

    cdef Cards place(self, cards, dict where) except? 0:
        cdef Cards mask = 0
        self.last_card = NO_CARD
        for card in parse_cards(cards):
            if card in self.places:
                key = "position.twice" if self.places[card] == where else "position.in_both"
                raise PositionError(phrase(key, card=card, place=self.places[card], other=where))
            if not has(self.unplaced, card):
                size = any_common(&self.position).deck_size
                raise PositionError(phrase("position.not_in_deck", card=card, size=size))
            self.places[card] = where
            self.last_card = card
            self.unplaced ^= bit(card)
            mask |= bit(card)
        return mask

    cdef Seats seats(self, seats, str role) except? 0:
        cdef Seats found = 0
        for seat in seats:
            found |= only(seat_number(seat, self.players, role))
        return found

    cdef int finish(self, GameCore game, Fault fault) except -1:
        if fault != SOUND:
            raise unsound(fault)
        return start_from(game, self.rules, &self.position, False)


cdef list one_each(values, int wanted, str name, str owner):
    if isinstance(values, (str, bytes, CardSet)):
        raise TypeError(f"{name} must be a list with an entry for each {owner}")
    cdef list entries = list(islice(values, wanted + 1))  # An iterator may be endless.
    if len(entries) != wanted:
        found = len(entries) if len(entries) < wanted else phrase("position.more")
        raise PositionError(phrase(f"position.each_{owner}", name=name, count=wanted, found=found))
    return entries


cdef int counter(value, str name, int most) except -1:
    value = whole_number(value, name)
    if not 0 <= value <= most:
        raise PositionError(
            phrase("typed.out_of_range", name=name, least=0, most=most, value=brief(value))
        )
    return value
