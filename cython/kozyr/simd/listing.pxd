# Listing the numbers that the bits of a word stand for. AVX-512 does sixteen at a time, and may
# write as many past the list's end.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.moves cimport list_cards


cdef extern from * nogil:
    """
    #if defined(__AVX512F__) && defined(__BMI2__)
    #include <immintrin.h>
    #define KOZYR_COMPRESSES 1
    #define kozyr_steps(first, step) _mm512_add_epi32(_mm512_set1_epi32(first), \\
        _mm512_mullo_epi32(_mm512_set1_epi32(step), \\
            _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)))

    static CYTHON_INLINE int kozyr_compress(uint16_t *list, __mmask16 wanted, __m512i numbers) {
        numbers = _mm512_maskz_compress_epi32(wanted, numbers);
        _mm256_storeu_si256((__m256i *)list, _mm512_cvtepi32_epi16(numbers));
        return _mm_popcnt_u32(wanted);
    }
    #define kozyr_compress_bits(list, bits, first) kozyr_compress(list, bits, kozyr_steps(first, 1))

    static CYTHON_INLINE int kozyr_compress_digits(uint16_t *list, uint64_t word, int first) {
        uint64_t bytes = 0x0F0F0F0F0F0F0F0F;
        __m512i digits = _mm512_cvtepu8_epi32(
            _mm_set_epi64x(_pdep_u64(word >> 32, bytes), _pdep_u64(word, bytes)));
        return kozyr_compress(list, _mm512_test_epi32_mask(digits, digits),
                              _mm512_add_epi32(digits, kozyr_steps(first - 1, 7)));
    }
    #else
    #define KOZYR_COMPRESSES 0
    #define kozyr_compress_bits(list, bits, first) ((void)(first), 0)
    #define kozyr_compress_digits(list, word, first) 0
    #endif
    """
    const bint COMPRESSES "KOZYR_COMPRESSES"
    int compress_bits "kozyr_compress_bits" (uint16_t* list, uint16_t bits, int first) noexcept
    int compress_digits "kozyr_compress_digits" (uint16_t* list, uint64_t word, int first) noexcept


cdef inline uint16_t* list_bits(uint16_t* end, uint64_t word, int first, int size) noexcept nogil:
    """Add the place of each set bit, counting from `first`, and return the list's new end."""
    cdef int part
    if not COMPRESSES:
        return list_cards(end, first, word)
    for part in range(3 + (size > 48)):
        end += compress_bits(end, <uint16_t>(word >> 16 * part), first + 16 * part)
    return end


cdef inline uint16_t* list_digits(uint16_t* end, uint64_t word, int first, int size) noexcept nogil:
    """Each of so many nibbles picks one of the next seven numbers, or none if it is 0."""
    cdef int place
    if COMPRESSES:
        return end + compress_digits(end, word, first)
    for place in range(size):
        end[0] = first + 7 * place + (word & 7) - 1
        end += word & 7 != 0
        word >>= 4
    return end
