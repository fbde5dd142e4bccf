# Deferred moves, as in ABDADA: how the threads of one solve keep out of each other's way. Each
# searches the whole position, and they share the table. A thread marks a move that looks like long
# work as in progress, and the others try it last. If a mark is lost, some work is done twice.

from libc.stdint cimport uint64_t

from kozyr.base.ai.ranking cimport Ranked, move_of
from kozyr.base.atomics cimport load_word, store_word


cdef enum:
    MARK_BITS = 11
    MARK_PLACES = 1 << MARK_BITS
    NODES_WORTH_A_MARK = 100  # Spent on the position's earlier moves.


cdef struct InProgress:
    uint64_t paths[MARK_PLACES]


cdef inline uint64_t path_after(uint64_t path, int action) noexcept nogil:
    """A path names a position by the last checkpoint's key and the moves since."""
    return (path + action + 1) * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t* place_of(InProgress* in_progress, uint64_t path) noexcept nogil:
    return in_progress.paths + (path >> (64 - MARK_BITS))


cdef inline uint64_t defer_busy_moves(
    InProgress* in_progress, uint64_t path, Ranked* moves, int size, uint64_t nodes
) noexcept nogil:
    """Bring the first unmarked move to the front. Return its new mark, or 0 for none."""
    cdef int index
    cdef uint64_t mark
    for index in range(size):
        mark = path_after(path, move_of(moves[index]))
        if load_word(place_of(in_progress, mark)) != mark:
            if not index and nodes < NODES_WORTH_A_MARK:
                return 0
            moves[0], moves[index] = moves[index], moves[0]
            store_word(place_of(in_progress, mark), mark)
            return mark
    return 0


cdef inline void finish_move(InProgress* in_progress, uint64_t mark) noexcept nogil:
    if mark:
        store_word(place_of(in_progress, mark), 0)
