# 64-bit words side by side, one for each game: eight in AVX-512, four in AVX2 and two in NEON.
# The compiler's flags choose, and no other file of the lanes names an instruction.
#
# Cython takes `Lanes` for an integer, and GCC and Clang apply its operators to each lane. A
# condition is a lane of all ones or all zeros.

from libc.stdint cimport uint64_t, uint8_t


cdef extern from * nogil:
    """
    #if defined(__AVX512VPOPCNTDQ__) && defined(__AVX512BITALG__) && defined(__AVX512DQ__)
    #include <immintrin.h>
    #define KOZYR_WIDTH 8
    #define kozyr_x86(name, a, b) ((kozyr_lanes)_mm512_##name((__m512i)(a), (__m512i)(b)))
    #define kozyr_side_by_side(w) ((kozyr_lanes){w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]})
    #define kozyr_lookup(bytes) \\
        ((kozyr_lanes)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)(bytes))))
    #define kozyr_which(when) _mm512_movepi64_mask((__m512i)(when))
    #define kozyr_words_from(w, n) kozyr_x86(permutexvar_epi64, n, _mm512_loadu_si512(w))
    #define kozyr_product(a, b) kozyr_x86(mullo_epi64, a, b)
    #define kozyr_count_bytes(a) ((kozyr_lanes)_mm512_popcnt_epi8((__m512i)(a)))
    #define kozyr_count_each(a) ((kozyr_lanes)_mm512_popcnt_epi64((__m512i)(a)))
    #define kozyr_occupied(a) kozyr_as(kozyr_signed_lanes, a, !=, kozyr_each(0))
    #define kozyr_at_least(a, b) kozyr_as(kozyr_signed_lanes, a, >=, b)
    #define kozyr_bytes_replaced(a, old, new) ((kozyr_lanes)_mm512_mask_mov_epi8( \\
        (__m512i)(a), _mm512_cmpeq_epi8_mask((__m512i)(a), (__m512i)(old)), (__m512i)(new)))

    #elif defined(__AVX2__)
    #include <immintrin.h>
    #define KOZYR_WIDTH 4
    #define kozyr_x86(name, a, b) ((kozyr_lanes)_mm256_##name((__m256i)(a), (__m256i)(b)))
    #define kozyr_side_by_side(w) ((kozyr_lanes){w[0], w[1], w[2], w[3]})
    #define kozyr_lookup(bytes) \\
        ((kozyr_lanes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(bytes))))
    #define kozyr_which(when) _mm256_movemask_pd((__m256d)(when))
    #define kozyr_either(when, a, b) \\
        ((kozyr_lanes)_mm256_blendv_epi8((__m256i)(b), (__m256i)(a), (__m256i)(when)))
    #define kozyr_words_from(w, n) kozyr_either(kozyr_above(n, kozyr_each(3)), \\
        kozyr_four_from((w) + 4, n), kozyr_four_from(w, n))
    #define kozyr_four_from(w, n) kozyr_x86(permutevar8x32_epi32, \\
        _mm256_loadu_si256((const __m256i *)(w)), ((n) << 1 | (n) << 33) + (1ULL << 32))
    #define kozyr_count_low_nibbles(a) \\
        kozyr_bytes_from(kozyr_lookup(kozyr_nibble_size), (a) & 0x0F0F0F0F0F0F0F0FULL)
    #define kozyr_count_bytes(a) (kozyr_count_low_nibbles(a) + kozyr_count_low_nibbles((a) >> 4))
    #define kozyr_count_each(a) kozyr_x86(sad_epu8, kozyr_count_bytes(a), kozyr_each(0))

    #else
    #include <arm_neon.h>
    #define KOZYR_WIDTH 2
    #define kozyr_neon(name, type, a, b) ((kozyr_lanes)name((type)(a), (type)(b)))
    #define kozyr_side_by_side(w) ((kozyr_lanes){w[0], w[1]})
    #define kozyr_lookup(bytes) ((kozyr_lanes)vld1q_u8(bytes))
    #define kozyr_which(when) ((int)(((when)[0] & 1) | ((when)[1] & 2)))
    #define kozyr_words_from(w, n) ((kozyr_lanes){(w)[(n)[0] & 7], (w)[(n)[1] & 7]})
    #define kozyr_count_bytes(a) ((kozyr_lanes)vcntq_u8((uint8x16_t)(a)))
    #define kozyr_count_each(a) \\
        ((kozyr_lanes)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)(a))))))
    #define kozyr_least(a, b) kozyr_neon(vminq_s32, int32x4_t, a, b)
    #define kozyr_most(a, b) kozyr_neon(vmaxq_s32, int32x4_t, a, b)
    #define kozyr_halves_least(a, b) kozyr_neon(vminq_u32, uint32x4_t, a, b)
    #define kozyr_shifted(a, b) ((kozyr_lanes)vshlq_u64((uint64x2_t)(a), (int64x2_t)(b)))
    #define kozyr_shifted_down(a, b) kozyr_shifted(a, -(b))
    #define kozyr_low_product(a, b) \\
        ((kozyr_lanes)vmull_u32(vmovn_u64((uint64x2_t)(a)), vmovn_u64((uint64x2_t)(b))))
    #define kozyr_bytes_from(a, b) kozyr_neon(vqtbl1q_u8, uint8x16_t, a, b)
    #endif

    #if defined(kozyr_x86)
    #define kozyr_least(a, b) kozyr_x86(min_epi32, a, b)
    #define kozyr_most(a, b) kozyr_x86(max_epi32, a, b)
    #define kozyr_halves_least(a, b) kozyr_x86(min_epu32, a, b)
    #define kozyr_shifted(a, b) kozyr_x86(sllv_epi64, a, b)
    #define kozyr_shifted_down(a, b) kozyr_x86(srlv_epi64, a, b)
    #define kozyr_low_product(a, b) kozyr_x86(mul_epu32, a, b)
    #define kozyr_bytes_from(a, b) kozyr_x86(shuffle_epi8, a, b)
    #endif

    typedef uint64_t kozyr_lanes __attribute__((vector_size(8 * KOZYR_WIDTH)));
    typedef int64_t kozyr_signed_lanes __attribute__((vector_size(8 * KOZYR_WIDTH)));
    typedef int16_t kozyr_quarters __attribute__((vector_size(8 * KOZYR_WIDTH)));
    typedef int8_t kozyr_bytes __attribute__((vector_size(8 * KOZYR_WIDTH)));
    #define kozyr_as(type, a, sign, b) ((kozyr_lanes)((type)(a) sign (type)(b)))
    #define kozyr_each(word) ((kozyr_lanes){0} + (uint64_t)(word))
    #define kozyr_equal(a, b) kozyr_as(kozyr_signed_lanes, a, ==, b)
    #define kozyr_above(a, b) kozyr_as(kozyr_signed_lanes, a, >, b)
    #define kozyr_quarters_equal(a, b) kozyr_as(kozyr_quarters, a, ==, b)
    #define kozyr_bytes_above(a, b) kozyr_as(kozyr_bytes, a, >, b)
    #define kozyr_bytes_at_least(a, b) kozyr_as(kozyr_bytes, a, >=, b)
    #define kozyr_bytes_minus(a, b) kozyr_as(kozyr_bytes, a, -, b)

    /* For instruction sets that have nothing better. */
    #if !defined(kozyr_either)
    #define kozyr_either(when, a, b) (((when) & (a)) | (~(when) & (b)))
    #endif
    #if !defined(kozyr_occupied)
    #define kozyr_occupied(a) (~kozyr_equal(a, kozyr_each(0)))
    #define kozyr_at_least(a, b) (~kozyr_above(b, a))
    #endif
    #if !defined(kozyr_product)
    #define kozyr_product(a, b) (kozyr_low_product(a, b) \\
        + ((kozyr_low_product((a) >> 32, b) + kozyr_low_product(a, (b) >> 32)) << 32))
    #endif
    #if !defined(kozyr_bytes_replaced)
    #define kozyr_bytes_replaced(a, old, new) \\
        kozyr_either(kozyr_as(kozyr_bytes, a, ==, old), new, a)
    #endif
    """
    enum:
        WIDTH "KOZYR_WIDTH"
    # Whether `count_each` and `product` are single instructions.
    const bint COUNTS_QUICKLY "(KOZYR_WIDTH == 8)"
    ctypedef uint64_t Lanes "kozyr_lanes"
    Lanes each "kozyr_each" (uint64_t word) noexcept
    Lanes side_by_side "kozyr_side_by_side" (const uint64_t* words) noexcept
    Lanes equal "kozyr_equal" (Lanes a, Lanes b) noexcept
    Lanes above "kozyr_above" (Lanes a, Lanes b) noexcept
    Lanes at_least "kozyr_at_least" (Lanes a, Lanes b) noexcept
    Lanes occupied "kozyr_occupied" (Lanes words) noexcept
    # Of small numbers, which may be negative.
    Lanes least "kozyr_least" (Lanes a, Lanes b) noexcept
    Lanes most "kozyr_most" (Lanes a, Lanes b) noexcept
    Lanes shifted "kozyr_shifted" (Lanes words, Lanes places) noexcept
    Lanes shifted_down "kozyr_shifted_down" (Lanes words, Lanes places) noexcept
    Lanes product "kozyr_product" (Lanes a, Lanes b) noexcept
    # Of the low halves.
    Lanes low_product "kozyr_low_product" (Lanes a, Lanes b) noexcept
    Lanes count_each "kozyr_count_each" (Lanes words) noexcept
    Lanes count_bytes "kozyr_count_bytes" (Lanes words) noexcept
    Lanes halves_least "kozyr_halves_least" (Lanes a, Lanes b) noexcept
    Lanes quarters_equal "kozyr_quarters_equal" (Lanes a, Lanes b) noexcept
    Lanes bytes_above "kozyr_bytes_above" (Lanes a, Lanes b) noexcept
    Lanes bytes_at_least "kozyr_bytes_at_least" (Lanes a, Lanes b) noexcept
    Lanes bytes_minus "kozyr_bytes_minus" (Lanes a, Lanes b) noexcept
    Lanes bytes_replaced "kozyr_bytes_replaced" (Lanes a, Lanes old, Lanes new) noexcept
    # Each byte of `indexes` picks one of the 16 in its pair of lanes. An index of 128 or more
    # gives 0, and one from 16 to 127 gives anything.
    Lanes bytes_from "kozyr_bytes_from" (Lanes source, Lanes indexes) noexcept
    Lanes words_from "kozyr_words_from" (const uint64_t* eight, Lanes indexes) noexcept
    Lanes lookup "kozyr_lookup" (const uint8_t* sixteen) noexcept
    Lanes either "kozyr_either" (Lanes when, Lanes then, Lanes otherwise) noexcept
    # A bit for each lane in which the condition holds.
    int which "kozyr_which" (Lanes when) noexcept


cdef enum:
    # A move is a long chain of dependent steps. Taking each step for several groups of lanes in
    # turn lets the processor overlap their chains. With eight, a vector has a byte for each game.
    GROUPS = 8
    LANE_COUNT = GROUPS * WIDTH


cdef inline uint64_t* lane(Lanes* words, int index) noexcept nogil:
    return <uint64_t*>words + index


cdef inline Lanes each_byte(uint64_t value) noexcept nogil:
    return each(value * 0x0101010101010101ULL)


cdef inline Lanes empty(Lanes words) noexcept nogil:
    return equal(words, each(0))


cdef inline Lanes repeated(Lanes words, uint64_t bytes_wanted) noexcept nogil:
    """Each lane's own bytes, in the order that `bytes_wanted` names them."""
    cdef uint64_t indexes[WIDTH]
    cdef int index
    for index in range(WIDTH):
        indexes[index] = bytes_wanted + (index & 1) * 0x0808080808080808ULL
    return bytes_from(words, side_by_side(indexes))


cdef inline Lanes byte_moved(Lanes words, uint64_t source, int target) noexcept nogil:
    """One byte of each lane in another place, among zeros."""
    return repeated(words, 0x8080808080808080ULL ^ (source ^ 0x80) << (8 * target))
