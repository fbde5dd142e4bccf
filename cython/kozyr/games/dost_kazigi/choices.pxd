# Which moves of Dost Kazığı are legal, all found at once.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport bit, lowest, without_lowest
from kozyr.base.cards cimport Cards, ranks_in
from kozyr.base.packets cimport PACKET
from kozyr.base.seats cimport all_seats, only
from kozyr.games.dost_kazigi.declared cimport CAME_FROM_GIVER
from kozyr.games.dost_kazigi.rules cimport TABLE, DostKazigi, DostMove


# All legal moves in one word: a 16-bit lane for each card in the hand, and in a lane the bit
# `source * 4 + destination`. No pile goes to the mover, so those four bits are reused: with
# another seat as the source they stake that seat, and with the mover they lay the card.
cdef struct DostChoices:
    uint64_t ways
    uint64_t cards
    int held


cdef inline uint64_t in_every_lane(uint64_t pattern) noexcept nogil:
    return pattern * 0x0001000100010001ULL


cdef inline DostChoices dost_choices(const DostKazigi* game) noexcept nogil:
    cdef int seat = game.turn, players = game.rules.players, lane, card
    # Short hands are padded with cards of rank 14, which matches nothing.
    cdef Cards hand = game.hands[seat] | 15ULL << 56, on_table = ranks_in(game.table)
    cdef uint64_t cards = 0, can_stake = 0
    for lane in range(PACKET):
        card = lowest(hand)
        hand = without_lowest(hand)
        cards |= <uint64_t>card << (16 * lane)
        can_stake |= (on_table >> card & 1) << (16 * lane)

    # Compare four cards with four tops at once, a nibble for each pair.
    cdef uint64_t ranks = (cards >> 2 & in_every_lane(15)) * 0x1111
    cdef uint64_t matches = ~ranks_in(ranks ^ in_every_lane(game.tops & 0xFFFF))

    cdef uint64_t back_to_source = 0x8421
    cdef uint64_t routes = (all_seats(players) ^ only(seat)) * 0x1111 & ~back_to_source
    cdef uint64_t stakes = (0x1111 & (bit(4 * players) - 1)) << seat
    # Adding 8 takes the padding, and no real card, to 64.
    cdef uint64_t held = ~(cards + in_every_lane(8)) >> 6 & in_every_lane(1)
    if game.rules.came_from == CAME_FROM_GIVER:
        routes &= ~game.barred
    return DostChoices(
        held << (5 * seat) | can_stake * stakes | matches & in_every_lane(routes), cards,
        in_every_lane(held) >> 48,
    )


cdef inline uint64_t dost_table_ways(int seat) noexcept nogil:
    """The bits that stand for laying and staking."""
    return in_every_lane(0x1111 << seat)


cdef inline uint64_t dost_lay_ways(int seat) noexcept nogil:
    return in_every_lane(bit(5 * seat))


cdef inline uint64_t dost_ways_from(int pile) noexcept nogil:
    return in_every_lane(15 << (4 * pile))


cdef inline DostMove dost_choice(DostChoices choices, int way, int seat) noexcept nogil:
    """The move that bit `way` stands for. Random play calls this, so it takes no branch."""
    # Two tables with a nibble for each bit of a lane, amended for the four that are reused.
    cdef uint64_t sources = 0x3333222211110000ULL, destinations = 0x3210321032103210ULL
    cdef uint64_t reused = in_every_lane(15) << (4 * seat)
    destinations = destinations & ~reused | sources & reused
    destinations ^= <uint64_t>(seat ^ TABLE) << (20 * seat)
    sources = sources & ~reused | in_every_lane(TABLE) << (4 * seat)
    cdef int nibble = 4 * (way & 15)
    return DostMove(
        choices.cards >> (way & 48) & 63, sources >> nibble & 7, destinations >> nibble & 7
    )
