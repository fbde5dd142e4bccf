# Many uniformly random games, and their totals.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from kozyr.base.cards cimport Cards
from kozyr.base.rng cimport Rng, rng_stream
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.game cimport gains_among, is_over, shuffle_deck, sides
from kozyr.dispatch.knowledge cimport redeal
from kozyr.dispatch.rules cimport Position, deal, play_random
from kozyr.simd.feed cimport Feed


cdef struct Playouts:
    bint blank  # The start is not dealt yet, and each game shuffles.
    Cards unseen  # Otherwise, what each game deals afresh.
    const void* source  # Or the `Source` that each game is drawn from.
    uint64_t seed
    uint64_t first  # Game `i` draws on stream `i` alone, so the work can be split in any way.
    uint64_t games
    # Whole numbers, so that the order of adding them up cannot matter.
    uint64_t moves
    int64_t gains[MAX_SEATS]


ctypedef void (*PlayGames)(const AnyGame* start, Playouts* job) noexcept nogil
ctypedef void (*PlayInLanes)(const void* any_game, Feed* feed, Playouts* job) noexcept nogil


cdef inline Playouts playouts_job(
    bint blank, Cards unseen, uint64_t seed, uint64_t first, uint64_t games
) noexcept nogil:
    cdef Playouts job
    memset(&job, 0, sizeof(job))
    job.blank, job.unseen, job.seed, job.first, job.games = blank, unseen, seed, first, games
    return job


cdef inline bint deal_playout(Position* game, const Playouts* job, Rng* rng) noexcept nogil:
    if job.blank:
        shuffle_deck(game, rng)
        deal(game, NOBODY)
    else:
        redeal(game, job.unseen, rng)
    return True


cdef inline void play_out(Position* game, Rng* rng) noexcept nogil:
    while not is_over(game):
        play_random(game, rng)


cdef inline void count_playout(
    const Position* game, int size, uint32_t first_ply, Playouts* job
) noexcept nogil:
    cdef int gains[MAX_SEATS]
    cdef int side
    gains_among(game, size, gains)
    for side in range(size):
        job.gains[side] += gains[side]
    job.moves += game.ply - first_ply


cdef inline bint playout_loop(
    const Position* start, Playouts* job,
    bint (*begin)(Position*, const Playouts*, Rng*) noexcept nogil,
    void (*finish)(Position*, Rng*) noexcept nogil,
) noexcept nogil:
    """Add the job's games to its totals. False if one could not begin.

    The two steps are constants wherever this is inlined, so they are compiled into the loop.
    """
    cdef Position game
    cdef Rng rng
    cdef uint64_t number
    for number in range(job.first, job.first + job.games):
        rng = rng_stream(job.seed, number)
        game = start[0]
        if not begin(&game, job, &rng):
            return False
        finish(&game, &rng)
        count_playout(&game, sides(start), start.ply, job)
    return True


cdef inline void run_small_playouts(const Position* start, Playouts* job) noexcept nogil:
    """The same results from the general code alone, for the C library."""
    playout_loop(start, job, deal_playout[Position], play_out[Position])
