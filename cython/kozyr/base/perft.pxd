# What perft agrees on with the games, for its quick way of making moves.

from libc.stdint cimport uint64_t


# A frontier sorts positions by phase and makes one choice in each of many at a time, so that its
# branches go the same way for long runs. A choice is one move or a few, its variants.
cdef enum:
    PHASES = 8
    PHASE_KINDS = 4  # Phases this far apart are only sorted apart, and share their code.
    # A move may leave rare and long work, such as ending a bout, for a sweep of its own. Its child
    # has no seat on turn, and is in this phase until it is settled.
    UNSETTLED = PHASE_KINDS
    NO_FORM = -1


cdef struct Choice:
    uint64_t word  # What it means is the game's affair.
    uint64_t variants  # A bit for each.
    uint64_t rest  # The word that leads to the next choice, or 0.
