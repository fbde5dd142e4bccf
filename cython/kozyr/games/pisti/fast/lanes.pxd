# Random games of Pişti for two teams, many at once. All are at the same ply.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport all_if, bit
from kozyr.base.cards cimport JACK, Cards, of_suit, rank_of
from kozyr.base.packets cimport PACKET, PACKET_SEATS
from kozyr.base.seats cimport NOBODY
from kozyr.games.pisti.declared cimport pisti_known_to_lanes
from kozyr.games.pisti.rules cimport Pisti, pisti_sweeper
from kozyr.simd.feed cimport Feed
from kozyr.simd.packet_lanes cimport (
    finish_block, packets_due, plays_left, read_packets, start_block,
)
from kozyr.simd.rng_lanes cimport Dice, roll_all_below
from kozyr.simd.vectors cimport (
    GROUPS, LANE_COUNT, WIDTH, Lanes, above, each, either, empty, equal, lane, occupied, shifted,
)


cdef enum:
    SPADES = 3


cdef struct PistiLanes:
    Lanes hands[PACKET_SEATS]
    Lanes captured[2]
    Lanes pistis[2]  # Those with jacks included.
    Lanes jack_pistis[2]
    Lanes pile
    Lanes top_rank  # As its spade. NO_CARD's is none of the deck's.
    Lanes second_side_sweeps


cdef inline Cards spade_of(int rank) noexcept nogil:
    return bit(4 * rank + SPADES)


cdef inline void pisti_enter(PistiLanes* lanes, int index, const Pisti* game) noexcept nogil:
    cdef int seat, side
    for seat in range(PACKET_SEATS):
        lane(&lanes.hands[seat], index)[0] = game.hands[seat]
    for side in range(2):
        lane(&lanes.captured[side], index)[0] = game.captured[side]
        lane(&lanes.pistis[side], index)[0] = game.pistis[side] + game.jack_pistis[side]
        lane(&lanes.jack_pistis[side], index)[0] = game.jack_pistis[side]
    lane(&lanes.pile, index)[0] = game.pile
    lane(&lanes.top_rank, index)[0] = spade_of(rank_of(game.top))
    lane(&lanes.second_side_sweeps, index)[0] = all_if(pisti_sweeper(game))


cdef inline void pisti_give(PistiLanes* lanes, int seat, const Lanes* cards) noexcept nogil:
    cdef int index
    for index in range(PACKET):
        lanes.hands[seat] |= shifted(each(1), cards[index])


cdef inline void pisti_step(
    PistiLanes* lanes, Dice* dice, int seat, int held, bint pisti_counts
) noexcept nogil:
    cdef Lanes choice = roll_all_below(dice, held), card = lanes.hands[seat]
    cdef int skipped, side = seat & 1
    for skipped in range(held - 1):
        card &= card + above(choice, each(skipped))
    if held > 1:
        card &= -card
    cdef Lanes rank = (card + each(of_suit(0) * 7)) & each(of_suit(SPADES))
    cdef Lanes matches = equal(rank, lanes.top_rank), jack = equal(rank, each(spade_of(JACK)))
    cdef Lanes captures = matches | jack & occupied(lanes.pile)
    cdef Lanes pisti = empty(lanes.pile & (lanes.pile - each(1))) & matches & each(pisti_counts)
    lanes.hands[seat] ^= card
    lanes.pistis[side] += pisti
    lanes.jack_pistis[side] += pisti & jack
    lanes.captured[side] |= (lanes.pile | card) & captures
    lanes.pile = (lanes.pile | card) & ~captures
    lanes.top_rank = rank & ~captures
    lanes.second_side_sweeps = either(captures, each(all_if(side)), lanes.second_side_sweeps)


cdef inline void pisti_leave(PistiLanes* lanes, int index, Pisti* game) noexcept nogil:
    """Write all that scoring reads."""
    cdef int side
    for side in range(2):
        game.captured[side] = lane(&lanes.captured[side], index)[0]
        game.jack_pistis[side] = lane(&lanes.jack_pistis[side], index)[0]
        game.pistis[side] = lane(&lanes.pistis[side], index)[0] - game.jack_pistis[side]
    game.captured[lane(&lanes.second_side_sweeps, index)[0] & 1] |= lane(&lanes.pile, index)[0]
    game.turn = NOBODY


cdef inline void pisti_step_all(
    PistiLanes* groups, Dice* dice, int seat, int held, bint pisti_counts
) noexcept nogil:
    cdef int group
    for group in range(GROUPS):
        pisti_step(&groups[group], &dice[group], seat, held, pisti_counts)


cdef inline void pisti_turn(
    PistiLanes* groups, Dice* dice, int seat, int left, bint last_counts
) noexcept nogil:
    """The seat's move in every game, compiled for each size of hand."""
    cdef int held = ((left - 1) >> 2 & 3) + 1
    if held == 4:
        pisti_step_all(groups, dice, seat, 4, True)
    elif held == 3:
        pisti_step_all(groups, dice, seat, 3, True)
    elif held == 2:
        pisti_step_all(groups, dice, seat, 2, True)
    else:
        pisti_step_all(groups, dice, seat, 1, left > 1 or last_counts)


cdef inline bint pisti_suits_lanes(const Pisti* game) noexcept nogil:
    return pisti_known_to_lanes(&game.rules)


cdef inline void pisti_play_lanes(const Pisti* start, Feed* feed) noexcept nogil:
    cdef Pisti games[LANE_COUNT]
    cdef PistiLanes groups[GROUPS]
    cdef Dice dice[GROUPS]
    cdef Lanes cards[PACKET]
    cdef uint64_t first = 0
    cdef int index, packet, seat, left, plays
    while first < feed.games:
        start_block(feed, first, games, dice)
        for index in range(LANE_COUNT):
            pisti_enter(&groups[index // WIDTH], index % WIDTH, &games[index])
        seat, plays = games[0].turn, plays_left(games[0].hands, &games[0].stock)
        for left in range(plays, 0, -1):
            for packet in range(PACKET_SEATS * packets_due(left, plays)):
                for index in range(GROUPS):
                    read_packets(&games[WIDTH * index].stock, sizeof(Pisti), left, packet, cards)
                    pisti_give(&groups[index], (seat + packet) & 3, cards)
            pisti_turn(groups, dice, seat, left, start.rules.last_card_pisti)
            seat = (seat + 1) & 3
        for index in range(LANE_COUNT):
            pisti_leave(&groups[index // WIDTH], index % WIDTH, &games[index])
            games[index].ply += plays
        finish_block(feed, first, games, sizeof(Pisti), dice)
        first += LANE_COUNT
