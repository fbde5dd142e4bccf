# The order of Dost Kazığı's piles and its stack. One list holds them all, as the cards arrived.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.bits cimport bit, has, lowest, rarely
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards, same_rank
from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport NOBODY
from kozyr.base.stock cimport absorb_sequence
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_top


cdef inline uint8_t* arrival(const DostKazigi* game, int index) noexcept nogil:
    return <uint8_t*>&game.stock.cards[DECK_SIZE - 1 - index]


cdef inline void order_append(DostKazigi* game, int card) noexcept nogil:
    arrival(game, game.ordered)[0] = card
    game.ordered += 1


cdef inline int order_top(const DostKazigi* game, Cards pile) noexcept nogil:
    """The latest of these cards to arrive, or NO_CARD."""
    cdef int index = game.ordered - 1
    if not pile:
        return NO_CARD
    while not has(pile, arrival(game, index)[0]):
        index -= 1
    return arrival(game, index)[0]


cdef inline Cards order_run(const DostKazigi* game, int seat, int* beneath) noexcept nogil:
    """The cards of one rank that lie together on top of a pile, and the card under them."""
    cdef Cards pile = game.piles[seat], run = 0, card
    cdef Cards rank = pile & same_rank(dost_top(game, seat))
    cdef int index = game.ordered
    beneath[0] = NO_CARD
    if rank == pile:
        return pile
    while True:
        index -= 1
        card = pile & bit(arrival(game, index)[0])
        if card & ~rank:
            beneath[0] = lowest(card)
            return run
        run |= card


cdef inline void order_lift(DostKazigi* game, Cards cards, bint to_top) noexcept nogil:
    """Take up to four cards out of the list, and perhaps append them again in their order."""
    cdef uint8_t lifted[5]
    cdef Cards left = cards
    cdef int index = game.ordered, end = game.ordered, size = 0, card
    while left:
        index -= 1
        left &= ~bit(arrival(game, index)[0])
    cdef int first = index
    for index in range(first, end):
        card = lifted[size] = arrival(game, index)[0]
        arrival(game, index - size)[0] = card
        size += has(cards, card)
    game.ordered = end - size
    for index in range(size * to_top):
        order_append(game, lifted[index])


cdef inline int dost_list_pile(const DostKazigi* game, int seat, uint8_t* cards) noexcept nogil:
    """NOBODY's is the stack."""
    cdef Cards pile = game.stack if seat == NOBODY else game.piles[seat]
    cdef int index, size = 0
    for index in range(game.ordered):
        if has(pile, arrival(game, index)[0]):
            cards[size] = arrival(game, index)[0]
            size += 1
    return size


cdef inline int order_by_pile(const DostKazigi* game, uint8_t* cards) noexcept nogil:
    """Each pile and then the stack, which is all of the order that means anything."""
    cdef int seat, size = 0
    for seat in range(game.rules.players):
        size += dost_list_pile(game, seat, cards + size)
    return size + dost_list_pile(game, NOBODY, cards + size)


cdef inline uint64_t absorb_order(uint64_t key, const DostKazigi* game) noexcept nogil:
    cdef uint8_t cards[DECK_SIZE]
    if not rarely(game.ordered):
        return key
    return absorb(absorb_sequence(key, cards, order_by_pile(game, cards)), game.stack)
