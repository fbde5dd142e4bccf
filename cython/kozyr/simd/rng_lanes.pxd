# The random moves and the shuffle of rng.pxd, for a game in each lane. Where those might draw
# again, the game is marked as doubtful, and is left to the scalar code.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport bit
from kozyr.base.cards cimport DECK_SIZE
from kozyr.base.rng cimport FRACTION_BITS, MOVE_MULTIPLIER, SWAPS_PER_WORD, Rng, next_fraction
from kozyr.simd.vectors cimport (
    GROUPS, LANE_COUNT, WIDTH, Lanes, above, byte_moved, bytes_replaced, each, each_byte, either,
    halves_least, lane, low_product, product, which, words_from,
)


cdef enum:
    LARGEST_BOUND = 256  # The bits of four words.
    WORD_BYTES = 8
    DECK_ROOM = 56  # In whole words.


cdef struct Dice:
    Lanes state
    Lanes least_remainder  # In the low half. `rng_below` may draw again if it is under the bound.


cdef inline void start_dice(Dice* dice, int index, Rng rng) noexcept nogil:
    lane(&dice.state, index)[0] = rng.state
    lane(&dice.least_remainder, index)[0] = ~0ULL


cdef inline bint rolled_doubtfully(Dice* dice, int index) noexcept nogil:
    return <uint32_t>lane(&dice.least_remainder, index)[0] < LARGEST_BOUND


cdef inline Lanes doubtful(const Dice* dice) noexcept nogil:
    return above(each(LARGEST_BOUND), dice.least_remainder & each(bit(32) - 1))


cdef inline Lanes stepped(Lanes state) noexcept nogil:
    return product(state, each(MOVE_MULTIPLIER)) + each(1)


cdef inline Lanes scaled(Dice* dice, Lanes state, Lanes bound) noexcept nogil:
    cdef Lanes stretched = low_product(state >> 32, bound)
    dice.least_remainder = halves_least(dice.least_remainder, stretched)
    return stretched >> 32


cdef inline Lanes roll_below(Dice* dice, Lanes bound, Lanes rolling) noexcept nogil:
    """`rng_below` in the lanes that are `rolling`. The others get a number and keep their state."""
    cdef Lanes state = stepped(dice.state)
    dice.state = either(rolling, state, dice.state)
    return scaled(dice, state, bound)


cdef inline void advance(Dice* dice, Lanes rolls) noexcept nogil:
    """Up to seven rolls, of which only the last may have a bound above 1. `last_roll` reads it."""
    cdef uint64_t multipliers[8]
    cdef uint64_t increments[8]
    cdef int steps
    multipliers[0], increments[0] = 1, 0
    for steps in range(1, 8):
        multipliers[steps] = multipliers[steps - 1] * MOVE_MULTIPLIER
        increments[steps] = increments[steps - 1] * MOVE_MULTIPLIER + 1
    dice.state = product(dice.state, words_from(multipliers, rolls)) + words_from(increments, rolls)


cdef inline Lanes last_roll(Dice* dice, Lanes bound) noexcept nogil:
    return scaled(dice, dice.state, bound)


cdef inline Lanes roll_all_below(Dice* dice, int bound) noexcept nogil:
    """For a constant bound up to four. A power of two takes the top bits, and never rejects."""
    dice.state = stepped(dice.state)
    if bound == 3:
        return scaled(dice, dice.state, each(3))
    return dice.state >> 62 >> (2 - bound // 2)


cdef inline uint64_t choose_swaps(Lanes* swaps, int size, Rng* rngs) noexcept nogil:
    """What each place is swapped with, in a byte for each group. Returns the doubtful games."""
    cdef uint64_t fractions[LANE_COUNT]
    cdef Lanes low[GROUPS]  # The halves of the fractions. A choice overflows from the high one.
    cdef Lanes high[GROUPS]
    cdef Lanes chosen
    cdef uint64_t outcomes, doubtful = 0
    cdef int index, group, stop, left = size
    while left > 1:
        outcomes, stop = 1, max(left - SWAPS_PER_WORD, 1)
        for index in range(LANE_COUNT):
            fractions[index] = next_fraction(&rngs[index]) << (64 - FRACTION_BITS)
        memcpy(low, fractions, sizeof(low))
        for group in range(GROUPS):
            high[group] = low[group] >> 32
        while left > stop:
            chosen = each(0)
            for group in range(GROUPS):
                low[group] = low_product(low[group], each(left))
                high[group] = low_product(high[group], each(left)) + (low[group] >> 32)
                chosen |= byte_moved(high[group], 4, group)
            outcomes *= left
            left -= 1
            swaps[left] = chosen
        for group in range(GROUPS):
            high[group] &= each(bit(32) - 1)
            chosen = above(each((outcomes >> (FRACTION_BITS - 32)) + 1), high[group])
            doubtful |= <uint64_t>which(chosen) << (WIDTH * group)
    return doubtful


cdef inline void trace_places(
    Lanes* places, const Lanes* swaps, int first, int size
) noexcept nogil:
    """Where the cards that end in eight places began, found by undoing the swaps.

    That takes a comparison for each pair of places, but every game has its byte in it.
    """
    cdef int place, earlier
    for place in range(WORD_BYTES):
        places[place] = swaps[first + place]
        for earlier in range(place):
            places[earlier] = bytes_replaced(
                places[earlier], places[place], each_byte(first + place)
            )
    for place in range(first + WORD_BYTES, size):
        for earlier in range(WORD_BYTES):
            places[earlier] = bytes_replaced(places[earlier], swaps[place], each_byte(place))


cdef inline void exchange_blocks(Lanes* rows, int apart, uint64_t low_blocks) noexcept nogil:
    cdef Lanes difference
    cdef int row
    for row in range(WORD_BYTES):
        if not row & apart:
            difference = (rows[row] >> (8 * apart) ^ rows[row + apart]) & each(low_blocks)
            rows[row] ^= difference << (8 * apart)
            rows[row + apart] ^= difference


cdef inline void transpose_bytes(Lanes* rows) noexcept nogil:
    exchange_blocks(rows, 1, 0x00FF00FF00FF00FFULL)
    exchange_blocks(rows, 2, 0x0000FFFF0000FFFFULL)
    exchange_blocks(rows, 4, 0x00000000FFFFFFFFULL)


cdef inline uint64_t shuffle_decks(uint8_t* decks, int size, Rng* rngs) noexcept nogil:
    """`stock_fill` and `shuffle` for LANE_COUNT decks. Returns the doubtful ones."""
    cdef Lanes swaps[DECK_SIZE + WORD_BYTES]
    cdef Lanes cards[WORD_BYTES]
    cdef uint64_t doubtful = choose_swaps(swaps, size, rngs)
    cdef int index, first
    swaps[0] = each(0)
    for index in range(size, size + WORD_BYTES):
        swaps[index] = each_byte(index)
    for first in range(0, size, 8):
        trace_places(cards, swaps, first, size)
        for index in range(WORD_BYTES):
            cards[index] += each_byte(DECK_SIZE - size)
        transpose_bytes(cards)
        for index in range(LANE_COUNT):
            memcpy(decks + index * DECK_ROOM + first, lane(cards, index), WORD_BYTES)
    return doubtful
