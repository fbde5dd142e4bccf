# What each card is worth, from 0 to 255, held as one set of cards for each binary digit.
# The worth of any set is then a few popcounts.

from libc.stdint cimport uint8_t, uint64_t

from kozyr.core.bits cimport count
from kozyr.core.cards cimport Cards
from kozyr.core.rng cimport absorb


cdef struct Tariff:
    Cards digits[8]
    uint8_t length  # Digits from here on are empty.


cdef inline void tariff_set(Tariff* tariff, Cards cards, int points) noexcept nogil:
    """Price `cards`, which have no price yet."""
    cdef int digit
    for digit in range(8):
        if points >> digit & 1:
            tariff.digits[digit] |= cards
            tariff.length = max(tariff.length, digit + 1)


cdef inline int tariff_total(const Tariff* tariff, Cards cards) noexcept nogil:
    cdef int digit, total = 0
    for digit in range(tariff.length):
        total += count(cards & tariff.digits[digit]) << digit
    return total


cdef inline uint64_t absorb_tariff(uint64_t digest, const Tariff* tariff) noexcept nogil:
    cdef int digit
    for digit in range(tariff.length):
        digest = absorb(digest, tariff.digits[digit])
    return digest
