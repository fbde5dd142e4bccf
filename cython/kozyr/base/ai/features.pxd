# Writing a seat's features. The same calls describe the layout, so a segment is declared where it
# is written: by its name, which later calls may repeat to extend it.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport has, quotient
from kozyr.base.cards cimport DECK_SIZE, RANK_COUNT, Cards
from kozyr.base.seats cimport Seats, all_seats


cdef extern from * nogil:
    """
    #define KOZYR_NIBBLE(n) {(n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3}
    #define KOZYR_NIBBLES(n) \\
        KOZYR_NIBBLE(n), KOZYR_NIBBLE(n + 1), KOZYR_NIBBLE(n + 2), KOZYR_NIBBLE(n + 3)
    static const float kozyr_nibbles[16][4] = {
        KOZYR_NIBBLES(0), KOZYR_NIBBLES(4), KOZYR_NIBBLES(8), KOZYR_NIBBLES(12)};
    static const uint8_t kozyr_nibble_bytes[16][4] = {
        KOZYR_NIBBLES(0), KOZYR_NIBBLES(4), KOZYR_NIBBLES(8), KOZYR_NIBBLES(12)};

    #if defined(__SSE2__) || defined(_M_X64)
    #include <emmintrin.h>
    #define KOZYR_SPREAD_BITS 48
    static CYTHON_INLINE void kozyr_spread(uint64_t bits, uint8_t* bytes) {
        const __m128i own = _mm_set1_epi64x((int64_t)0x8040201008040201ULL), one = _mm_set1_epi8(1);
        __m128i low = _mm_set_epi64x(0, (int64_t)bits), high, eights[3];
        int part;
        low = _mm_unpacklo_epi8(low, low);
        high = _mm_unpackhi_epi16(low, low), low = _mm_unpacklo_epi16(low, low);
        eights[0] = _mm_unpacklo_epi32(low, low), eights[1] = _mm_unpackhi_epi32(low, low);
        eights[2] = _mm_unpacklo_epi32(high, high);
        for (part = 0; part < 3; part++)
            _mm_storeu_si128(
                (__m128i*)bytes + part, _mm_min_epu8(_mm_and_si128(eights[part], own), one));
    }
    #else
    #define KOZYR_SPREAD_BITS 0
    #define kozyr_spread(bits, bytes) ((void)0)
    #endif
    """
    # Write the lowest SPREAD_BITS bits as a byte each, in vectors.
    const int SPREAD_BITS "KOZYR_SPREAD_BITS"
    void spread "kozyr_spread" (uint64_t bits, uint8_t* bytes) noexcept
    const uint8_t NIBBLE_BYTES "kozyr_nibble_bytes" [16][4]
    const float NIBBLES "kozyr_nibbles" [16][4]


cdef enum Unit:
    FRACTION_UNIT = 1  # Each number is divided by its unit.
    CARDS_UNIT = 8
    POINTS_UNIT = 64


ctypedef void (*NoteSegment)(void* state, const char* name, int size, Unit unit) noexcept nogil


cdef struct FeatureWriter:
    float* out
    uint8_t* bytes  # In place of `out`, if `in_bytes`: each number undivided, and at most 255.
    bint in_bytes
    NoteSegment note  # If not NULL, it is told of the numbers, and none is written.
    void* state
    int seat
    int players
    Cards seen


cdef inline void count_features(void* total, const char* name, int size, Unit unit) noexcept nogil:
    """A `NoteSegment` that adds to an int."""
    (<int*>total)[0] += size


cdef inline bint noted(FeatureWriter* writer, const char* name, int size, Unit unit) noexcept nogil:
    if writer.note != NULL:
        writer.note(writer.state, name, size, unit)
    return writer.note != NULL


cdef inline void put_in(
    FeatureWriter* writer, const char* name, int number, float value, Unit unit
) noexcept nogil:
    if noted(writer, name, 1, unit):
        return
    if writer.in_bytes:
        writer.bytes[0] = min(number, 255)
        writer.bytes += 1
    else:
        writer.out[0] = value / <float><int>unit
        writer.out += 1


cdef inline void put(FeatureWriter* writer, const char* name, bint flag) noexcept nogil:
    put_in(writer, name, flag, flag, FRACTION_UNIT)


cdef inline void put_share(
    FeatureWriter* writer, const char* name, int part, int whole
) noexcept nogil:
    put_in(writer, name, part, <float>quotient(part, whole), FRACTION_UNIT)


cdef inline void put_count(FeatureWriter* writer, const char* name, int cards) noexcept nogil:
    put_in(writer, name, cards, cards, CARDS_UNIT)


cdef inline void put_points(FeatureWriter* writer, const char* name, int points) noexcept nogil:
    put_in(writer, name, points, points, POINTS_UNIT)


cdef inline void put_bits(
    FeatureWriter* writer, const char* name, uint64_t bits, int size
) noexcept nogil:
    cdef int index, nibbles = size >> 2 if writer.in_bytes else 0
    for index in range(nibbles):
        memcpy(writer.bytes, NIBBLE_BYTES[bits >> (4 * index) & 15], 4)
        writer.bytes += 4
    for index in range(4 * nibbles, size):
        put(writer, name, has(bits, index))


cdef inline void put_cards(FeatureWriter* writer, const char* name, Cards cards) noexcept nogil:
    cdef int rank
    if noted(writer, name, DECK_SIZE, FRACTION_UNIT):
        return
    if writer.in_bytes:
        spread(cards, writer.bytes)
        writer.bytes += SPREAD_BITS
        put_bits(writer, name, cards >> SPREAD_BITS, DECK_SIZE - SPREAD_BITS)
    else:
        for rank in range(RANK_COUNT):
            memcpy(writer.out + 4 * rank, NIBBLES[cards >> (4 * rank) & 15], 4 * sizeof(float))
        writer.out += DECK_SIZE


cdef inline int around(const FeatureWriter* writer, int steps) noexcept nogil:
    """The seat that many places after the observer."""
    return writer.seat + steps - writer.players * (writer.seat + steps >= writer.players)


cdef inline void put_seats(FeatureWriter* writer, const char* name, Seats seats) noexcept nogil:
    seats &= all_seats(writer.players)
    put_bits(writer, name, (seats | seats << writer.players) >> writer.seat, writer.players)
