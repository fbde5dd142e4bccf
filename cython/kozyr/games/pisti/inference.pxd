# What a seat can conclude of Pişti's face-down cards.
#
# A side's believed bluffs are a pool. While the shown bottom card may be among the dealer's from
# the last packet, those are a second one.

from kozyr.base.bits cimport bit
from kozyr.base.cards cimport Cards
from kozyr.base.pools cimport CENTRE_POOL, FIRST_OWN_POOL, SECRET_POOL
from kozyr.base.seats cimport side_of
from kozyr.games.pisti.bluffs cimport pisti_awaits_answer, pisti_bluffer
from kozyr.games.pisti.knowledge cimport pisti_suspects
from kozyr.games.pisti.rules cimport Pisti


cdef inline Cards pisti_pool_cards(const Pisti* game, int pool) noexcept nogil:
    if pool == CENTRE_POOL:
        return game.face_down
    if pool == SECRET_POOL:
        return bit(game.bluff) if pisti_awaits_answer(game) else 0
    cdef Cards believed = game.believed & game.captured[(pool - FIRST_OWN_POOL) >> 1]
    cdef Cards suspects = pisti_suspects(game)
    return believed & (suspects if suspects and (pool - FIRST_OWN_POOL) & 1 else ~suspects)


cdef inline int pisti_pool_of_secret(const Pisti* game) noexcept nogil:
    cdef int seat = pisti_bluffer(game)
    cdef bint from_last_packet = seat == game.dealer and not game.stock.size
    return FIRST_OWN_POOL + 2 * side_of(seat, game.rules.teams) + from_last_packet


cdef inline Cards pisti_cards_barred(const Pisti* view, int seat) noexcept nogil:
    """The bottom card goes to the dealer."""
    return 0 if seat == view.dealer else bit(view.bottom)


cdef inline bint pisti_needs_deck_check(const Pisti* view) noexcept nogil:
    """Once the stock is empty, a sample may imply that a jack lay at the bottom."""
    return not view.rules.show_bottom_card and not view.stock.size
