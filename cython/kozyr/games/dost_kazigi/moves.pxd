# Dost Kazığı's moves: their ids, and listing and playing them.
#
# Move ids:    0 + card                                     lay
#             52 + card * 4 + seat staked                   stake
#            260 + card * 12 + source * 3 + destination     hand on; the destination is
#                                                           counted without the source
#            884 + card * 4 + seat staked                   stake from the stack
#           1092 + card * 4 + seat                          add

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.bits cimport bit, count, has, lowest, nth, rarely, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD
from kozyr.base.moves cimport MoveParts
from kozyr.base.packets cimport PACKET
from kozyr.base.rng cimport Rng, rng_below
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport ADD, HAND_ON, LAY, STACK_STAKE, STAKE, MoveKind
from kozyr.games.dost_kazigi.choices cimport (
    DostChoices, dost_choice, dost_choices, dost_either_choice, dost_house_choice, dost_lay_ways,
    dost_table_ways, in_every_lane,
)
from kozyr.games.dost_kazigi.declared cimport DELIVER_NEXT
from kozyr.games.dost_kazigi.play cimport dost_apply
from kozyr.games.dost_kazigi.rules cimport (
    HAND, STACK, TABLE, DostKazigi, DostMove, dost_is_plain, dost_keeps_order,
)


cdef enum:
    FIRST_STAKE = DECK_SIZE
    FIRST_HAND_ON = FIRST_STAKE + 4 * DECK_SIZE
    FIRST_STACK_STAKE = FIRST_HAND_ON + 12 * DECK_SIZE
    FIRST_ADD = FIRST_STACK_STAKE + 4 * DECK_SIZE
    DOST_MAX_IDS = FIRST_ADD + 4 * DECK_SIZE
    DOST_MAX_MOVES = 64  # For each card: a lay, six stakes and nine ways to hand on.


cdef inline int dost_action_count(const DostKazigi* game) noexcept nogil:
    if game.rules.deliver == DELIVER_NEXT:
        return DOST_MAX_IDS
    return <int>FIRST_ADD if game.rules.stack_lays else <int>FIRST_STACK_STAKE


cdef inline int dost_move_id(DostMove move) noexcept nogil:
    if move.destination == TABLE:
        return move.card
    if move.source == TABLE:
        return FIRST_STAKE + move.card * 4 + move.destination
    return (
        FIRST_HAND_ON + move.card * 12 + move.source * 3
        + move.destination - (move.destination > move.source)
    )


cdef inline int dost_house_move_id(DostMove move) noexcept nogil:
    cdef int first = <int>FIRST_STACK_STAKE if move.source == STACK else <int>FIRST_ADD
    return first + move.card * 4 + move.destination


cdef inline DostMove dost_house_move_of(unsigned action) noexcept nogil:
    if action < FIRST_ADD:
        return DostMove((action - FIRST_STACK_STAKE) >> 2, STACK, action & 3)
    return DostMove((action - FIRST_ADD) >> 2, HAND, action & 3)


cdef inline DostMove dost_move_of(unsigned action) noexcept nogil:
    if action < FIRST_STAKE:
        return DostMove(action, TABLE, TABLE)
    if action < FIRST_HAND_ON:
        action -= FIRST_STAKE
        return DostMove(action >> 2, TABLE, action & 3)
    if rarely(action >= FIRST_STACK_STAKE):
        return dost_house_move_of(action)
    action -= FIRST_HAND_ON
    cdef int source = action % 12u // 3u, destination = action % 3u
    return DostMove(action // 12u, source, destination + (destination >= source))


cdef inline MoveParts dost_move_parts(const DostKazigi* game, int action) noexcept nogil:
    cdef DostMove move = dost_move_of(action)
    if move.destination == TABLE:
        return MoveParts(LAY, bit(move.card), NO_CARD, NOBODY, NOBODY)
    if move.source < TABLE:
        return MoveParts(HAND_ON, bit(move.card), NO_CARD, move.source, move.destination)
    cdef MoveKind kind = STAKE if move.source == TABLE else ADD
    if move.source == STACK:
        kind = STACK_STAKE
    return MoveParts(kind, bit(move.card), NO_CARD, NOBODY, move.destination)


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


cdef inline uint16_t* dost_list_house(
    uint16_t* moves, DostChoices choices, uint64_t ways
) noexcept nogil:
    while ways:
        moves[0] = dost_house_move_id(dost_house_choice(choices, lowest(ways)))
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
    if not dost_is_plain(game):
        end = moves
        for lane in range(PACKET):
            end[0] = moves[lane]
            end += has(choices.ways, 16 * lane + 5 * seat)
    end = dost_list(end, choices.cards, ways & stakes, True)
    end = dost_list(end, choices.cards, ways & ~stakes, False)
    if rarely(choices.house_ways):
        end = dost_list_house(end, choices, choices.house_ways & in_every_lane(0x2222))
        end = dost_list_house(end, choices, choices.house_ways & in_every_lane(0x1111))
    return <int>(end - moves)


cdef inline int dost_move_count(const DostKazigi* game) noexcept nogil:
    cdef DostChoices choices = dost_choices(game)
    return count(choices.ways) + (count(choices.house_ways) if rarely(choices.house_ways) else 0)


cdef inline void dost_play(DostKazigi* game, int seat, int action) noexcept nogil:
    dost_apply(game, dost_move_of(action))


cdef inline int dost_play_random(DostKazigi* game, Rng* rng) noexcept nogil:
    cdef DostChoices choices = dost_choices(game)
    cdef unsigned ways = count(choices.ways)
    cdef unsigned house_ways = 0 if dost_is_plain(game) else count(choices.house_ways)
    cdef unsigned choice = rng_below(rng, ways + house_ways)
    cdef DostMove move
    if game.rules.deliver and not dost_keeps_order(game):
        move = dost_either_choice(choices, choice, game.turn)
    elif not dost_is_plain(game) and choice >= ways:  # Keeping an order branches on this anyway.
        move = dost_house_choice(choices, nth(choices.house_ways, choice - ways))
    else:
        move = dost_choice(choices, nth(choices.ways, choice), game.turn)
    dost_apply(game, move)
    return dost_house_move_id(move) if move.source > TABLE else dost_move_id(move)
