# Writing a seat's features. The same calls describe the layout, so a segment is declared where it
# is written: by its name, which later calls may repeat to extend it.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport HAS_BMI2, has, quotient, scatter
from kozyr.base.cards cimport DECK_SIZE, RANK_COUNT, Cards
from kozyr.base.seats cimport Seats


cdef extern from * nogil:
    """
    #define KOZYR_NIBBLE(n) {(n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3}
    #define KOZYR_NIBBLES(n) \\
        KOZYR_NIBBLE(n), KOZYR_NIBBLE(n + 1), KOZYR_NIBBLE(n + 2), KOZYR_NIBBLE(n + 3)
    static const float kozyr_nibbles[16][4] = {
        KOZYR_NIBBLES(0), KOZYR_NIBBLES(4), KOZYR_NIBBLES(8), KOZYR_NIBBLES(12)};
    static const uint8_t kozyr_nibble_bytes[16][4] = {
        KOZYR_NIBBLES(0), KOZYR_NIBBLES(4), KOZYR_NIBBLES(8), KOZYR_NIBBLES(12)};
    """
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


cdef inline int spread_bytes(FeatureWriter* writer, uint64_t bits, int size) noexcept nogil:
    """Write eight bits at a time, if the CPU can. Return how many are written."""
    cdef uint64_t flags
    cdef int start, done = size & ~7 if HAS_BMI2 and writer.in_bytes else 0
    for start in range(0, done, 8):
        flags = scatter(bits >> start, 0x0101010101010101ULL)
        memcpy(writer.bytes, &flags, 8)
        writer.bytes += 8
    return done


cdef inline void put_bits(
    FeatureWriter* writer, const char* name, uint64_t bits, int size
) noexcept nogil:
    cdef int index
    for index in range(spread_bytes(writer, bits, size), size):
        put(writer, name, has(bits, index))


cdef inline void put_cards(FeatureWriter* writer, const char* name, Cards cards) noexcept nogil:
    cdef int rank
    if noted(writer, name, DECK_SIZE, FRACTION_UNIT):
        return
    if writer.in_bytes:
        for rank in range(spread_bytes(writer, cards, DECK_SIZE) >> 2, RANK_COUNT):
            memcpy(writer.bytes, NIBBLE_BYTES[cards >> (4 * rank) & 15], 4)
            writer.bytes += 4
    else:
        for rank in range(RANK_COUNT):
            memcpy(writer.out + 4 * rank, NIBBLES[cards >> (4 * rank) & 15], 4 * sizeof(float))
        writer.out += DECK_SIZE


cdef inline int around(const FeatureWriter* writer, int steps) noexcept nogil:
    """The seat that many places after the observer."""
    return writer.seat + steps - writer.players * (writer.seat + steps >= writer.players)


cdef inline void put_seats(FeatureWriter* writer, const char* name, Seats seats) noexcept nogil:
    cdef int steps
    for steps in range(writer.players):
        put(writer, name, has(seats, around(writer, steps)))
