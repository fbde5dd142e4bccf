# What the lanes of games dealt in packets share. All their games take the same turns, so they
# start and end together, LANE_COUNT at a time.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport count
from kozyr.base.cards cimport Cards
from kozyr.base.packets cimport PACKET
from kozyr.base.rng cimport Rng
from kozyr.base.stock cimport Stock
from kozyr.simd.feed cimport Feed
from kozyr.simd.rng_lanes cimport Dice, rolled_doubtfully, start_dice
from kozyr.simd.vectors cimport LANE_COUNT, WIDTH, Lanes, each, side_by_side


cdef inline void start_block(Feed* feed, uint64_t first, void* games, Dice* dice) noexcept nogil:
    cdef Rng rngs[LANE_COUNT]
    cdef int index
    feed.start(feed.state, first, games, &rngs[0])
    for index in range(LANE_COUNT):
        start_dice(&dice[index // WIDTH], index % WIDTH, rngs[index])


cdef inline void finish_block(
    Feed* feed, uint64_t first, const void* games, size_t game_size, Dice* dice
) noexcept nogil:
    cdef int index
    for index in range(<int>min(feed.games - first, <uint64_t>LANE_COUNT)):
        if rolled_doubtfully(&dice[index // WIDTH], index % WIDTH):
            feed.replay(feed.state, first + index)
        else:
            feed.count(feed.state, <const char*>games + index * game_size)


cdef inline int plays_left(const Cards* hands, const Stock* stock) noexcept nogil:
    return stock.size + count(hands[0] | hands[1] | hands[2] | hands[3])


cdef inline bint packets_due(int left, int at_start) noexcept nogil:
    return left != at_start and not left & 15


cdef inline uint64_t packet_in(const uint8_t* cards) noexcept nogil:
    cdef uint32_t packet
    memcpy(&packet, cards, PACKET)
    return packet


cdef inline void read_packets(
    const Stock* stock, size_t game_size, int left, int packet, Lanes* cards
) noexcept nogil:
    """One packet of the round that starts with `left` cards, from a group's stocks."""
    cdef const uint8_t* first = &stock.cards[left - PACKET * (packet + 1)]
    cdef uint64_t words[WIDTH]
    cdef int index
    for index in range(WIDTH):
        words[index] = packet_in(first + index * game_size)
    cdef Lanes packets = side_by_side(words)
    for index in range(PACKET):
        cards[index] = packets >> (8 * index) & each(63)
