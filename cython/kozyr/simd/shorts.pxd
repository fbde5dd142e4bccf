# Vectors of 16-bit numbers, and of the 32-bit sums of their products, for the networks. The
# compiler's flags choose the instructions.

from libc.stdint cimport int32_t, int8_t


cdef extern from * nogil:
    """
    #if defined(__AVX512VNNI__) && defined(__AVX512BW__)
    #include <immintrin.h>
    #define KOZYR_SHORTS 32
    typedef __m512i kozyr_shorts;
    #define kozyr_mm(name) _mm512_##name
    #define kozyr_widened(bytes) _mm512_cvtepi8_epi16(_mm256_loadu_si256((const __m256i *)(bytes)))
    #define kozyr_dot(sums, a, b) _mm512_dpwssd_epi32(sums, a, b)

    #elif defined(__AVX2__)
    #include <immintrin.h>
    #define KOZYR_SHORTS 16
    typedef __m256i kozyr_shorts;
    #define kozyr_mm(name) _mm256_##name
    #define kozyr_widened(bytes) _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)(bytes)))

    #elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
    #include <arm_neon.h>
    #define KOZYR_SHORTS 8
    typedef int16x8_t kozyr_shorts;
    #define kozyr_pairs(pair) ((int16x8_t)vdupq_n_s32(pair))
    #define kozyr_widened(bytes) vmovl_s8(vld1_s8(bytes))
    #define kozyr_add_shorts vaddq_s16
    #define kozyr_most_shorts vmaxq_s16
    #define kozyr_add_sums(a, b) ((int16x8_t)((int32x4_t)(a) + (int32x4_t)(b)))
    #define kozyr_products(a, b) \\
        vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))

    #elif defined(__wasm_simd128__)
    #include <wasm_simd128.h>
    #define KOZYR_SHORTS 8
    typedef v128_t kozyr_shorts;
    #define kozyr_pairs wasm_i32x4_splat
    #define kozyr_widened wasm_i16x8_load8x8
    #define kozyr_add_shorts wasm_i16x8_add
    #define kozyr_most_shorts wasm_i16x8_max
    #define kozyr_add_sums wasm_i32x4_add
    #define kozyr_products wasm_i32x4_dot_i16x8

    #else /* These are never run. */
    #define KOZYR_SHORTS 0
    typedef int kozyr_shorts;
    #define kozyr_pairs(pair) (pair)
    #define kozyr_widened(bytes) (*(bytes))
    #define kozyr_add_shorts(a, b) ((a) + (b))
    #define kozyr_most_shorts kozyr_add_shorts
    #define kozyr_add_sums kozyr_add_shorts
    #define kozyr_products kozyr_add_shorts
    #endif

    #if defined(kozyr_mm)
    #define kozyr_pairs kozyr_mm(set1_epi32)
    #define kozyr_add_shorts kozyr_mm(add_epi16)
    #define kozyr_most_shorts kozyr_mm(max_epi16)
    #define kozyr_add_sums kozyr_mm(add_epi32)
    #define kozyr_products kozyr_mm(madd_epi16)
    #endif
    #if !defined(kozyr_dot)
    #define kozyr_dot(sums, a, b) kozyr_add_sums(sums, kozyr_products(a, b))
    #endif
    """
    const int SHORTS "KOZYR_SHORTS"  # In a vector, or 0 if there are no vectors.
    ctypedef struct Shorts "kozyr_shorts":
        pass
    Shorts pairs_of "kozyr_pairs" (int32_t pair) noexcept
    Shorts widened "kozyr_widened" (const int8_t* bytes) noexcept
    Shorts add_shorts "kozyr_add_shorts" (Shorts a, Shorts b) noexcept
    Shorts most_shorts "kozyr_most_shorts" (Shorts a, Shorts b) noexcept
    Shorts add_sums "kozyr_add_sums" (Shorts a, Shorts b) noexcept
    # Each sum, plus the products of its two pairs.
    Shorts dot "kozyr_dot" (Shorts sums, Shorts a, Shorts b) noexcept
