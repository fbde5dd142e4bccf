# Random games of Dost Kazığı for four, many at once. All are at the same ply.
#
# As in `DostChoices`, each card of a hand has a quarter of the word. Here a played card keeps its
# place, which changes no move's rank among the others.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport bit, lowest, without_lowest
from kozyr.base.cards cimport NO_CARD, Cards, rank_of
from kozyr.base.packets cimport PACKET, PACKET_SEATS
from kozyr.games.dost_kazigi.choices cimport (
    dost_lay_ways, dost_table_ways, dost_ways_from, in_every_lane,
)
from kozyr.games.dost_kazigi.declared cimport dost_known_to_lanes
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_top
from kozyr.simd.bit_lanes cimport nth_bit
from kozyr.simd.feed cimport Feed
from kozyr.simd.packet_lanes cimport (
    finish_block, packets_due, plays_left, read_packets, start_block,
)
from kozyr.simd.rng_lanes cimport Dice, roll_below
from kozyr.simd.vectors cimport (
    GROUPS, LANE_COUNT, WIDTH, Lanes, count_each, each, either, empty, lane, least, most,
    quarters_equal, repeated, shifted,
)


# A rank is a bit of a quarter. The table's and the tops' are repeated in all four.
cdef struct DostLanes:
    Lanes cards[PACKET_SEATS]
    Lanes ranks[PACKET_SEATS]  # Empty for a card that has been played.
    Lanes piles[PACKET_SEATS]
    Lanes top_ranks[PACKET_SEATS]
    Lanes table
    Lanes table_ranks
    Lanes ways
    Lanes choice  # The chosen way's number, and then its bit.


cdef inline void dost_enter(DostLanes* lanes, int index, const DostKazigi* game) noexcept nogil:
    cdef Cards left
    cdef uint64_t cards, ranks
    cdef int seat, place, top
    for seat in range(PACKET_SEATS):
        left, cards, ranks, place = game.hands[seat], 0, 0, 0
        while left:
            cards |= <uint64_t>lowest(left) << place
            ranks |= bit(rank_of(lowest(left)) + place)
            left, place = without_lowest(left), place + 16
        top = dost_top(game, seat)
        lane(&lanes.cards[seat], index)[0] = cards
        lane(&lanes.ranks[seat], index)[0] = ranks
        lane(&lanes.piles[seat], index)[0] = game.piles[seat]
        lane(&lanes.top_ranks[seat], index)[0] = in_every_lane(bit(rank_of(top)) * (top != NO_CARD))
    left, ranks = game.table, 0
    while left:
        ranks |= bit(rank_of(lowest(left)))
        left = without_lowest(left)
    lane(&lanes.table, index)[0] = game.table
    lane(&lanes.table_ranks, index)[0] = in_every_lane(ranks)


cdef inline void put_in_order(Lanes* cards, int first, int second) noexcept nogil:
    cdef Lanes lower = least(cards[first], cards[second])
    cards[second] = most(cards[first], cards[second])
    cards[first] = lower


cdef inline void dost_give(DostLanes* lanes, int seat, Lanes* cards) noexcept nogil:
    cdef int index
    put_in_order(cards, 0, 1)
    put_in_order(cards, 2, 3)
    put_in_order(cards, 0, 2)
    put_in_order(cards, 1, 3)
    put_in_order(cards, 1, 2)
    lanes.cards[seat] = each(0)
    for index in range(PACKET):
        lanes.cards[seat] |= cards[index] << (16 * index)
        lanes.ranks[seat] |= shifted(each(bit(16 * index)), cards[index] >> 2)


cdef inline Lanes quarters_without(Lanes words) noexcept nogil:
    return quarters_equal(words, each(0))


cdef inline Lanes folded(Lanes one_quarter) noexcept nogil:
    """The one quarter that is not empty, in all four."""
    one_quarter |= repeated(one_quarter, 0x0302010007060504ULL)
    return one_quarter | repeated(one_quarter, 0x0504070601000302ULL)


cdef inline uint64_t ways_out_of(int pile, int seat) noexcept nogil:
    return dost_ways_from(pile) & ~dost_table_ways(seat) & ~dost_table_ways(pile)


cdef inline uint64_t ways_into(int pile, int seat) noexcept nogil:
    if pile == seat:
        return 0
    return dost_table_ways(pile) | dost_ways_from(pile) & dost_table_ways(seat)


cdef inline void dost_offer(DostLanes* lanes, Dice* dice, int seat) noexcept nogil:
    cdef Lanes ranks = lanes.ranks[seat], ways = each(dost_lay_ways(seat))
    cdef int pile
    ways |= each(dost_table_ways(seat)) & ~quarters_without(ranks & lanes.table_ranks)
    for pile in range(PACKET_SEATS):
        ways |= each(ways_out_of(pile, seat)) & quarters_equal(ranks, lanes.top_ranks[pile])
    lanes.ways = ways & ~quarters_without(ranks)
    lanes.choice = roll_below(dice, count_each(lanes.ways), each(~0ULL))


cdef inline void dost_carry_out(DostLanes* lanes, int seat) noexcept nogil:
    cdef Lanes way = lanes.choice, others = quarters_without(way)
    cdef Lanes card = folded(lanes.cards[seat] & ~others) & each(63)
    cdef Lanes rank = folded(lanes.ranks[seat] & ~others), played = shifted(each(1), card)
    cdef Lanes not_laid = empty(way & each(dost_lay_ways(seat)))
    cdef Lanes not_staked = empty(way & each(dost_table_ways(seat) & ~dost_lay_ways(seat)))
    cdef Lanes carried = lanes.table & shifted(each(15), card & each(60)) & ~not_staked, kept
    cdef int pile
    lanes.ranks[seat] &= others
    lanes.table = lanes.table ^ carried | played & ~not_laid
    lanes.table_ranks = lanes.table_ranks & ~(rank & ~not_staked) | rank & ~not_laid
    carried |= played
    for pile in range(PACKET_SEATS):
        kept = empty(way & each(ways_out_of(pile, seat)))
        carried |= lanes.piles[pile] & ~kept
        lanes.piles[pile] &= kept
        lanes.top_ranks[pile] &= kept
    for pile in range(PACKET_SEATS):
        kept = empty(way & each(ways_into(pile, seat)))
        lanes.piles[pile] |= carried & ~kept
        lanes.top_ranks[pile] = either(kept, lanes.top_ranks[pile], rank)


cdef inline void dost_leave(DostLanes* lanes, int index, DostKazigi* game) noexcept nogil:
    """Write all that scoring reads."""
    cdef int seat
    for seat in range(PACKET_SEATS):
        game.piles[seat] = lane(&lanes.piles[seat], index)[0]


cdef inline void dost_turn(DostLanes* groups, Dice* dice, int seat) noexcept nogil:
    cdef int group
    for group in range(GROUPS):
        dost_offer(&groups[group], &dice[group], seat)
    for group in range(GROUPS):
        groups[group].choice = nth_bit(groups[group].ways, groups[group].choice)
    for group in range(GROUPS):
        dost_carry_out(&groups[group], seat)


cdef inline bint dost_suits_lanes(const DostKazigi* game) noexcept nogil:
    return dost_known_to_lanes(&game.rules)


cdef inline void dost_play_lanes(const DostKazigi* start, Feed* feed) noexcept nogil:
    cdef DostKazigi games[LANE_COUNT]
    cdef DostLanes groups[GROUPS]
    cdef Dice dice[GROUPS]
    cdef Lanes cards[PACKET]
    cdef uint64_t first = 0
    cdef int index, packet, seat, left, plays
    while first < feed.games:
        start_block(feed, first, games, dice)
        for index in range(LANE_COUNT):
            dost_enter(&groups[index // WIDTH], index % WIDTH, &games[index])
        seat, plays = games[0].turn, plays_left(games[0].hands, &games[0].stock)
        for left in range(plays, 0, -1):
            for packet in range(PACKET_SEATS * packets_due(left, plays)):
                for index in range(GROUPS):
                    read_packets(&games[WIDTH * index].stock, sizeof(games[0]), left, packet, cards)
                    dost_give(&groups[index], (seat + packet) & 3, cards)
            dost_turn(groups, dice, seat)
            seat = (seat + 1) & 3
        for index in range(LANE_COUNT):
            dost_leave(&groups[index // WIDTH], index % WIDTH, &games[index])
            games[index].ply += plays
        finish_block(feed, first, games, sizeof(DostKazigi), dice)
        first += LANE_COUNT
