# How a match stands before the deal that is being played.

from libc.stdint cimport int64_t

from kozyr.base.seats cimport MAX_SEATS


cdef struct Standing:
    int64_t options[4]  # The words of the game's `MatchRules`.
    int64_t totals[MAX_SEATS]  # By seat.
    int64_t deals  # That are finished.
    bint counts  # Otherwise the deal is played for its own sake.
