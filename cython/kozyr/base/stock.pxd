# The undealt cards.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.bits cimport all_if, bit
from kozyr.base.cards cimport DECK_SIZE, Cards
from kozyr.base.rng cimport absorb
from kozyr.base.verdicts cimport Fault


cdef struct Stock:
    uint8_t cards[DECK_SIZE]  # Bottom first. Entries from `size` on mean nothing.
    uint8_t size


# A deck is shuffled again if its `size` cards from the `first`, counted from the top, have more
# than `most` of `cards`.
cdef struct RedealRule:
    int first
    int size
    Cards cards
    int most
    Fault fault


cdef inline void stock_fill(Stock* stock, int size) noexcept nogil:
    """The `size` highest cards, in order, with the ace of spades on top."""
    cdef int index
    for index in range(size):
        stock.cards[index] = DECK_SIZE - size + index
    stock.size = size


cdef inline void stock_load(Stock* stock, const uint8_t* cards, int size) noexcept nogil:
    """From the top down."""
    cdef int index
    for index in range(size):
        stock.cards[size - 1 - index] = cards[index]
    stock.size = size


cdef inline int stock_peek(const Stock* stock, int depth) noexcept nogil:
    return stock.cards[stock.size - 1 - depth]


cdef inline Cards stock_top(const Stock* stock, int cards) noexcept nogil:
    cdef Cards found = 0
    cdef int depth
    for depth in range(cards):
        found |= bit(stock_peek(stock, depth))
    return found


cdef inline Cards stock_draw(Stock* stock, int cards) noexcept nogil:
    cdef Cards drawn = stock_top(stock, cards)
    stock.size -= cards
    return drawn


cdef inline Cards stock_draw_few(Stock* stock, int cards) noexcept nogil:
    """As `stock_draw`, for a number that is hard to predict and is seldom above two."""
    cdef int top = stock.size - 1, depth
    cdef Cards drawn = (
        bit(stock.cards[max(top, 0)]) & all_if(cards > 0)
        | bit(stock.cards[max(top - 1, 0)]) & all_if(cards > 1)
    )
    for depth in range(2, cards):
        drawn |= bit(stock_peek(stock, depth))
    stock.size -= cards
    return drawn


cdef inline Cards stock_cards(const Stock* stock) noexcept nogil:
    cdef Cards found = 0
    cdef int left = stock.size
    while left & 3:
        left -= 1
        found |= bit(stock.cards[left])
    while left:
        left -= 4
        found |= bit(stock.cards[left]) | bit(stock.cards[left + 1])
        found |= bit(stock.cards[left + 2]) | bit(stock.cards[left + 3])
    return found


cdef inline void stock_tidy(Stock* stock) noexcept nogil:
    cdef int index
    for index in range(stock.size, DECK_SIZE):
        stock.cards[index] = 0


cdef inline uint64_t absorb_sequence(
    uint64_t digest, const uint8_t* cards, int size
) noexcept nogil:
    """Hash cards in order, ten to a word."""
    cdef uint64_t word = 1
    cdef int index
    for index in range(size):
        word = word << 6 | cards[index]
        if word >> 60:
            digest = absorb(digest, word)
            word = 1
    return absorb(digest, word)
