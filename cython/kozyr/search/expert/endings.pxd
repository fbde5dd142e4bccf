# Solving a game in which no card is in doubt any more.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport count, has
from kozyr.dispatch.game cimport sides
from kozyr.dispatch.inputs cimport is_out, make_duel
from kozyr.dispatch.rules cimport Position, exposed, has_secrets
from kozyr.search.expert.values cimport Value
from kozyr.search.solver.gains cimport prepare_root
from kozyr.search.solver.solver cimport Solved, first_guess, solve_position
from kozyr.search.solver.state cimport Search, begin_search


cdef inline bint is_open(const Position* game, int most) noexcept nogil:
    """Whether two seats are left, with `most` cards or fewer, and each can tell the other's."""
    cdef int seat, holders = 0
    if game.stock.size > 1 or (game.stock.size and not has(exposed(game), game.stock.cards[0])):
        return False
    for seat in range(game.rules.players):
        holders += game.hands[seat] != 0
        most -= count(game.hands[seat])
    return holders <= 2 and most >= 0 and not has_secrets(game)


cdef inline float duel_return(const Position* game, int gain) noexcept nogil:
    """What the solver's gain is worth to one of the last two sides, at the whole table."""
    return gain if sides(game) == 2 else min(gain, <float>1 / (sides(game) - 1))


cdef inline bint solve_ending(
    const Position* game, int seat, uint64_t nodes, Search* solver, Value* value
) noexcept nogil:
    """For any seat of an open game that is not over. False if so many nodes are too few."""
    cdef Position duel = game[0]
    cdef int gain
    begin_search(solver, nodes, solver.stop)
    if sides(game) != 2 and not make_duel(&duel):
        return False
    prepare_root(&duel, &solver.stocks)
    cdef Solved solved = solve_position(&duel, first_guess(&duel), solver)
    if solver.stopped:
        return False
    if sides(game) == 2:
        gain = -solved.lower if seat & 1 else solved.lower
    elif is_out(game, seat):
        gain = solved.lower != 0
    else:
        gain = solved.lower if seat == game.turn else -solved.lower
    value[0] = Value(duel_return(game, gain), gain >= 0)
    return True
