# A card is `rank * 4 + suit`, and a set of cards has that bit set. A rank is then one
# nibble of the mask, and a suit is every fourth bit.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport bit

ctypedef uint64_t Cards


cdef enum:
    DECK_SIZE = 52
    RANK_COUNT = 13
    JACK = 9
    ACE = 12
    NO_CARD = 63  # Of rank 15, so it matches no card.


cdef inline int rank_of(int card) noexcept nogil:
    return card >> 2


cdef inline int suit_of(int card) noexcept nogil:
    return card & 3


cdef inline Cards of_rank(int rank) noexcept nogil:
    return (<Cards>15) << (4 * rank)


cdef inline Cards same_rank(int card) noexcept nogil:
    return (<Cards>15) << (card & ~3)


cdef inline Cards of_suit(int suit) noexcept nogil:
    return 0x1111111111111ULL << suit


cdef inline Cards highest_cards(int size) noexcept nogil:
    """The deck of `size` cards: 36 is six to ace."""
    return bit(DECK_SIZE) - bit(DECK_SIZE - size)


cdef inline Cards ranks_in(Cards cards) noexcept nogil:
    """Every card that shares a rank with one of `cards`."""
    cards |= cards >> 1
    cards |= cards >> 2
    return (cards & 0x1111111111111111ULL) * 15


cdef inline Cards paired_ranks(Cards cards) noexcept nogil:
    """Every card of a rank that `cards` has two or more of."""
    # Subtracting one from each rank that is present clears its lowest card.
    return ranks_in(cards & (cards - (ranks_in(cards) & of_suit(0))))


cdef inline uint64_t rank_counts(Cards cards) noexcept nogil:
    """In each rank's nibble, how many cards of it there are."""
    cards -= cards >> 1 & 0x5555555555555ULL
    return (cards & 0x3333333333333ULL) + (cards >> 2 & 0x3333333333333ULL)


cdef inline Cards union_of(const Cards* sets, int size) noexcept nogil:
    cdef Cards cards = 0
    cdef int index
    for index in range(size):
        cards |= sets[index]
    return cards
