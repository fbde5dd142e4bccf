# Bit operations on 64-bit words. KOZYR_BMI2 selects the POPCNT and BMI2 instructions;
# every variant gives the same answers.

from libc.stdint cimport uint64_t, uint8_t


cdef extern from * nogil:
    """
    #include <stdint.h>
    #if defined(_MSC_VER)
    #include <intrin.h>
    #endif
    #if defined(KOZYR_BMI2)
    #include <immintrin.h>
    #define KOZYR_HAS_BMI2 1
    #define kozyr_scatter _pdep_u64
    #else
    #define KOZYR_HAS_BMI2 0
    #define kozyr_scatter(word, places) ((word) & (places) & 0)
    #endif

    static CYTHON_INLINE int kozyr_count(uint64_t word) {
    #if defined(KOZYR_BMI2)
        return (int)_mm_popcnt_u64(word);
    #elif defined(__GNUC__) && (defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__))
        return __builtin_popcountll(word);
    #else /* Without the instruction, the builtin is a slower library call. */
        word -= word >> 1 & 0x5555555555555555ULL;
        word = (word & 0x3333333333333333ULL) + (word >> 2 & 0x3333333333333333ULL);
        word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL;
        return (int)(word * 0x0101010101010101ULL >> 56);
    #endif
    }

    static CYTHON_INLINE int kozyr_lowest(uint64_t word) {
    #if defined(__GNUC__)
        return __builtin_ctzll(word);
    #elif defined(_MSC_VER) && defined(_WIN64)
        unsigned long index;
        _BitScanForward64(&index, word);
        return (int)index;
    #else
        return kozyr_count(~word & (word - 1));
    #endif
    }

    static CYTHON_INLINE int kozyr_nth(uint64_t word, unsigned n) {
    #if defined(KOZYR_BMI2)
        return kozyr_lowest(_pdep_u64(1ULL << n, word));
    #else /* Most sets are small, so the last three steps take no branch. */
        for (; n >= 4; n -= 4) {
            word &= word - 1;
            word &= word - 1;
            word &= word - 1;
            word &= word - 1;
        }
        word &= word - (n >> 1);
        word &= word - (n >> 1);
        return kozyr_lowest(word & (word - (n & 1)));
    #endif
    }

    static CYTHON_INLINE uint64_t kozyr_gather(uint64_t word, uint64_t places) {
    #if defined(KOZYR_BMI2)
        return _pext_u64(word, places);
    #else
        uint64_t packed = 0;
        int size = 0;
        for (; places; places &= places - 1)
            packed |= (word >> kozyr_lowest(places) & 1) << size++;
        return packed;
    #endif
    }

    #if defined(__GNUC__)
    #define kozyr_rarely(condition) __builtin_expect(!!(condition), 0)
    #define kozyr_assume(fact) ((fact) ? (void)0 : __builtin_unreachable())
    #define kozyr_prefetch(place) __builtin_prefetch(place, 1)
    #else
    #define kozyr_prefetch(place) ((void)(place))
    #define kozyr_assume(fact) ((void)0)
    #define kozyr_rarely(condition) (condition)
    #endif
    #define kozyr_quotient(a, b) ((double)(a) / (b))
    #define kozyr_remainder(a, b) ((a) % (b))
    static const uint8_t kozyr_nibble_size[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    """
    const uint8_t NIBBLE_SIZE "kozyr_nibble_size" [16]
    int count "kozyr_count" (uint64_t word) noexcept
    # The index of the lowest set bit, and of the n-th from 0. The bit must exist.
    int lowest "kozyr_lowest" (uint64_t word) noexcept
    int nth "kozyr_nth" (uint64_t word, unsigned n) noexcept
    # The bits of `word` at `places`, packed together.
    uint64_t gather "kozyr_gather" (uint64_t word, uint64_t places) noexcept
    # The opposite, which is only there if HAS_BMI2.
    uint64_t scatter "kozyr_scatter" (uint64_t word, uint64_t places) noexcept
    const bint HAS_BMI2 "KOZYR_HAS_BMI2"
    bint rarely "kozyr_rarely" (bint condition) noexcept
    # Tell the compiler what is always so, and it drops the code for the other case.
    void assume "kozyr_assume" (bint fact) noexcept
    void prefetch "kozyr_prefetch" (const void* place) noexcept
    # Plain C division, whatever the directives of the module that cimports this.
    double quotient "kozyr_quotient" (double a, double b) noexcept
    uint64_t remainder "kozyr_remainder" (uint64_t a, uint64_t b) noexcept


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline bint has(uint64_t word, int index) noexcept nogil:
    return (word >> index) & 1


cdef inline uint64_t without_lowest(uint64_t word) noexcept nogil:
    return word & (word - 1)


cdef inline uint64_t all_if(bint condition) noexcept nogil:
    """All ones or all zeros, to choose without a branch. `condition` is 0 or 1."""
    return <uint64_t>0 - <uint64_t>condition
