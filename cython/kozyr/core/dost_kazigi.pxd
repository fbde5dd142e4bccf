# The rules of Dost Kazığı.
#
# Move ids:    0 + card                                     lay
#             52 + card * 4 + seat staked                   stake
#            260 + card * 12 + source * 3 + destination     hand on; the destination is
#                                                           counted without the source

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from kozyr.core.bits cimport all_if, bit, count, has, lowest, without_lowest
from kozyr.core.cards cimport DECK_SIZE, NO_CARD, Cards, rank_of, ranks_in, same_rank, suit_of
from kozyr.core.packets cimport PACKET, PACKET_SEATS, turn_after
from kozyr.core.rng cimport Rng, absorb, rng_pick
from kozyr.core.seats cimport NOBODY, all_seats, only
from kozyr.core.stock cimport Stock, absorb_sequence, stock_draw
from kozyr.core.tariff cimport Tariff, absorb_tariff, tariff_total
from kozyr.core.verdicts cimport (
    BACK_TO_GIVER, LEGAL, NO_PILE_MATCH, NO_SUCH_SEAT, NO_TABLE_MATCH, NOT_IN_HAND,
    NOT_YOUR_TURN, TO_OWN_PILE, Refusal,
)


cdef enum:
    FIRST_STAKE = DECK_SIZE
    FIRST_HAND_ON = FIRST_STAKE + 4 * DECK_SIZE
    DOST_ACTIONS = FIRST_HAND_ON + 12 * DECK_SIZE
    TABLE = PACKET_SEATS  # As a source or a destination.


cdef struct DostRules:
    Tariff penalties
    uint8_t players
    uint8_t teams
    uint8_t bar_giver


cdef struct DostKazigi:
    DostRules rules
    Cards hands[PACKET_SEATS]
    Cards table
    Cards piles[PACKET_SEATS + 1]  # The last stays empty, so that TABLE needs no branch.
    # Each pile's top card or NO_CARD: a nibble for its rank, and 32 bits higher one for its
    # suit. The table's means nothing.
    uint64_t tops
    uint32_t barred  # A nibble for each pile: the seat that it may not go back to, as a set.
    uint32_t ply
    uint8_t dealer
    uint8_t turn
    Stock stock


# Every move carries cards from one pile to another. Laying goes from the table to the table.
cdef struct DostMove:
    int card
    int source
    int destination


# All legal moves in one word: a 16-bit lane for each card in the hand, and in a lane the bit
# `source * 4 + destination`. No pile goes to the mover, so those four bits are reused: with
# another seat as the source they stake that seat, and with the mover they lay the card.
cdef struct DostChoices:
    uint64_t ways
    uint64_t cards
    int held


cdef inline uint64_t in_every_lane(uint64_t pattern) noexcept nogil:
    return pattern * 0x0001000100010001ULL


cdef inline int dost_move_id(DostMove move) noexcept nogil:
    if move.destination == TABLE:
        return move.card
    if move.source == TABLE:
        return FIRST_STAKE + move.card * 4 + move.destination
    return (
        FIRST_HAND_ON + move.card * 12 + move.source * 3
        + move.destination - (move.destination > move.source)
    )


cdef inline DostMove dost_move_of(unsigned action) noexcept nogil:
    if action < FIRST_STAKE:
        return DostMove(action, TABLE, TABLE)
    if action < FIRST_HAND_ON:
        action -= FIRST_STAKE
        return DostMove(action >> 2, TABLE, action & 3)
    action -= FIRST_HAND_ON
    cdef int source = action % 12u // 3u, destination = action % 3u
    return DostMove(action // 12u, source, destination + (destination >= source))


cdef inline int dost_top(const DostKazigi* game, int pile) noexcept nogil:
    cdef uint64_t top = game.tops >> (4 * pile)
    return (top & 15) << 2 | top >> 32 & 3


cdef inline void dost_set_top(DostKazigi* game, int pile, int card) noexcept nogil:
    cdef uint64_t top = rank_of(card) | <uint64_t>suit_of(card) << 32
    game.tops = game.tops & ~(0x30000000FULL << (4 * pile)) | top << (4 * pile)


cdef inline void dost_deal(DostKazigi* game) noexcept nogil:
    """Deal a blank position whose stock holds the deck."""
    cdef int pile
    game.table = stock_draw(&game.stock, PACKET)
    for pile in range(PACKET_SEATS):
        dost_set_top(game, pile, NO_CARD)
    game.turn = turn_after(game.dealer, game.hands, &game.stock, game.rules.players)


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
    if game.rules.bar_giver:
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


cdef inline Cards dost_lifted(const DostKazigi* game, DostMove move) noexcept nogil:
    return game.table & same_rank(move.card) & all_if(move.source == TABLE)


cdef inline Cards dost_carried(const DostKazigi* game, DostMove move) noexcept nogil:
    """What goes with the card: a whole pile, or the matching cards of the table."""
    return game.piles[move.source] | dost_lifted(game, move)


cdef inline void dost_apply(DostKazigi* game, DostMove move) noexcept nogil:
    cdef int seat = game.turn
    cdef Cards lifted = dost_lifted(game, move), card = bit(move.card)
    game.hands[seat] ^= card
    game.piles[move.destination] |= dost_carried(game, move) | card
    game.piles[move.source] = 0  # After laying, this empties the table's pile again.
    # Not from the cards carried: the next move waits on the table, and need not wait on the piles.
    game.table = game.table ^ lifted | (lifted | card) & all_if(move.destination == TABLE)
    dost_set_top(game, move.source, NO_CARD)
    dost_set_top(game, move.destination, move.card)
    if game.rules.bar_giver:
        game.barred &= ~(15u << (4 * move.source) | 15u << (4 * move.destination))
        game.barred |= only(seat) << (4 * move.destination) & 0xFFFF
    game.ply += 1
    game.turn = turn_after(seat, game.hands, &game.stock, game.rules.players)


cdef inline int dost_play_random(DostKazigi* game, Rng* rng) noexcept nogil:
    cdef DostChoices choices = dost_choices(game)
    cdef DostMove move = dost_choice(choices, rng_pick(rng, choices.ways), game.turn)
    dost_apply(game, move)
    return dost_move_id(move)


cdef inline uint16_t* dost_list(
    uint16_t* moves, uint64_t cards, uint64_t ways, bint stakes
) noexcept nogil:
    cdef int way, seat
    while ways:
        way = lowest(ways)
        seat = way >> 2 & 3
        moves[0] = dost_move_id(DostMove(
            cards >> (way & 48) & 63, TABLE if stakes else seat, seat if stakes else way & 3
        ))
        moves += 1
        ways = without_lowest(ways)
    return moves


cdef inline int dost_moves(const DostKazigi* game, int seat, uint16_t* moves) noexcept nogil:
    if seat != game.turn:
        return 0
    cdef DostChoices choices = dost_choices(game)
    cdef uint64_t ways = choices.ways & ~dost_lay_ways(seat), stakes = dost_table_ways(seat)
    cdef int lane
    for lane in range(PACKET):  # Lanes beyond the hand are written over, or left past the end.
        moves[lane] = dost_move_id(DostMove(choices.cards >> (16 * lane) & 63, TABLE, TABLE))
    cdef uint16_t* end = moves + choices.held
    end = dost_list(end, choices.cards, ways & stakes, True)
    return <int>(dost_list(end, choices.cards, ways & ~stakes, False) - moves)


cdef inline Refusal dost_refusal(const DostKazigi* game, int seat, int action) noexcept nogil:
    cdef DostMove move = dost_move_of(action)
    cdef int players = game.rules.players
    if seat != game.turn:
        return NOT_YOUR_TURN
    if not has(game.hands[seat], move.card):
        return NOT_IN_HAND
    if move.destination == TABLE:
        return LEGAL
    if move.destination >= players or players <= move.source < TABLE:
        return NO_SUCH_SEAT
    if move.destination == seat:
        return TO_OWN_PILE
    cdef int lane = count(game.hands[seat] & (bit(move.card) - 1))
    cdef uint64_t ways = dost_choices(game).ways >> (16 * lane)
    if move.source == TABLE:
        return LEGAL if has(ways, 4 * move.destination + seat) else NO_TABLE_MATCH
    if has(ways, 4 * move.source + move.destination):
        return LEGAL
    if rank_of(dost_top(game, move.source)) == rank_of(move.card):
        return BACK_TO_GIVER
    return NO_PILE_MATCH


cdef inline int dost_pile_penalty(const DostKazigi* game, int seat) noexcept nogil:
    return tariff_total(&game.rules.penalties, game.piles[seat])


cdef inline int dost_score(const DostKazigi* game, int side) noexcept nogil:
    cdef Cards cards = game.piles[side]
    if game.rules.teams:
        cards |= game.piles[side + 2]
    return tariff_total(&game.rules.penalties, cards)


cdef inline uint64_t dost_rules_key(const DostRules* rules) noexcept nogil:
    cdef uint64_t key = absorb(3, rules.players | rules.teams << 3 | rules.bar_giver << 4)
    return absorb_tariff(key, &rules.penalties)


cdef inline uint64_t dost_key(const DostKazigi* game) noexcept nogil:
    cdef const DostRules* rules = &game.rules
    cdef uint64_t key = dost_rules_key(rules)
    cdef int seat
    for seat in range(rules.players):
        key = absorb(key, game.piles[seat])
    if game.turn == NOBODY:
        return key
    for seat in range(rules.players):
        key = absorb(key, game.hands[seat] | <uint64_t>rank_of(dost_top(game, seat)) << 56)
    key = absorb(key, game.table)
    key = absorb(key, game.barred << 3 | game.turn)
    return absorb_sequence(key, game.stock.cards, game.stock.size)
