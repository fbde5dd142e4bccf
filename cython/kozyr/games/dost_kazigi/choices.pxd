# Which moves of Dost Kazığı are legal, all found at once. With a card from the hand, a seat may:
#
# - lay it on the table;
# - stake another seat, if a card of its rank is on the table: those go to that seat's pile;
# - hand a pile on, if the pile's top card has its rank: to any seat but the mover and its owner.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport (
    HAS_BMI2, all_if, bit, count, gather, lowest, nth, scatter, without_lowest,
)
from kozyr.base.cards cimport RANK_COUNT, Cards, of_rank, rank_of, ranks_in
from kozyr.base.packets cimport PACKET
from kozyr.base.seats cimport all_seats, only, seat_after
from kozyr.games.dost_kazigi.declared cimport (
    CAME_FROM_GIVER, DELIVER_NEXT, MUST_MATCH_CARD, MUST_MATCH_HAND,
)
from kozyr.games.dost_kazigi.rules cimport HAND, TABLE, DostKazigi, DostMove, dost_is_plain


# All legal moves in one word: a 16-bit lane for each card in the hand, and in a lane the bit
# `source * 4 + destination`. No pile goes to the mover, so those four bits are reused: with
# another seat as the source they stake that seat, and with the mover they lay the card.
# The house rules' moves have a second word: in a lane, bit `seat * 4` adds the card to that
# seat's pile, and the next bit stakes that seat from the stack.
cdef struct DostChoices:
    uint64_t ways
    uint64_t house_ways
    uint64_t cards
    int held


cdef inline uint64_t in_every_lane(uint64_t pattern) noexcept nogil:
    return pattern * 0x0001000100010001ULL


cdef inline uint64_t dost_table_ways(int seat) noexcept nogil:
    """The bits that stand for laying and staking."""
    return in_every_lane(0x1111 << seat)


cdef inline uint64_t dost_lay_ways(int seat) noexcept nogil:
    return in_every_lane(bit(5 * seat))


cdef inline uint64_t dost_ways_from(int pile) noexcept nogil:
    return in_every_lane(15 << (4 * pile))


cdef inline uint64_t dost_ways_among(int players) noexcept nogil:
    return in_every_lane(all_seats(players) * 0x1111 & (bit(4 * players) - 1))


cdef inline uint64_t dost_next_seat_ways(int seat, int players) noexcept nogil:
    """Staking the next seat, and handing it one's own pile."""
    cdef int next_seat = seat_after(seat, players)
    return in_every_lane(bit(4 * next_seat + seat) | bit(4 * seat + next_seat))


cdef inline uint64_t lanes_in_use(uint64_t ways) noexcept nogil:
    """The lowest bit of each lane that has any."""
    return ((ways & in_every_lane(0x7FFF)) + in_every_lane(0x7FFF) | ways) >> 15 & in_every_lane(1)


cdef inline void apply_house_rules(
    const DostKazigi* game, DostChoices* choices, uint64_t ranks, uint64_t matches
) noexcept nogil:
    """A lane of `ranks` has its card's in each nibble, and of `matches` a full one for each top."""
    cdef int seat = game.turn, next_seat = seat_after(seat, game.rules.players)
    cdef uint64_t others = 0x1111 & (bit(4 * game.rules.players) - 1) & ~bit(4 * seat)
    cdef uint64_t lays = dost_lay_ways(seat), busy, on_stack
    if game.rules.deliver == DELIVER_NEXT:
        # A pile may go only to the next seat, and only that seat may be staked. A card that matches
        # another seat's top card may be added to that pile.
        choices.ways &= lays | dost_next_seat_ways(seat, game.rules.players)
        choices.house_ways = matches & in_every_lane(others)
        others = bit(4 * next_seat)
    if game.rules.stack_lays:
        # A card of the rank of the stack's top card may stake a seat with the stack.
        on_stack = ~ranks_in(ranks ^ in_every_lane(rank_of(game.stack_top) * 0x1111))
        choices.house_ways |= on_stack & in_every_lane(others << 1)
    busy = choices.ways & ~lays | choices.house_ways
    if game.rules.must_match == MUST_MATCH_CARD:
        # A card that has any other move may not be laid.
        choices.ways &= ~(lanes_in_use(busy) << (5 * seat))
    elif game.rules.must_match == MUST_MATCH_HAND:
        # No card may be laid while any card has another move.
        choices.ways &= ~(lays & all_if(busy != 0))


cdef inline DostChoices dost_choices(const DostKazigi* game) noexcept nogil:
    cdef int seat = game.turn, players = game.rules.players, lane, card
    # Short hands are padded with cards of rank 14, which matches nothing.
    cdef Cards hand = game.hands[seat] | 15ULL << 56, on_table = ranks_in(game.table)
    cdef uint64_t cards = 0, can_stake = 0
    # A card can stake if the table has a card of its rank.
    for lane in range(PACKET):
        card = lowest(hand)
        hand = without_lowest(hand)
        cards |= <uint64_t>card << (16 * lane)
        can_stake |= (on_table >> card & 1) << (16 * lane)
    if HAS_BMI2:  # The same in two instructions.
        can_stake = scatter(gather(on_table, game.hands[seat]), in_every_lane(1))

    # A card can hand on each pile whose top card has its rank. This compares four cards with four
    # tops at once, a nibble for each pair.
    cdef uint64_t ranks = (cards >> 2 & in_every_lane(15)) * 0x1111
    cdef uint64_t matches = ~ranks_in(ranks ^ in_every_lane(game.tops & 0xFFFF))

    # A pile may go to any seat but the mover, and not back to the seat that has it.
    cdef uint64_t back_to_source = 0x8421
    cdef uint64_t routes = (all_seats(players) ^ only(seat)) * 0x1111 & ~back_to_source
    # Any other seat may be staked, and any card that is held may be laid.
    cdef uint64_t stakes = (0x1111 & (bit(4 * players) - 1)) << seat
    # Adding 8 takes the padding, and no real card, to 64.
    cdef uint64_t held = ~(cards + in_every_lane(8)) >> 6 & in_every_lane(1)
    if HAS_BMI2:
        held = scatter(gather(game.hands[seat], game.hands[seat]), in_every_lane(1))
    if game.rules.came_from == CAME_FROM_GIVER:  # Nor may a pile return to the seat that gave it.
        routes &= ~game.barred
    cdef DostChoices choices = DostChoices(
        held << (5 * seat) | can_stake * stakes | matches & in_every_lane(routes), 0, cards,
        count(game.hands[seat]),
    )
    if not dost_is_plain(game):
        apply_house_rules(game, &choices, ranks, matches)
    return choices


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


cdef inline DostMove dost_house_choice(DostChoices choices, int way) noexcept nogil:
    return DostMove(choices.cards >> (way & 48) & 63, HAND - (way & 1), way >> 2 & 3)


cdef inline DostMove dost_either_choice(DostChoices choices, int choice, int seat) noexcept nogil:
    """Counting on from the usual moves into the house rules' own, again without a branch."""
    cdef int usual = count(choices.ways)
    cdef uint64_t house = all_if(choice >= usual)
    cdef int way = nth(choices.ways & ~house | choices.house_ways & house, choice - (usual & house))
    cdef DostMove move = dost_choice(choices, way, seat), other = dost_house_choice(choices, way)
    move.source ^= (move.source ^ other.source) & house
    move.destination ^= (move.destination ^ other.destination) & house
    return move


cdef inline Cards dost_matching_cards(const DostKazigi* game) noexcept nogil:
    """Those that would give the seat on turn a move other than a lay."""
    cdef DostKazigi trial = game[0]
    cdef DostChoices choices
    cdef Cards matching = 0
    cdef int rank
    for rank in range(RANK_COUNT):
        trial.hands[trial.turn] = bit(4 * rank)
        choices = dost_choices(&trial)
        if choices.ways & ~dost_lay_ways(trial.turn) or choices.house_ways:
            matching |= of_rank(rank)
    return matching
