# Who knows which of Dost Kazığı's cards.

from kozyr.base.cards cimport Cards
from kozyr.base.stock cimport stock_tidy
from kozyr.games.dost_kazigi.rules cimport TABLE, DostKazigi, dost_set_top


cdef inline Cards dost_all_unseen(const DostKazigi* game, int seat, Cards held) noexcept nogil:
    return held


cdef inline void dost_tidy(DostKazigi* game) noexcept nogil:
    stock_tidy(&game.stock)
    dost_set_top(game, TABLE, 0)
