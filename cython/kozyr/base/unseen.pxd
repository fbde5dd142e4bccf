# Putting other cards in the place of those that a seat has not seen.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport bit, count, lowest, without_lowest
from kozyr.base.cards cimport Cards
from kozyr.base.stock cimport Stock, stock_cards


cdef inline int list_set_bits(Cards cards, uint8_t* listed) noexcept nogil:
    """In ascending order. Returns their number."""
    cdef int size = 0
    while cards:
        listed[size] = lowest(cards)
        size += 1
        cards = without_lowest(cards)
    return size


cdef inline Cards held_by_others(
    int seat, const Cards* hands, int players, const Stock* stock
) noexcept nogil:
    """The stock, and every hand but that seat's."""
    cdef Cards cards = stock_cards(stock)
    cdef int other
    for other in range(players):
        if other != seat:
            cards |= hands[other]
    return cards


cdef inline const uint8_t* replace_unseen(
    Cards* place, Cards unseen, const uint8_t* supply
) noexcept nogil:
    cdef int index, hidden = count(place[0] & unseen)
    cdef Cards cards = place[0] & ~unseen
    for index in range(hidden):
        cards |= bit(supply[index])
    place[0] = cards
    return supply + hidden
