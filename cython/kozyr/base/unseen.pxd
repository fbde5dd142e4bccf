# Putting other cards in the place of those that a seat has not seen.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport bit, count, lowest, without_lowest
from kozyr.base.cards cimport Cards


cdef inline int list_set_bits(Cards cards, uint8_t* listed) noexcept nogil:
    """In ascending order. Returns their number."""
    cdef int size = 0
    while cards:
        listed[size] = lowest(cards)
        size += 1
        cards = without_lowest(cards)
    return size


cdef inline const uint8_t* replace_unseen(
    Cards* place, Cards unseen, const uint8_t* supply
) noexcept nogil:
    cdef int index, hidden = count(place[0] & unseen)
    cdef Cards cards = place[0] & ~unseen
    for index in range(hidden):
        cards |= bit(supply[index])
    place[0] = cards
    return supply + hidden
