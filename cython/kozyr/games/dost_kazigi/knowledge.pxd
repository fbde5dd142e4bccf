# Who knows which of Dost Kazığı's cards.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport rarely
from kozyr.base.cards cimport DECK_SIZE, Cards
from kozyr.base.stock cimport stock_tidy
from kozyr.games.dost_kazigi.order cimport arrival, order_by_pile
from kozyr.games.dost_kazigi.rules cimport TABLE, DostKazigi, dost_set_top


cdef inline Cards dost_all_unseen(const DostKazigi* game, int seat, Cards held) noexcept nogil:
    return held


cdef inline void dost_tidy(DostKazigi* game) noexcept nogil:
    cdef uint8_t cards[DECK_SIZE]
    cdef int index, size = order_by_pile(game, cards) if rarely(game.ordered) else 0
    stock_tidy(&game.stock)
    for index in range(size):
        arrival(game, index)[0] = cards[index]
    dost_set_top(game, TABLE, 0)
