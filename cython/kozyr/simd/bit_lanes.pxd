# Sets of bits and of cards, one in each lane.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport NIBBLE_SIZE
from kozyr.simd.vectors cimport (
    COUNTS_QUICKLY, Lanes, bytes_above, bytes_at_least, bytes_from, bytes_minus, count_bytes,
    count_each, each, each_byte, either, lookup, product, repeated, shifted, shifted_down,
)


cdef extern from * nogil:
    """
    /* For each nibble, the places of its set bits, in two bits each. */
    static const uint8_t kozyr_places[16] = {
        0, 0, 1, 4, 2, 8, 9, 36, 3, 12, 13, 52, 14, 56, 57, 228};
    static const uint8_t kozyr_nth_field[16] = {3, 12, 48, 192};
    static const uint8_t kozyr_field_bit[16] = {1, 2, 4, 8, 2, 0, 0, 0, 4, 0, 0, 0, 8};
    """
    const uint8_t PLACES "kozyr_places" [16]
    const uint8_t NTH_FIELD "kozyr_nth_field" [16]
    const uint8_t FIELD_BIT "kozyr_field_bit" [16]


cdef inline Lanes nibbles(Lanes words) noexcept nogil:
    return words & each_byte(15)


cdef inline Lanes count_nibbles(Lanes low_nibbles) noexcept nogil:
    return bytes_from(lookup(NIBBLE_SIZE), low_nibbles)


cdef inline Lanes nth_bit_by_tables(Lanes words, Lanes n) noexcept nogil:
    """All bytes search themselves, and the one that has it is kept."""
    cdef Lanes low = nibbles(words), high = nibbles(words >> 4), wanted = repeated(n, 0)
    cdef Lanes in_low = count_nibbles(low), so_far = count_bytes(words)
    so_far += so_far << 8
    so_far += so_far << 16
    so_far += so_far << 32
    cdef Lanes reached = bytes_above(so_far, wanted)
    wanted = bytes_minus(wanted, so_far << 8)
    cdef Lanes is_low = bytes_above(in_low, wanted)
    wanted = bytes_minus(wanted, in_low & ~is_low)
    cdef Lanes field = bytes_from(lookup(PLACES), either(is_low, low, high))
    field &= bytes_from(lookup(NTH_FIELD), wanted)
    cdef Lanes found = bytes_from(lookup(FIELD_BIT), nibbles(field | field >> 4))
    return either(is_low, found, found << 4) & reached & ~(reached << 8)


cdef inline Lanes nth_place_by_counts(Lanes words, Lanes n) noexcept nogil:
    """Find its byte, and then count that byte's eight prefixes at once."""
    cdef Lanes so_far = product(count_bytes(words), each_byte(1))
    cdef Lanes passed = bytes_at_least(repeated(n, 0), so_far), place = count_each(passed)
    n -= count_each(words & passed)
    so_far = count_bytes(repeated(shifted_down(words, place), 0) & each(0xFF7F3F1F0F070301ULL))
    return place + count_each(each_byte(1) & bytes_at_least(repeated(n, 0), so_far))


cdef inline Lanes nth_bit(Lanes words, Lanes n) noexcept nogil:
    """Each word's n-th set bit, or anything if it has too few."""
    if COUNTS_QUICKLY:
        return shifted(each(1), nth_place_by_counts(words, n))
    return nth_bit_by_tables(words, n)


cdef inline Lanes nth_place(Lanes words, Lanes n) noexcept nogil:
    """The index of `nth_bit`."""
    if COUNTS_QUICKLY:
        return nth_place_by_counts(words, n)
    return count_each(nth_bit_by_tables(words, n) - each(1))


cdef inline Lanes ranks_in_each(Lanes cards) noexcept nogil:
    cards |= cards >> 1
    cards |= cards >> 2
    cards &= each_byte(0x11)
    return (cards << 4) - cards
