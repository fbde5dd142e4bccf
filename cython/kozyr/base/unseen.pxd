# Putting other cards in the place of those that a seat has not seen.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport bit, count
from kozyr.base.cards cimport Cards


cdef inline const uint8_t* replace_unseen(
    Cards* place, Cards unseen, const uint8_t* supply
) noexcept nogil:
    cdef int index, hidden = count(place[0] & unseen)
    cdef Cards cards = place[0] & ~unseen
    for index in range(hidden):
        cards |= bit(supply[index])
    place[0] = cards
    return supply + hidden
