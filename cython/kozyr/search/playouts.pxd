# Uniformly random games.

from libc.stdint cimport int64_t, uint64_t

from kozyr.core.cards cimport Cards
from kozyr.core.game cimport Position, deal, is_over, play_random, shuffle_deck, side_gains, sides
from kozyr.core.knowledge cimport redeal
from kozyr.core.rng cimport Rng, rng_stream
from kozyr.core.seats cimport MAX_SEATS, NOBODY
from kozyr.search.watch cimport Watch, must_stop


cdef struct Playouts:
    bint blank  # The start is not dealt yet, and each game shuffles.
    Cards unseen  # Otherwise, what each game deals afresh.
    uint64_t seed
    uint64_t first  # Game `i` draws on stream `i` alone, so the work can be split in any way.
    uint64_t games
    # Whole numbers, so that the order of adding them up cannot matter.
    uint64_t moves
    int64_t gains[MAX_SEATS]


cdef inline void run_playouts(const Position* start, Playouts* job, Watch* watch) noexcept nogil:
    cdef Position game
    cdef Rng rng
    cdef int gains[MAX_SEATS]
    cdef uint64_t number
    cdef int side
    for number in range(job.first, job.first + job.games):
        rng = rng_stream(job.seed, number)
        game = start[0]
        if job.blank:
            shuffle_deck(&game, &rng)
            deal(&game, NOBODY)
        elif job.unseen:
            redeal(&game, job.unseen, &rng)
        while not is_over(&game):
            play_random(&game, &rng)
        side_gains(&game, gains)
        for side in range(sides(&game)):
            job.gains[side] += gains[side]
        job.moves += game.ply - start.ply
        if must_stop(watch, game.ply - start.ply + 1):
            return
