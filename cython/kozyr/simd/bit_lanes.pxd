# Sets of bits and of cards, one in each lane.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.bits cimport HAS_BMI2, NIBBLE_SIZE, bit, lowest, scatter
from kozyr.simd.vectors cimport (
    COUNTS_QUICKLY, WIDTH, lane, Lanes, bytes_above, bytes_at_least, bytes_from, bytes_minus,
    count_bytes,
    count_each, each, each_byte, either, empty, lookup, product, repeated, shifted, shifted_down,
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


cdef inline Lanes ranks_in_each(Lanes cards) noexcept nogil:
    cards |= cards >> 1
    cards |= cards >> 2
    cards &= each_byte(0x11)
    return (cards << 4) - cards


cdef inline Lanes count_seats(Lanes seats) noexcept nogil:
    if COUNTS_QUICKLY:
        return count_each(seats)
    return count_nibbles(seats & each(15)) + count_nibbles(seats >> 4)


cdef inline Lanes first_of_each(Lanes seats, Lanes seat) noexcept nogil:
    """The first of `seats` from `seat` onward, round the table. A seat is a set of one."""
    cdef Lanes later = seats & -seat
    later |= seats & empty(later)
    return later & -later


cdef inline Lanes last_of_each(Lanes seats, Lanes seat) noexcept nogil:
    """The last of `seats` before `seat`, round the table."""
    cdef Lanes earlier = seats & (seat - each(1))
    earlier |= seats & empty(earlier)
    earlier |= earlier >> 1
    earlier |= earlier >> 2
    earlier |= earlier >> 4
    return earlier ^ earlier >> 1


cdef inline void pick_bits(Lanes* words, Lanes* n, bint as_place, bint by_pdep) noexcept nogil:
    """Turn `n` into each word's n-th set bit or its index, or into anything if it has too few.

    With AVX2 alone, a quick PDEP for each lane costs less than the search in vectors.
    """
    cdef uint64_t found
    cdef int index
    if COUNTS_QUICKLY:
        n[0] = nth_place_by_counts(words[0], n[0])
        n[0] = n[0] if as_place else shifted(each(1), n[0])
    elif HAS_BMI2 and by_pdep:
        for index in range(WIDTH):
            found = scatter(bit(lane(n, index)[0] & 63), lane(words, index)[0])
            lane(n, index)[0] = lowest(found | bit(63)) if as_place else found
    else:
        n[0] = nth_bit_by_tables(words[0], n[0])
        n[0] = count_each(n[0] - each(1)) if as_place else n[0]
