# Driving the lanes of Pişti and Dost Kazığı, whose games all take the same turns.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from kozyr.core.any_game cimport AnyGame
from kozyr.core.bits cimport count
from kozyr.core.dost_kazigi cimport DostKazigi
from kozyr.core.packets cimport PACKET, PACKET_SEATS
from kozyr.core.pisti cimport Pisti
from kozyr.core.rng cimport Rng
from kozyr.lanes.dealing cimport begin_four
from kozyr.lanes.dost_kazigi cimport (
    DostLanes, dost_carry_out, dost_enter, dost_give, dost_leave, dost_offer,
)
from kozyr.lanes.pisti cimport PistiLanes, pisti_enter, pisti_give, pisti_leave, pisti_step
from kozyr.lanes.vectors cimport GROUPS, WIDTH, Dice, Lanes, each, four, lane, nth_bit
from kozyr.search.playouts cimport PlayGames, Playouts, count_playout, replay

ctypedef fused Fishing:
    Pisti
    DostKazigi


cdef union EitherLanes:
    PistiLanes pisti
    DostLanes dost


cdef struct Group:
    EitherLanes of
    Dice dice


cdef inline void enter(Group* group, const Fishing* games, const Rng* rngs) noexcept nogil:
    cdef int index
    group.dice = Dice(four(rngs[0].state, rngs[1].state, rngs[2].state, rngs[3].state), each(0))
    for index in range(WIDTH):
        if Fishing is Pisti:
            pisti_enter(&group.of.pisti, index, &games[index])
        else:
            dost_enter(&group.of.dost, index, &games[index])


cdef inline uint64_t packet_at(const Fishing* game, int bottom) noexcept nogil:
    cdef uint32_t cards
    memcpy(&cards, &game.stock.cards[bottom], PACKET)
    return cards


cdef inline void give_packet(
    Group* group, const Fishing* games, int seat, int bottom
) noexcept nogil:
    cdef Lanes cards[PACKET]
    cdef Lanes packets = four(
        packet_at(&games[0], bottom), packet_at(&games[1], bottom), packet_at(&games[2], bottom),
        packet_at(&games[3], bottom),
    )
    cdef int index
    for index in range(PACKET):
        cards[index] = packets >> (8 * index) & each(63)
    if Fishing is Pisti:
        pisti_give(&group.of.pisti, seat, cards)
    else:
        dost_give(&group.of.dost, seat, cards)


cdef inline void step_pisti(Group* groups, int seat, int held, bint pisti_counts) noexcept nogil:
    cdef int group
    for group in range(GROUPS):
        pisti_step(&groups[group].of.pisti, &groups[group].dice, seat, held, pisti_counts)


cdef inline void step(Group* groups, const Fishing* games, int seat, int left) noexcept nogil:
    """The seat's move in every game, when `left` cards are still to be played."""
    cdef int group, held = ((left - 1) >> 2 & 3) + 1
    cdef bint pisti_counts
    if Fishing is Pisti:
        pisti_counts = left > 1 or games.rules.last_card_pisti
        if held == 4:
            step_pisti(groups, seat, 4, True)
        elif held == 3:
            step_pisti(groups, seat, 3, True)
        elif held == 2:
            step_pisti(groups, seat, 2, True)
        else:
            step_pisti(groups, seat, 1, pisti_counts)
    else:
        for group in range(GROUPS):
            dost_offer(&groups[group].of.dost, &groups[group].dice, seat)
        for group in range(GROUPS):
            groups[group].of.dost.choice = nth_bit(
                groups[group].of.dost.ways, groups[group].of.dost.choice
            )
        for group in range(GROUPS):
            dost_carry_out(&groups[group].of.dost, seat)


cdef inline int play_to_end(Group* groups, const Fishing* games) noexcept nogil:
    """Returns the number of moves."""
    cdef int seat, group, packet, left, moves = games.stock.size
    for seat in range(PACKET_SEATS):
        moves += count(games.hands[seat])
    seat = games.turn
    for left in range(moves, 0, -1):
        if left != moves and not left & 15:
            for packet in range(PACKET_SEATS):
                for group in range(GROUPS):
                    give_packet(
                        &groups[group], &games[WIDTH * group], (seat + packet) & 3,
                        left - PACKET * (packet + 1),
                    )
        step(groups, games, seat, left)
        seat = (seat + 1) & 3
    return moves


cdef inline void play_fishing(
    const Fishing* start, const AnyGame* any_start, Playouts* job, PlayGames scalar
) noexcept nogil:
    cdef Fishing games[GROUPS * WIDTH]
    cdef Group groups[GROUPS]
    cdef Rng rngs[WIDTH]
    cdef Group* group
    cdef uint64_t first = job.first, end = job.first + job.games
    cdef int index, moves
    while first < end:
        for index in range(GROUPS):
            begin_four(&games[WIDTH * index], &rngs[0], start, job, first + WIDTH * index)
            enter(&groups[index], &games[WIDTH * index], &rngs[0])
        moves = play_to_end(groups, &games[0])
        for index in range(<int>min(end - first, <uint64_t>(GROUPS * WIDTH))):
            group = &groups[index >> 2]
            if lane(&group.dice.doubtful, index & 3)[0]:
                replay(any_start, job, first + index, scalar)
                continue
            if Fishing is Pisti:
                pisti_leave(&group.of.pisti, index & 3, &games[index])
            else:
                dost_leave(&group.of.dost, index & 3, &games[index])
            games[index].ply += moves
            count_playout(&games[index], start, job)
        first += GROUPS * WIDTH
