# Four 64-bit words side by side, one for each of four games, in AVX2.
#
# Cython takes `Lanes` for an integer, and GCC and Clang apply its operators to each lane. A
# condition is a lane of all ones or all zeros.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.bits cimport NIBBLE_SIZE
from kozyr.base.rng cimport MOVE_MULTIPLIER


cdef extern from * nogil:
    """
    #include <immintrin.h>
    typedef uint64_t kozyr_lanes __attribute__((vector_size(32)));
    #define kozyr_avx2(name, a, b) ((kozyr_lanes)_mm256_##name((__m256i)(a), (__m256i)(b)))
    #define kozyr_each(word) ((kozyr_lanes)_mm256_set1_epi64x((long long)(word)))
    #define kozyr_four(a, b, c, d) ((kozyr_lanes){a, b, c, d})
    #define kozyr_equal(a, b) kozyr_avx2(cmpeq_epi64, a, b)
    #define kozyr_above(a, b) kozyr_avx2(cmpgt_epi64, a, b)
    #define kozyr_least(a, b) kozyr_avx2(min_epi32, a, b)
    #define kozyr_most(a, b) kozyr_avx2(max_epi32, a, b)
    #define kozyr_shifted(a, b) kozyr_avx2(sllv_epi64, a, b)
    #define kozyr_low_product(a, b) kozyr_avx2(mul_epu32, a, b)
    #define kozyr_quarters_equal(a, b) kozyr_avx2(cmpeq_epi16, a, b)
    #define kozyr_bytes_above(a, b) kozyr_avx2(cmpgt_epi8, a, b)
    #define kozyr_bytes_minus(a, b) kozyr_avx2(sub_epi8, a, b)
    #define kozyr_bytes_total(a) kozyr_avx2(sad_epu8, a, kozyr_each(0))
    #define kozyr_bytes_from(a, b) kozyr_avx2(shuffle_epi8, a, b)
    #define kozyr_lookup(bytes) \\
        ((kozyr_lanes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(bytes))))
    #define kozyr_either(when, a, b) \\
        ((kozyr_lanes)_mm256_blendv_epi8((__m256i)(b), (__m256i)(a), (__m256i)(when)))
    #define kozyr_which(when) _mm256_movemask_pd((__m256d)(when))

    /* For each nibble, the places of its set bits, in two bits each. */
    static const uint8_t kozyr_places[16] = {
        0, 0, 1, 4, 2, 8, 9, 36, 3, 12, 13, 52, 14, 56, 57, 228};
    static const uint8_t kozyr_nth_field[16] = {3, 12, 48, 192};
    static const uint8_t kozyr_field_bit[16] = {1, 2, 4, 8, 2, 0, 0, 0, 4, 0, 0, 0, 8};
    """
    ctypedef uint64_t Lanes "kozyr_lanes"
    Lanes each "kozyr_each" (uint64_t word) noexcept
    Lanes four "kozyr_four" (uint64_t a, uint64_t b, uint64_t c, uint64_t d) noexcept
    Lanes equal "kozyr_equal" (Lanes a, Lanes b) noexcept
    Lanes above "kozyr_above" (Lanes a, Lanes b) noexcept
    # Of small numbers, which may be negative.
    Lanes least "kozyr_least" (Lanes a, Lanes b) noexcept
    Lanes most "kozyr_most" (Lanes a, Lanes b) noexcept
    Lanes shifted "kozyr_shifted" (Lanes words, Lanes places) noexcept
    Lanes low_product "kozyr_low_product" (Lanes a, Lanes b) noexcept
    Lanes quarters_equal "kozyr_quarters_equal" (Lanes a, Lanes b) noexcept
    Lanes bytes_above "kozyr_bytes_above" (Lanes a, Lanes b) noexcept
    Lanes bytes_minus "kozyr_bytes_minus" (Lanes a, Lanes b) noexcept
    Lanes bytes_total "kozyr_bytes_total" (Lanes a) noexcept
    # Each byte of `indexes` picks one of the 16 in its half of `source`.
    Lanes bytes_from "kozyr_bytes_from" (Lanes source, Lanes indexes) noexcept
    Lanes lookup "kozyr_lookup" (const uint8_t* sixteen) noexcept
    Lanes either "kozyr_either" (Lanes when, Lanes then, Lanes otherwise) noexcept
    # A bit for each lane in which the condition holds.
    int which "kozyr_which" (Lanes when) noexcept
    const uint8_t PLACES "kozyr_places" [16]
    const uint8_t NTH_FIELD "kozyr_nth_field" [16]
    const uint8_t FIELD_BIT "kozyr_field_bit" [16]


cdef enum:
    WIDTH = 4
    # A move is a long chain of dependent steps. Taking each step for several groups of lanes in
    # turn lets the processor overlap their chains.
    GROUPS = 8
    LANE_COUNT = GROUPS * WIDTH


cdef struct Dice:
    Lanes state
    Lanes doubtful  # `rng_below` might have drawn again, so the scalar code must play this game.


cdef inline uint64_t* lane(Lanes* words, int index) noexcept nogil:
    return <uint64_t*>words + index


cdef inline Lanes empty(Lanes words) noexcept nogil:
    return equal(words, each(0))


cdef inline Lanes repeated(Lanes words, uint64_t bytes_wanted) noexcept nogil:
    """Each lane's own bytes, in the order that `bytes_wanted` names them."""
    cdef uint64_t odd = bytes_wanted + 0x0808080808080808ULL
    return bytes_from(words, four(bytes_wanted, odd, bytes_wanted, odd))


cdef inline Lanes nibbles(Lanes words) noexcept nogil:
    return words & each(0x0F0F0F0F0F0F0F0FULL)


cdef inline Lanes count_nibbles(Lanes low_nibbles) noexcept nogil:
    return bytes_from(lookup(NIBBLE_SIZE), low_nibbles)


cdef inline Lanes count_each(Lanes words) noexcept nogil:
    return bytes_total(count_nibbles(nibbles(words)) + count_nibbles(nibbles(words >> 4)))


cdef inline Lanes nth_bit(Lanes words, Lanes n) noexcept nogil:
    """Each word's n-th set bit. All bytes search themselves, and the one that has it is kept."""
    cdef Lanes low = nibbles(words), high = nibbles(words >> 4), wanted = repeated(n, 0)
    cdef Lanes in_low = count_nibbles(low), so_far = in_low + count_nibbles(high)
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


cdef inline Lanes ranks_in_each(Lanes cards) noexcept nogil:
    cards |= cards >> 1
    cards |= cards >> 2
    cards &= each(0x1111111111111111ULL)
    return (cards << 4) - cards


cdef inline Lanes stepped(Lanes state) noexcept nogil:
    cdef Lanes low = each(MOVE_MULTIPLIER), high = each(MOVE_MULTIPLIER >> 32)
    cdef Lanes crossed = low_product(state >> 32, low) + low_product(state, high)
    return low_product(state, low) + (crossed << 32) + each(1)


cdef inline Lanes scaled(Dice* dice, Lanes state, Lanes bound) noexcept nogil:
    cdef Lanes product = low_product(state >> 32, bound)
    dice.doubtful |= above(bound, product & each(0xFFFFFFFFULL))
    return product >> 32


cdef inline Lanes roll_below(Dice* dice, Lanes bound, Lanes rolling) noexcept nogil:
    """`rng_below` in the lanes that are `rolling`. The others get a number and keep their state."""
    cdef Lanes state = stepped(dice.state)
    dice.state = either(rolling, state, dice.state)
    return scaled(dice, state, bound)


cdef inline Lanes roll_all_below(Dice* dice, int bound) noexcept nogil:
    """For a constant bound up to four. A power of two takes the top bits, and never rejects."""
    dice.state = stepped(dice.state)
    if bound == 3:
        return scaled(dice, dice.state, each(3))
    return dice.state >> 62 >> (2 - bound // 2)
