# Counting the last few plies of perft by recursion, for a game that makes moves in place.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.noinline cimport noinline
from kozyr.base.perft cimport CountBelow, Descent
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.perft cimport descend, may_descend
from kozyr.dispatch.rules cimport MAX_MOVES, Position, legal_moves, move_count, play
from kozyr.search.stop cimport Stop, must_stop


cdef enum:
    DESCENT_PLIES = 6  # They hold nearly all the nodes, and need little of the thread's stack.


cdef struct Recursion:
    CountBelow count
    Stop* stop
    bint stopped


cdef inline uint64_t count_listed(const Position* game, int depth, Recursion* job) noexcept nogil:
    cdef uint16_t moves[MAX_MOVES]
    cdef Position child
    cdef uint64_t leaves = 0
    cdef int index
    for index in range(legal_moves(game, game.turn, moves)):
        child = game[0]
        play(&child, child.turn, moves[index])
        if not is_over(&child):
            leaves += move_count(&child) if depth == 2 else job.count(&child, depth - 1, job)
    return leaves


cdef inline uint64_t count_below(Position* game, int depth, Recursion* job) noexcept nogil:
    """The game is not over, and `depth` is 2 or more."""
    cdef uint64_t (*listed)(const Position*, int, Recursion*) noexcept nogil
    if depth > 2:
        job.stopped = job.stopped or must_stop(job.stop, 16)
        if job.stopped:
            return 0
    if not may_descend(game):
        listed = count_listed[Position]
        noinline(&listed)
        return listed(game, depth, job)
    if depth == 2:
        return descend(game, Descent(NULL, NULL, 1))
    return descend(game, Descent(job.count, job, max(depth - 1, 2)))
