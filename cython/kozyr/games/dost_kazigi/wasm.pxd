# Dost Kazığı in JavaScript: the facts of its games and views, and composing a position.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport count, lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.host cimport (
    begin_list, end_group, given, given_or, given_set, tell_card, tell_cards, tell_number,
    tell_seat,
)
from kozyr.base.packets cimport PACKET_SEATS
from kozyr.base.seats cimport NOBODY, Seats
from kozyr.base.verdicts cimport Fault
from kozyr.games.dost_kazigi.declared cimport CARRY_RUN
from kozyr.games.dost_kazigi.order cimport dost_list_pile, order_append
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_pile_penalty, dost_set_top, dost_top
from kozyr.games.dost_kazigi.validation cimport dost_complete


cdef inline void dost_tell_order(const char* name, const DostKazigi* game, int seat) noexcept nogil:
    cdef uint8_t cards[DECK_SIZE]
    cdef int index
    begin_list(name)
    for index in range(dost_list_pile(game, seat, cards)):
        tell_card(NULL, cards[index])
    end_group()


cdef inline void dost_tell_facts(const DostKazigi* game, Cards unseen) noexcept nogil:
    cdef Seats barred
    cdef int seat
    tell_cards("table", game.table)
    begin_list("piles")
    for seat in range(game.rules.players):
        if game.rules.carry == CARRY_RUN:
            dost_tell_order(NULL, game, seat)
        else:
            tell_cards(NULL, game.piles[seat])
    end_group()
    begin_list("top_cards")
    for seat in range(game.rules.players):
        tell_card(NULL, dost_top(game, seat))
    end_group()
    begin_list("givers")
    for seat in range(game.rules.players):
        barred = game.barred >> (4 * seat) & 15
        tell_seat(NULL, lowest(barred) if barred else NOBODY)
    end_group()
    begin_list("score_breakdown")
    for seat in range(game.rules.players):
        tell_number(NULL, dost_pile_penalty(game, seat))
    end_group()
    if game.rules.stack_lays:
        dost_tell_order("stack", game, NOBODY)


cdef inline void dost_tell_details(const DostKazigi* game) noexcept nogil:
    pass


cdef inline Cards dost_lay_pile(
    DostKazigi* game, const char* name, int group, bint in_order
) noexcept nogil:
    cdef Cards pile = given_set(name, group)
    cdef int index
    for index in range(count(pile) if in_order else 0):
        order_append(game, given(name, group, index))
    return pile


cdef inline Fault dost_compose(DostKazigi* game, Cards elsewhere) noexcept nogil:
    cdef int seat
    game.table = given_set("table", 0)
    for seat in range(PACKET_SEATS):
        game.piles[seat] = dost_lay_pile(game, "piles", seat, game.rules.carry == CARRY_RUN)
        dost_set_top(game, seat, given_or("piles", seat, NO_CARD))
        game.barred |= given_set("givers", seat) << (4 * seat)
    game.stack = dost_lay_pile(game, "stack", 0, True)
    game.stack_top = given_or("stack", 0, NO_CARD)
    return dost_complete(game)
