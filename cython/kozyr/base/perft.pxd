# What perft agrees on with the games, for its two quick ways of making moves.

from libc.stdint cimport uint64_t


# A frontier sorts positions by phase and makes one choice in each of many at a time, so that its
# branches go the same way for long runs. A choice is one move or a few, its variants.
cdef enum:
    PHASES = 5


cdef struct Choice:
    uint64_t word  # What it means is the game's affair.
    uint64_t variants  # A bit for each.
    uint64_t rest  # The word that leads to the next choice, or 0.


# A descent makes each move in place, counts what lies below, and takes the move back.
ctypedef uint64_t (*CountBelow)(void* game, int depth, void* job) noexcept nogil


# It is passed by value to inlined code, so a branch on a constant field costs nothing.
cdef struct Descent:
    CountBelow count
    void* job
    int depth  # At 1, the position's moves are the leaves, and `count` is not called.
