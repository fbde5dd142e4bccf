# Dost Kazığı's moves: their ids, and listing, checking and playing them.
#
# Move ids:    0 + card                                     lay
#             52 + card * 4 + seat staked                   stake
#            260 + card * 12 + source * 3 + destination     hand on; the destination is
#                                                           counted without the source

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.bits cimport bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, rank_of
from kozyr.base.moves cimport MoveParts
from kozyr.base.packets cimport PACKET
from kozyr.base.rng cimport Rng, rng_pick
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport (
    BACK_TO_GIVER, HAND_ON, LAY, LEGAL, NOT_IN_HAND, NOT_YOUR_TURN, NO_PILE_MATCH, NO_SUCH_SEAT,
    NO_TABLE_MATCH, STAKE, TO_OWN_PILE, Refusal,
)
from kozyr.games.dost_kazigi.choices cimport (
    DostChoices, dost_choice, dost_choices, dost_lay_ways, dost_table_ways,
)
from kozyr.games.dost_kazigi.rules cimport TABLE, DostKazigi, DostMove, dost_apply, dost_top


cdef enum:
    FIRST_STAKE = DECK_SIZE
    FIRST_HAND_ON = FIRST_STAKE + 4 * DECK_SIZE
    DOST_MAX_IDS = FIRST_HAND_ON + 12 * DECK_SIZE
    DOST_MAX_MOVES = 64  # The bits of `DostChoices.ways`.


cdef inline int dost_action_count(const DostKazigi* game) noexcept nogil:
    return DOST_MAX_IDS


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


cdef inline MoveParts dost_move_parts(const DostKazigi* game, int action) noexcept nogil:
    cdef DostMove move = dost_move_of(action)
    if move.destination == TABLE:
        return MoveParts(LAY, bit(move.card), NO_CARD, NOBODY, NOBODY)
    if move.source == TABLE:
        return MoveParts(STAKE, bit(move.card), NO_CARD, NOBODY, move.destination)
    return MoveParts(HAND_ON, bit(move.card), NO_CARD, move.source, move.destination)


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


cdef inline int dost_legal_moves(const DostKazigi* game, int seat, uint16_t* moves) noexcept nogil:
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


cdef inline int dost_move_count(const DostKazigi* game) noexcept nogil:
    return count(dost_choices(game).ways)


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


cdef inline void dost_play(DostKazigi* game, int seat, int action) noexcept nogil:
    dost_apply(game, dost_move_of(action))


cdef inline int dost_play_random(DostKazigi* game, Rng* rng) noexcept nogil:
    cdef DostChoices choices = dost_choices(game)
    cdef DostMove move = dost_choice(choices, rng_pick(rng, choices.ways), game.turn)
    dost_apply(game, move)
    return dost_move_id(move)
