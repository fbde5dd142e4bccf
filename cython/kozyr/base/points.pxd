# What each card is worth, from 0 to 255, held as one set of cards for each binary digit.
# The worth of any set is then a few popcounts.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.bits cimport all_if, bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, Cards, highest_cards, same_rank
from kozyr.base.rng cimport absorb


# The top byte of the last digit, which no card reaches, counts the digits in use. A field of its
# own would take a whole word, and Pişti's position has none to spare.
cdef struct PointTable:
    Cards digits[8]


cdef inline int digit_count(const PointTable* points) noexcept nogil:
    return points.digits[7] >> 56


cdef inline Cards digit_cards(const PointTable* points, int digit) noexcept nogil:
    return points.digits[digit] & highest_cards(DECK_SIZE)


cdef inline void set_points(PointTable* points, Cards cards, int worth) noexcept nogil:
    """Price `cards`, which have no price yet."""
    cdef int digit
    for digit in range(8):
        if worth >> digit & 1:
            points.digits[digit] |= cards
            if digit >= digit_count(points):
                points.digits[7] = digit_cards(points, 7) | <uint64_t>(digit + 1) << 56


cdef inline int points_of(const PointTable* points, Cards cards) noexcept nogil:
    cdef int digit, total = 0
    for digit in range(digit_count(points)):
        total += count(cards & points.digits[digit]) << digit
    return total


cdef inline Cards scoring_cards(const PointTable* points) noexcept nogil:
    cdef Cards cards = 0
    cdef int digit
    for digit in range(digit_count(points)):
        cards |= digit_cards(points, digit)
    return cards


cdef inline uint64_t absorb_points(uint64_t digest, const PointTable* points) noexcept nogil:
    cdef int digit
    for digit in range(digit_count(points)):
        digest = absorb(digest, digit_cards(points, digit))
    return digest


cdef inline void price_cards(uint8_t* by_card, Cards cards, int worth) noexcept nogil:
    while cards:
        by_card[lowest(cards)] = worth
        cards = without_lowest(cards)


cdef inline void fill_point_table(PointTable* points, const uint8_t* by_card) noexcept nogil:
    cdef int card
    for card in range(DECK_SIZE):
        set_points(points, bit(card), by_card[card])


cdef inline void list_points(const PointTable* points, uint8_t* by_card) noexcept nogil:
    cdef int card
    for card in range(DECK_SIZE):
        by_card[card] = points_of(points, bit(card))


cdef inline int by_price(const PointTable* points, Cards cards, bint dearest) noexcept nogil:
    """The cheapest or the dearest card, and of several the lowest."""
    cdef Cards kept
    cdef int digit
    for digit in range(digit_count(points) - 1, -1, -1):
        kept = cards & (points.digits[digit] if dearest else ~points.digits[digit])
        cards = kept if kept else cards
    return lowest(cards)


cdef inline Cards distinct_cards(const PointTable* points, Cards hand) noexcept nogil:
    """Leave out a card if a lower one has the same rank and the same price."""
    cdef Cards kept = 0, twins
    cdef int card, digit
    while hand:
        card = lowest(hand)
        kept |= bit(card)
        twins = same_rank(card)
        for digit in range(digit_count(points)):
            twins &= points.digits[digit] ^ all_if(not has(points.digits[digit], card))
        hand &= ~twins
    return kept
