# A position of Pişti, in the plain struct of kozyr.h.

from kozyr.base.cards cimport NO_CARD
from kozyr.base.header cimport kozyr_facts, or_none
from kozyr.base.seats cimport NOBODY, side_of
from kozyr.games.pisti.bluffs cimport pisti_bluffer
from kozyr.games.pisti.rules cimport Pisti


cdef inline void pisti_read_facts(const Pisti* game, kozyr_facts* facts) noexcept nogil:
    cdef int seat
    facts.table = game.pile
    facts.top_card = or_none(game.top, NO_CARD)
    facts.bottom_card = or_none(game.bottom, NO_CARD)
    facts.bluffer = or_none(pisti_bluffer(game), NOBODY)
    facts.bluff_card = or_none(game.bluff, NO_CARD)
    for seat in range(game.rules.players):
        facts.piles[seat] = game.captured[side_of(seat, game.rules.teams)]
