# SplitMix64 and the shuffle. Seeded deals are promised never to change, so `rng_seeded`,
# `rng_next` and `shuffle` are frozen; tests/base/test_random.py pins them.

from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t

from kozyr.base.bits cimport bit, count, nth, rarely, remainder


cdef extern from *:
    const uint64_t MOVE_MULTIPLIER "0xD1342543DE82EF95ULL"


cdef struct Rng:
    uint64_t state


cdef enum:
    FRACTION_BITS = 58  # Times a count of at most 64, a fraction still fits a word.
    SWAPS_PER_WORD = 8  # 52 ** 8 is under 2 ** 46, so a word is rarely rejected.


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t absorb(uint64_t digest, uint64_t word) noexcept nogil:
    """One step of a hash over words. `digest` must be a constant or itself a hash: two plain
    numbers would cancel."""
    return scramble((digest + 0x9E3779B97F4A7C15ULL) ^ word)


cdef inline Rng rng_seeded(uint64_t seed) noexcept nogil:
    cdef Rng rng
    rng.state = absorb(0, seed)
    return rng


cdef inline Rng rng_stream(uint64_t seed, uint64_t index) noexcept nogil:
    """The `index`-th of a seed's independent generators."""
    cdef Rng rng
    rng.state = absorb(absorb(0, seed), index)
    return rng


cdef inline uint64_t rng_next(Rng* rng) noexcept nogil:
    rng.state += 0x9E3779B97F4A7C15ULL
    return scramble(rng.state)


cdef inline uint64_t rng_next32(Rng* rng) noexcept nogil:
    """For choosing moves. Random play waits on this at every move, so it steps the state as a
    linear congruential generator, whose top bits are sound and cost one multiplication."""
    rng.state = rng.state * MOVE_MULTIPLIER + 1
    return rng.state >> 32


cdef inline unsigned rng_below(Rng* rng, uint32_t bound) noexcept nogil:
    """Uniform over 0 to `bound - 1`, by Lemire's multiply-and-reject."""
    cdef uint64_t product = rng_next32(rng) * bound
    if rarely(<uint32_t>product < bound):
        while <uint32_t>product < remainder(bit(32), bound):
            product = rng_next32(rng) * bound
    return <unsigned>(product >> 32)


cdef inline int rng_pick(Rng* rng, uint64_t word) noexcept nogil:
    """The index of a random set bit."""
    return nth(word, rng_below(rng, count(word)))


cdef inline double rng_fraction(Rng* rng) noexcept nogil:
    """Uniform from 0 up to 1."""
    return <double><int64_t>(rng_next(rng) >> 11) * 1.1102230246251565e-16


cdef inline uint64_t next_fraction(Rng* rng) noexcept nogil:
    return rng_next(rng) >> (64 - FRACTION_BITS)


cdef inline uint64_t swap_down(uint8_t* cards, int size, uint64_t fraction) noexcept nogil:
    """Swap the last card with the one that the fraction picks, and return what is left of it."""
    fraction *= size
    cdef int choice = <int>(fraction >> FRACTION_BITS)
    cards[choice], cards[size - 1] = cards[size - 1], cards[choice]
    return fraction & (bit(FRACTION_BITS) - 1)


cdef inline void shuffle(uint8_t* cards, int size, Rng* rng) noexcept nogil:
    """Fisher-Yates from the last card down, with eight swaps drawn from each word.

    A word is read as a fraction. Multiplying by the number of choices yields one choice and
    a new fraction. If the fraction that is left shows the word to be one of the few that
    would bias the eight choices, the shuffle starts again.
    """
    cdef int left = size, stop
    cdef uint64_t fraction, outcomes
    while left > 1:
        fraction = next_fraction(rng)
        outcomes = 1
        stop = max(left - SWAPS_PER_WORD, 1)
        while left > stop:
            fraction = swap_down(cards, left, fraction)
            outcomes *= left
            left -= 1
        if fraction < outcomes and fraction < remainder(bit(FRACTION_BITS), outcomes):
            left = size
