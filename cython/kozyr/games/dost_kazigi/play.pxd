# What a move of Dost Kazığı does.

from kozyr.base.bits cimport all_if, bit, lowest, without_lowest
from kozyr.base.cards cimport NO_CARD, Cards, same_rank
from kozyr.base.packets cimport turn_after
from kozyr.base.seats cimport only
from kozyr.games.dost_kazigi.declared cimport CAME_FROM_GIVER, CARRY_RUN
from kozyr.games.dost_kazigi.order cimport order_append, order_lift, order_run, order_top
from kozyr.games.dost_kazigi.rules cimport (
    STACK, TABLE, DostKazigi, DostMove, dost_is_plain, dost_keeps_order, dost_set_top,
)


cdef inline Cards dost_lifted(const DostKazigi* game, DostMove move) noexcept nogil:
    return game.table & same_rank(move.card) & all_if(move.source == TABLE)


cdef inline Cards dost_going_along(
    const DostKazigi* game, DostMove move, int* beneath
) noexcept nogil:
    """What goes with the card: a pile or its top run, or what it matches of the table or stack.
    `beneath` gets the card that a run leaves on top."""
    if move.source > TABLE:
        return bit(game.stack_top) if move.source == STACK else 0
    if move.source < TABLE and game.rules.carry == CARRY_RUN:
        return order_run(game, move.source, beneath)
    return game.piles[move.source] | dost_lifted(game, move)


cdef inline Cards dost_carried(const DostKazigi* game, DostMove move) noexcept nogil:
    cdef int beneath
    return dost_going_along(game, move, &beneath)


cdef inline void dost_carry_plainly(DostKazigi* game, DostMove move, int source) noexcept nogil:
    """Any move, where no order is kept. `source` is the pile that it empties, or TABLE."""
    cdef Cards lifted = dost_lifted(game, move), card = bit(move.card)
    game.piles[move.destination] |= game.piles[source] | lifted | card
    game.piles[source] = 0  # After laying, this empties the table's pile again.
    # Not from the cards carried: the next move waits on the table, and need not wait on the piles.
    game.table = game.table ^ lifted | (lifted | card) & all_if(move.destination == TABLE)
    dost_set_top(game, source, NO_CARD)
    dost_set_top(game, move.destination, move.card)


cdef inline void dost_lay(DostKazigi* game, int card) noexcept nogil:
    if game.rules.stack_lays:
        game.stack |= bit(card)
        game.stack_top = card
        order_append(game, card)
    else:
        game.table |= bit(card)


cdef inline void dost_carry(DostKazigi* game, DostMove move) noexcept nogil:
    """Any move but a lay, under any rules."""
    cdef bint runs = game.rules.carry == CARRY_RUN
    cdef int beneath = NO_CARD
    cdef Cards carried = 0, left
    if move.source < TABLE:
        carried = dost_going_along(game, move, &beneath)
        game.piles[move.source] ^= carried
        if runs:
            order_lift(game, carried, True)
        dost_set_top(game, move.source, beneath)
    elif move.source == TABLE:
        carried = left = dost_lifted(game, move)
        game.table ^= carried
        while runs and left:
            order_append(game, lowest(left))
            left = without_lowest(left)
    elif move.source == STACK:
        carried = dost_going_along(game, move, &beneath)
        game.stack ^= carried
        order_lift(game, carried, runs)
        game.stack_top = order_top(game, game.stack)
    game.piles[move.destination] |= carried | bit(move.card)
    if runs:
        order_append(game, move.card)
    dost_set_top(game, move.destination, move.card)


cdef inline void dost_apply(DostKazigi* game, DostMove move) noexcept nogil:
    cdef int seat = game.turn
    game.hands[seat] ^= bit(move.card)
    if dost_is_plain(game):
        dost_carry_plainly(game, move, move.source)
    elif not dost_keeps_order(game):
        dost_carry_plainly(game, move, min(move.source, <int>TABLE))
    elif move.destination == TABLE:
        dost_lay(game, move.card)
    else:
        dost_carry(game, move)
    if game.rules.came_from == CAME_FROM_GIVER:
        game.barred &= ~(15u << (4 * move.source) | 15u << (4 * move.destination))
        game.barred |= only(seat) << (4 * move.destination) & 0xFFFF
    game.ply += 1
    game.turn = turn_after(seat, game.hands, &game.stock, game.rules.players)
