# Random games of Dost Kazığı, many at once.
#
# As in `DostChoices`, each card of a hand has a quarter of the word. Here a played card keeps its
# place, which changes no move's rank among the others.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport bit, has, lowest, without_lowest
from kozyr.base.cards cimport NO_CARD, RANK_COUNT, Cards, of_rank, rank_of
from kozyr.base.packets cimport PACKET, PACKET_SEATS
from kozyr.games.dost_kazigi.choices cimport (
    dost_lay_ways, dost_next_seat_ways, dost_table_ways, dost_ways_among, dost_ways_from,
    in_every_lane,
)
from kozyr.games.dost_kazigi.declared cimport MUST_MATCH_CARD, DostKazigiRules
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_set_top, dost_top
from kozyr.simd.bit_lanes cimport pick_bits
from kozyr.simd.rng_lanes cimport Dice, roll_below
from kozyr.simd.vectors cimport (
    GROUPS, WIDTH, Lanes, at_least, count_each, each, either, empty, lane, least, most,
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
    Lanes adding  # Where the choice is among the `house_ways`.
    Lanes barred
    Lanes played[6]  # A byte for each play's card, the last one first.


cdef inline void dost_enter_lane(
    const DostKazigi* game, void* groups, unsigned number
) noexcept nogil:
    cdef DostLanes* lanes = <DostLanes*>groups + number // WIDTH
    cdef Cards left
    cdef uint64_t cards, ranks
    cdef int seat, place, top, index = number % WIDTH
    for seat in range(PACKET_SEATS):
        left, cards, ranks = game.hands[seat] | of_rank(RANK_COUNT), 0, 0  # Short hands are padded.
        for place in range(PACKET):
            cards |= <uint64_t>lowest(left) << (16 * place)
            ranks |= bit(16 * place) << rank_of(lowest(left))
            left = without_lowest(left)
        top = dost_top(game, seat)
        lane(&lanes.cards[seat], index)[0] = cards
        lane(&lanes.ranks[seat], index)[0] = ranks & in_every_lane(bit(RANK_COUNT) - 1)
        lane(&lanes.piles[seat], index)[0] = game.piles[seat]
        lane(&lanes.top_ranks[seat], index)[0] = in_every_lane(bit(rank_of(top)) * (top != NO_CARD))
    left, ranks = game.table, 0
    while left:
        ranks |= bit(rank_of(lowest(left)))
        left = without_lowest(left)
    lane(&lanes.table, index)[0] = game.table
    lane(&lanes.table_ranks, index)[0] = in_every_lane(ranks)
    lane(&lanes.barred, index)[0] = in_every_lane(game.barred & 0xFFFF)


cdef inline void put_in_order(Lanes* cards, int first, int second) noexcept nogil:
    cdef Lanes lower = least(cards[first], cards[second])
    cards[second] = most(cards[first], cards[second])
    cards[first] = lower


cdef inline void dost_give_packets(
    const DostKazigi* game, void* groups, int group, int seat, Lanes* cards
) noexcept nogil:
    cdef DostLanes* lanes = <DostLanes*>groups + group
    cdef int index
    put_in_order(cards, 0, 1)
    put_in_order(cards, 2, 3)
    put_in_order(cards, 0, 2)
    put_in_order(cards, 1, 3)
    put_in_order(cards, 1, 2)
    lanes.cards[seat] = lanes.ranks[seat] = each(0)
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


cdef inline void dost_offer(
    DostLanes* lanes, Dice* dice, int seat, const DostKazigiRules* rules
) noexcept nogil:
    cdef Lanes ranks = lanes.ranks[seat], lays = each(dost_lay_ways(seat)), adds = each(0)
    cdef Lanes held = ~quarters_without(ranks), matches, moving = each(0)
    cdef int pile
    for pile in range(PACKET_SEATS):
        matches = quarters_equal(ranks, lanes.top_ranks[pile])
        moving |= each(ways_out_of(pile, seat)) & matches
        if rules.deliver and pile != seat:
            adds |= each(in_every_lane(bit(4 * pile))) & matches & held
    if rules.came_from:
        moving &= ~lanes.barred
    moving |= each(dost_table_ways(seat)) & ~quarters_without(ranks & lanes.table_ranks)
    moving &= each(
        dost_next_seat_ways(seat, rules.players) if rules.deliver
        else dost_ways_among(rules.players) & ~dost_lay_ways(seat)
    ) & held
    if rules.must_match == MUST_MATCH_CARD:
        lays &= quarters_without(moving | adds)
    elif rules.must_match:
        lays &= empty(moving | adds)
    lanes.ways = moving | lays & held
    cdef Lanes usual = count_each(lanes.ways)
    lanes.choice = roll_below(
        dice, usual + count_each(adds) if rules.deliver else usual, each(~0ULL)
    )
    if rules.deliver:
        lanes.adding = at_least(lanes.choice, usual)
        lanes.choice -= usual & lanes.adding
        lanes.ways = either(lanes.adding, adds, lanes.ways)


cdef inline void dost_carry_out(
    DostLanes* lanes, int seat, int left, const DostKazigiRules* rules
) noexcept nogil:
    cdef Lanes others = quarters_without(lanes.choice)
    cdef Lanes add = lanes.choice & lanes.adding if rules.deliver else each(0)
    cdef Lanes way = lanes.choice ^ add, card = folded(lanes.cards[seat] & ~others) & each(63)
    cdef Lanes rank = folded(lanes.ranks[seat] & ~others), played = shifted(each(1), card)
    cdef Lanes not_laid = empty(way & each(dost_lay_ways(seat)))
    cdef Lanes not_staked = empty(way & each(dost_table_ways(seat) & ~dost_lay_ways(seat)))
    cdef Lanes carried = lanes.table & shifted(each(15), card & each(60)) & ~not_staked, kept
    cdef int pile
    lanes.played[(left - 1) >> 3] = lanes.played[(left - 1) >> 3] << 8 | card
    lanes.ranks[seat] &= others
    lanes.table = lanes.table ^ carried | played & ~not_laid
    lanes.table_ranks = lanes.table_ranks & ~(rank & ~not_staked) | rank & ~not_laid
    carried |= played
    for pile in range(PACKET_SEATS):
        kept = empty(way & each(ways_out_of(pile, seat)))
        carried |= lanes.piles[pile] & ~kept
        lanes.piles[pile] &= kept
        lanes.top_ranks[pile] &= kept
        if rules.came_from:
            lanes.barred &= kept | each(~dost_ways_from(pile))
    for pile in range(PACKET_SEATS):
        kept = empty(way & each(ways_into(pile, seat)) | add & each(dost_ways_from(pile)))
        lanes.piles[pile] |= carried & ~kept
        lanes.top_ranks[pile] = either(kept, lanes.top_ranks[pile], rank)
        if rules.came_from:
            lanes.barred ^= (
                (lanes.barred ^ each(dost_table_ways(seat))) & each(dost_ways_from(pile)) & ~kept
            )


cdef inline void dost_turn(
    DostLanes* groups, Dice* dice, int seat, int left, DostKazigiRules rules, bint by_pdep
) noexcept nogil:
    cdef int group
    for group in range(GROUPS):
        dost_offer(&groups[group], &dice[group], seat, &rules)
    for group in range(GROUPS):
        pick_bits(&groups[group].ways, &groups[group].choice, False, by_pdep)
    for group in range(GROUPS):
        dost_carry_out(&groups[group], seat, left, &rules)


cdef inline void dost_play_turn(
    const DostKazigi* game, void* groups, Dice* dice, int seat, int held, int left, bint by_pdep
) noexcept nogil:
    """Each call is compiled on its own, with what is known there of the rules."""
    cdef DostKazigiRules rules = game.rules
    cdef DostLanes* own = <DostLanes*>groups
    if not (rules.deliver or rules.must_match or rules.came_from):
        dost_turn(own, dice, seat, left, rules, by_pdep)
    elif not rules.deliver:
        dost_turn(own, dice, seat, left, rules, by_pdep)
    else:
        dost_turn(own, dice, seat, left, rules, by_pdep)


cdef inline void dost_leave_lane(
    DostKazigi* game, void* groups, unsigned place, int plays
) noexcept nogil:
    """A pile's top card is the last of its cards to be played."""
    cdef DostLanes* lanes = <DostLanes*>groups + place // WIDTH
    cdef int seat, back, card, index = place % WIDTH
    for seat in range(PACKET_SEATS):
        game.piles[seat] = lane(&lanes.piles[seat], index)[0]
        if plays and not game.piles[seat]:
            dost_set_top(game, seat, NO_CARD)
        for back in range(plays if game.piles[seat] else 0):
            card = lane(&lanes.played[back >> 3], index)[0] >> (8 * (back & 7)) & 63
            if has(game.piles[seat], card):
                dost_set_top(game, seat, card)
                break
    game.table = lane(&lanes.table, index)[0]
    game.barred = lane(&lanes.barred, index)[0] & 0xFFFF
