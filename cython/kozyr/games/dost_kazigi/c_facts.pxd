# A position of Dost Kazığı, in the plain struct of kozyr.h.

from kozyr.base.cards cimport NO_CARD
from kozyr.base.header cimport kozyr_facts, or_none
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_top


cdef inline void dost_read_facts(const DostKazigi* game, kozyr_facts* facts) noexcept nogil:
    cdef int seat
    facts.table = game.table
    for seat in range(game.rules.players):
        facts.piles[seat] = game.piles[seat]
        facts.pile_tops[seat] = or_none(dost_top(game, seat), NO_CARD)
