# All that the solver reports of a position.

from libc.stdint cimport uint16_t

from kozyr.base.moves cimport NO_MOVE
from kozyr.base.noinline cimport noinline
from kozyr.dispatch.calls cimport call_legal_moves, call_play
from kozyr.dispatch.rules cimport MAX_MOVES, Position
from kozyr.search.solver.best_line cimport BestLine, find_line
from kozyr.search.solver.gains cimport mover_sign, prepare_root
from kozyr.search.solver.solver cimport Solved, first_guess, solve_position
from kozyr.search.solver.state cimport Search


# Gains are those of the side on turn.
cdef struct Answer:
    int lower
    int upper
    BestLine line
    int valued  # How many of `moves` have their gain.
    uint16_t moves[MAX_MOVES]
    int gains[MAX_MOVES]


cdef inline void answer(
    Position* root, bint all_moves, Answer* found, Search* search
) noexcept nogil:
    cdef Position child
    cdef int index, sign = mover_sign(root)
    cdef int size = call_legal_moves(root, root.turn, found.moves)
    prepare_root(root, &search.stocks)
    cdef Solved solved = solve_position(root, first_guess(root), search)
    if solved.best_move == NO_MOVE:
        solved.best_move = found.moves[0]
    found.lower = solved.lower if sign > 0 else -solved.upper
    found.upper = solved.upper if sign > 0 else -solved.lower
    found.valued = 0
    for index in range(size if all_moves else 0):
        child = root[0]
        call_play(&child, child.turn, found.moves[index])
        if not search.stopped:
            found.gains[index] = sign * solve_position(&child, solved.lower, search).lower
        found.valued += not search.stopped
    find_line(root, solved, &found.line, search)


cdef inline void solve_root(
    Position* root, bint all_moves, Answer* found, Search* search
) noexcept nogil:
    """The root is not over, and has two sides."""
    cdef void (*call)(Position*, bint, Answer*, Search*) noexcept nogil
    call = answer[Position]
    noinline(&call)
    call(root, all_moves, found, search)
