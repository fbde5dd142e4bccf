# Where a game's lanes get their games from, and where the finished ones go. All have the same
# rules. They are begun once each, in order, and end in any order.

from libc.stdint cimport uint64_t

from kozyr.base.rng cimport Rng

# If it returns False, no later game is begun.
ctypedef bint (*BeginGame)(void* state, uint64_t number, void* game, Rng* rng) noexcept nogil
ctypedef void (*EndGame)(void* state, uint64_t number, void* game) noexcept nogil
ctypedef int (*PlayRandom)(void* game, Rng* rng) noexcept nogil


cdef struct Feed:
    uint64_t games
    void* state
    BeginGame begin
    EndGame end
    PlayRandom play_random  # The scalar code, for the moves that the lanes leave to it.
    bint scores_alone  # Of an ending, only the ply and what the scores read need be right.
    bint quick_pdep  # Some processors that have the instruction run it slowly.


cdef inline Feed feed_of(
    void* state, BeginGame begin, EndGame end, bint scores_alone
) noexcept nogil:
    return Feed(0, state, begin, end, NULL, scores_alone, False)


cdef inline bint begin_game(Feed* feed, uint64_t number, void* game, Rng* rng) noexcept nogil:
    if number < feed.games and not feed.begin(feed.state, number, game, rng):
        feed.games = number
    return number < feed.games
