# The deal of the fishing games: four cards to the centre, then a packet of four to each seat
# whenever the hands run out.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport bit, count, without_lowest
from kozyr.base.cards cimport Cards
from kozyr.base.seats cimport NOBODY, seat_after
from kozyr.base.stock cimport Stock
from kozyr.base.verdicts cimport EMPTY_HANDS, HAND_SIZES, SOUND, STOCK_SIZE, Fault


cdef enum:
    PACKET = 4
    PACKET_SEATS = 4


cdef inline int turn_after(int seat, Cards* hands, Stock* stock, int players) noexcept nogil:
    """The seat to play after `seat`, dealing if need be. NOBODY when the cards are spent."""
    cdef int turn = seat_after(seat, players)
    if hands[turn]:
        return turn
    if not stock.size:
        return NOBODY
    cdef const uint8_t* cards = &stock.cards[stock.size]
    stock.size -= PACKET * players
    for _ in range(players):
        seat, cards = seat_after(seat, players), cards - PACKET
        hands[seat] = bit(cards[0]) | bit(cards[1]) | bit(cards[2]) | bit(cards[3])
    return turn


cdef inline int turn_from_hands(const Cards* hands, int dealer, int players) noexcept nogil:
    """The dealer plays last, so the turn is with the first seat that holds as many cards."""
    cdef int seat = seat_after(dealer, players)
    if not hands[dealer]:
        return NOBODY
    while count(hands[seat]) != count(hands[dealer]):
        seat = seat_after(seat, players)
    return seat


cdef inline Fault packets_fault(
    const Cards* hands, const Stock* stock, int dealer, int players
) noexcept nogil:
    cdef int most = count(hands[dealer]), least = most - 1, size, seat = dealer
    cdef int undealt = stock.size
    for _ in range(players):
        seat = seat_after(seat, players)
        size = count(hands[seat])
        if size < least or size > min(most, PACKET):
            return HAND_SIZES
        least = size
    while undealt > 0:
        undealt -= PACKET * players
    if undealt:
        return STOCK_SIZE
    return EMPTY_HANDS if stock.size and not most else SOUND


cdef inline bint choices_ahead(const Cards* hands, const Stock* stock, int dealer) noexcept nogil:
    """Whether more is left than the last card of each seat."""
    return stock.size or without_lowest(hands[dealer])
