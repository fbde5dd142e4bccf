# Solving a game in which no card is in doubt any more.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport count, has
from kozyr.dispatch.game cimport side, sides
from kozyr.dispatch.inputs cimport is_out, make_duel
from kozyr.dispatch.rules cimport Position, exposed, has_secrets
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


cdef inline void duel_returns(const Position* game, int gain, float* returns) noexcept nogil:
    """Each side's at the whole table, from the solver's gain for the seat on turn."""
    cdef float best = <float>1 / (sides(game) - 1)
    cdef int index
    for index in range(sides(game)):
        returns[index] = gain if index == side(game, game.turn) else -gain
        if sides(game) != 2:
            returns[index] = (
                best * (gain != 0) if is_out(game, index) else min(returns[index], best)
            )


cdef inline bint solve_ending(
    const Position* game, uint64_t nodes, Search* solver, float* returns
) noexcept nogil:
    """Each side's return in an open game that is not over. False if so many nodes are too few."""
    cdef Position duel = game[0]
    begin_search(solver, nodes, solver.stop)
    if sides(game) != 2 and not make_duel(&duel):
        return False
    prepare_root(&duel, &solver.stocks)
    cdef Solved solved = solve_position(&duel, first_guess(&duel), solver)
    duel_returns(game, -solved.lower if duel.turn & 1 else solved.lower, returns)
    return not solver.stopped
