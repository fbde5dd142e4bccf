# Ending a long loop early. What counts as time, and what cancels a search, is the caller's affair.

from libc.stdint cimport int64_t


cdef enum:
    WORK_BETWEEN_LOOKS = 4096  # In moves played: some tens of microseconds.


# How much of its allowance a search has spent. From 1 on, it must stop.
ctypedef double (*Spent)(void* state) noexcept nogil


cdef struct Stop:
    Spent spent  # NULL never stops.
    void* state
    double until  # Below 1, for a part of a search that may use only a part of the allowance.
    int64_t work_left


cdef inline Stop stop_when(Spent spent, void* state) noexcept nogil:
    return Stop(spent, state, 1, WORK_BETWEEN_LOOKS)


cdef inline double share_spent(const Stop* stop) noexcept nogil:
    return 0 if stop.spent == NULL else stop.spent(stop.state)


cdef inline bint must_stop(Stop* stop, int64_t work) noexcept nogil:
    """Count `work` more moves. Once this is true, return without asking again."""
    stop.work_left -= work
    if stop.work_left > 0:
        return False
    stop.work_left = WORK_BETWEEN_LOOKS
    return share_spent(stop) >= stop.until
