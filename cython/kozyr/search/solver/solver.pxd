# Exact values and best moves, by asking alphabeta.pxd narrower and narrower questions.

from kozyr.base.moves cimport NO_MOVE
from kozyr.base.noinline cimport noinline
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.pruning cimport banked_gain, favours_narrow_proofs, greatest_gain
from kozyr.dispatch.rules cimport Position
from kozyr.search.solver.alphabeta cimport probe
from kozyr.search.solver.gains cimport final_gain, mover_sign
from kozyr.search.solver.state cimport Search


cdef enum:
    WIDEST_NARROW_PROOF = 3


# Bounds on side 0's gain, which are equal once the position is solved.
cdef struct Solved:
    int lower
    int upper
    int best_move
    int width  # Of the narrow proof that found the win, or 0.


cdef inline Solved solve_within(
    const Position* game, int lower, int upper, int guess, Search* search
) noexcept nogil:
    """Close in on a gain that is known to lie between two bounds, starting at `guess`.

    The best move is set unless the search stops before it has looked at any.
    """
    cdef Solved solved = Solved(lower, upper, NO_MOVE, 0)
    cdef int gain, threshold, stride = 0, sign = mover_sign(game)
    cdef bint proven = False, reached, last_reached = False
    if is_over(game):
        gain = final_gain(game)
        return Solved(gain, gain, NO_MOVE, 0)
    threshold = guess
    while solved.lower < solved.upper:
        threshold = min(max(threshold, solved.lower + 1), solved.upper)
        gain = probe(game, threshold, search)
        reached = gain >= threshold
        if search.out_of_memory:
            search.stopped = True
            break
        if not search.stopped and reached == (sign > 0):
            proven = True
            solved.best_move = search.frames[0].best_move
        elif not proven:
            solved.best_move = search.frames[0].best_move
        if search.stopped:
            break
        # Steps double while the answers agree, so that a far-off value takes few questions.
        stride = 2 * stride + 1 if reached == last_reached else 0
        last_reached = reached
        if reached:
            solved.lower, threshold = gain, gain + 1 + stride // 4
        else:
            solved.upper, threshold = gain, gain - stride // 4
    return solved


cdef inline bint wins_narrowly(
    const Position* game, int prover, int width, Search* search
) noexcept nogil:
    search.prover, search.width = prover, width
    cdef int gain = probe(game, prover > 0, search)
    search.width = 0
    return prover * gain > 0 and not search.stopped


cdef inline Solved solve_narrow_first(
    const Position* game, int guess, Search* search
) noexcept nogil:
    """A win found while the winner may try only its likeliest few moves is a win all the same,
    and failing to find one is cheap. So each side tries that first, with more and more moves."""
    cdef int attempt, prover
    if not is_over(game) and favours_narrow_proofs(game):
        for attempt in range(2 * WIDEST_NARROW_PROOF):
            prover = mover_sign(game) * (1 - 2 * (attempt & 1))
            if wins_narrowly(game, prover, 1 + (attempt >> 1), search):
                return Solved(prover, prover, search.frames[0].best_move, 1 + (attempt >> 1))
            if search.out_of_memory:
                return Solved(-1, 1, NO_MOVE, 0)
            if search.stopped:
                return Solved(-1, 1, search.frames[0].best_move, 0)
    return solve_within(game, -greatest_gain(game), greatest_gain(game), guess, search)


cdef inline Solved solve_position(const Position* game, int guess, Search* search) noexcept nogil:
    cdef Solved (*solve)(const Position*, int, Search*) noexcept nogil
    solve = solve_narrow_first[Position]
    noinline(&solve)
    return solve(game, guess, search)


cdef inline int first_guess(const Position* game) noexcept nogil:
    """First ask whether the side on turn gains anything more."""
    return banked_gain(game) + (mover_sign(game) > 0)
