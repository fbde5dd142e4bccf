# The twin of network.pxd's `portable_layers`, for AVX2.

from libc.stdint cimport int16_t, int32_t, int8_t, uint16_t

from kozyr.search.expert.network cimport FIRST_UNITS, SECOND_UNITS


cdef extern from "<immintrin.h>" nogil:
    ctypedef struct __m128i:
        pass
    ctypedef struct __m256i:
        pass
    __m128i _mm_loadu_si128(const __m128i* source)
    __m256i _mm256_loadu_si256(const __m256i* source)
    void _mm256_storeu_si256(__m256i* target, __m256i value)
    __m256i _mm256_setzero_si256()
    __m256i _mm256_set1_epi32(int value)
    __m256i _mm256_cvtepi8_epi16(__m128i value)
    __m256i _mm256_add_epi16(__m256i a, __m256i b)
    __m256i _mm256_add_epi32(__m256i a, __m256i b)
    __m256i _mm256_max_epi16(__m256i a, __m256i b)
    __m256i _mm256_madd_epi16(__m256i a, __m256i b)


cdef inline void avx2_layers(
    const int8_t* rows, const int16_t* second, const uint16_t* inputs, int size, int32_t* sums
) noexcept nogil:
    cdef __m256i first[FIRST_UNITS >> 4]
    cdef __m256i totals[SECOND_UNITS >> 3]
    cdef __m256i pair, zero = _mm256_setzero_si256()
    cdef int32_t pairs[FIRST_UNITS >> 1]
    cdef const __m128i* row
    cdef const __m256i* weights = <const __m256i*>second
    cdef int index, part
    for part in range(FIRST_UNITS // 16):
        first[part] = zero
    for index in range(size):
        row = <const __m128i*>(rows + inputs[index] * FIRST_UNITS)
        for part in range(FIRST_UNITS // 16):
            first[part] = _mm256_add_epi16(
                first[part], _mm256_cvtepi8_epi16(_mm_loadu_si128(row + part))
            )
    for part in range(FIRST_UNITS // 16):
        _mm256_storeu_si256(<__m256i*>&pairs[8 * part], _mm256_max_epi16(first[part], zero))
    for part in range(SECOND_UNITS // 8):
        totals[part] = zero
    for index in range(FIRST_UNITS // 2):
        pair = _mm256_set1_epi32(pairs[index])
        for part in range(SECOND_UNITS // 8):
            totals[part] = _mm256_add_epi32(
                totals[part], _mm256_madd_epi16(pair, _mm256_loadu_si256(weights + part))
            )
        weights += SECOND_UNITS // 8
    for part in range(SECOND_UNITS // 8):
        _mm256_storeu_si256(<__m256i*>&sums[8 * part], totals[part])
