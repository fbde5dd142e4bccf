# Random games of Pişti, many at once.

from kozyr.base.bits cimport all_if, bit, count
from kozyr.base.cards cimport JACK, Cards, of_rank, of_suit, rank_of
from kozyr.base.packets cimport PACKET, PACKET_SEATS
from kozyr.base.seats cimport side_count, side_of
from kozyr.games.pisti.declared cimport JACK_ON_LONE_CARD_PISTI
from kozyr.games.pisti.rules cimport Pisti, pisti_sweep
from kozyr.simd.rng_lanes cimport Dice, roll_all_below
from kozyr.simd.vectors cimport (
    GROUPS, WIDTH, Lanes, above, each, either, empty, equal, lane, occupied, shifted,
)


cdef enum:
    SPADES = 3


cdef struct PistiLanes:
    Lanes hands[PACKET_SEATS]
    Lanes captured[PACKET_SEATS]  # What each side has gained in the lanes, as are the next.
    Lanes pistis[PACKET_SEATS]  # For each, the card whose rank says what it is worth.
    Lanes pile
    Lanes top_rank  # As its spade. NO_CARD's is none of the deck's.
    Lanes last_capture


cdef inline Cards spade_of(int rank) noexcept nogil:
    return bit(4 * rank + SPADES)


cdef inline void pisti_enter_lane(const Pisti* game, void* groups, unsigned place) noexcept nogil:
    cdef PistiLanes* lanes = <PistiLanes*>groups + place // WIDTH
    cdef int seat, index = place % WIDTH
    for seat in range(PACKET_SEATS):
        lane(&lanes.hands[seat], index)[0] = game.hands[seat]
        lane(&lanes.captured[seat], index)[0] = lane(&lanes.pistis[seat], index)[0] = 0
    lane(&lanes.pile, index)[0] = game.pile
    lane(&lanes.top_rank, index)[0] = spade_of(rank_of(game.top))
    lane(&lanes.last_capture, index)[0] = game.last_capture


cdef inline void pisti_give_packets(
    const Pisti* game, void* groups, int group, int seat, Lanes* cards
) noexcept nogil:
    cdef Lanes hand = each(0)
    cdef int index
    for index in range(PACKET):
        hand |= shifted(each(1), cards[index])
    (<PistiLanes*>groups)[group].hands[seat] = hand


cdef inline void pisti_step(
    PistiLanes* lanes, Dice* dice, int seat, int side, int held, bint pisti_counts, int lone_jack
) noexcept nogil:
    cdef Lanes choice = roll_all_below(dice, held), card = lanes.hands[seat]
    cdef int skipped
    for skipped in range(held - 1):
        card &= card + above(choice, each(skipped))
    if held > 1:
        card &= -card
    cdef Lanes rank = (card + each(of_suit(0) * 7)) & each(of_suit(SPADES))
    cdef Lanes matches = equal(rank, lanes.top_rank), jack = equal(rank, each(spade_of(JACK)))
    cdef Lanes captures = matches | jack & occupied(lanes.pile)
    cdef Lanes pisti = empty(lanes.pile & (lanes.pile - each(1))) & each(all_if(pisti_counts))
    cdef Lanes valued = lanes.pile if lone_jack == JACK_ON_LONE_CARD_PISTI else card
    if held > 1:
        lanes.hands[seat] ^= card
    lanes.pistis[side] |= valued & pisti & (captures if lone_jack else matches)
    lanes.captured[side] |= (lanes.pile | card) & captures
    lanes.pile = (lanes.pile | card) & ~captures
    lanes.top_rank = rank & ~captures
    lanes.last_capture = either(captures, each(side), lanes.last_capture)


cdef inline void pisti_step_all(
    const Pisti* game, PistiLanes* groups, Dice* dice, int seat, int held, bint pisti_counts
) noexcept nogil:
    cdef int group, side = side_of(seat, game.rules.teams), lone_jack = game.rules.jack_on_lone_card
    if lone_jack:
        for group in range(GROUPS):
            pisti_step(&groups[group], &dice[group], seat, side, held, pisti_counts, lone_jack)
    else:  # The same, compiled without that option.
        for group in range(GROUPS):
            pisti_step(&groups[group], &dice[group], seat, side, held, pisti_counts, 0)


cdef inline void pisti_play_turn(
    const Pisti* game, void* groups, Dice* dice, int seat, int held, int left, bint by_pdep
) noexcept nogil:
    """It is compiled for each size of hand."""
    cdef PistiLanes* own = <PistiLanes*>groups
    if held == 4:
        pisti_step_all(game, own, dice, seat, 4, True)
    elif held == 3:
        pisti_step_all(game, own, dice, seat, 3, True)
    elif held == 2:
        pisti_step_all(game, own, dice, seat, 2, True)
    else:
        pisti_step_all(game, own, dice, seat, 1, left > 1 or game.rules.last_card_pisti)


cdef inline void pisti_leave_lane(
    Pisti* game, void* groups, unsigned place, int plays
) noexcept nogil:
    cdef PistiLanes* lanes = <PistiLanes*>groups + place // WIDTH
    cdef int side, index = place % WIDTH
    for side in range(side_count(game.rules.players, game.rules.teams)):
        game.captured[side] |= lane(&lanes.captured[side], index)[0]
        game.pistis[side] += count(lane(&lanes.pistis[side], index)[0] & ~of_rank(JACK))
        game.jack_pistis[side] += count(lane(&lanes.pistis[side], index)[0] & of_rank(JACK))
    game.pile = lane(&lanes.pile, index)[0]
    game.last_capture = lane(&lanes.last_capture, index)[0]
    pisti_sweep(game)
