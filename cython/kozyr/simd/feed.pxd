# Where a game's lanes get their games from, and where the finished ones go.

from libc.stdint cimport uint64_t

from kozyr.base.rng cimport Rng

# Start LANE_COUNT games, from the one with that number. Those past the end are dealt in vain.
ctypedef void (*StartGames)(void* state, uint64_t number, void* games, Rng* rngs) noexcept nogil
# Of `ending`, only the ply and what the scores read need be right.
ctypedef void (*CountGame)(void* state, const void* ending) noexcept nogil
# Have the scalar code play that game.
ctypedef void (*ReplayGame)(void* state, uint64_t number) noexcept nogil


cdef struct Feed:
    uint64_t games
    StartGames start
    CountGame count
    ReplayGame replay
    void* state
