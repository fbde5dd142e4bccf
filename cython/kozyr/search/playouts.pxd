# Uniformly random games.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from kozyr.core.any_game cimport DURAK, PISTI, AnyGame
from kozyr.core.cards cimport Cards
from kozyr.core.durak cimport Durak
from kozyr.core.game cimport Position, deal, is_over, play_random, shuffle_deck, side_gains, sides
from kozyr.core.knowledge cimport redeal
from kozyr.core.rng cimport Rng, rng_stream
from kozyr.core.seats cimport MAX_SEATS, NOBODY
from kozyr.search.apart cimport Function, apart
from kozyr.search.specialise cimport assume_usual, is_usual


cdef struct Playouts:
    bint blank  # The start is not dealt yet, and each game shuffles.
    Cards unseen  # Otherwise, what each game deals afresh.
    uint64_t seed
    uint64_t first  # Game `i` draws on stream `i` alone, so the work can be split in any way.
    uint64_t games
    # Whole numbers, so that the order of adding them up cannot matter.
    uint64_t moves
    int64_t gains[MAX_SEATS]


ctypedef void (*PlayGames)(const AnyGame* start, Playouts* job) noexcept nogil
ctypedef void (*PlayInLanes)(const AnyGame* start, Playouts* job, PlayGames scalar) noexcept nogil


cdef inline Playouts playouts_job(
    bint blank, Cards unseen, uint64_t seed, uint64_t first, uint64_t games
) noexcept nogil:
    cdef Playouts job
    memset(&job, 0, sizeof(job))
    job.blank, job.unseen, job.seed, job.first, job.games = blank, unseen, seed, first, games
    return job


cdef inline void play_usual_if(bint condition, Position* game, Rng* rng) noexcept nogil:
    if condition:
        assume_usual(game)
        play_random(game, rng)


cdef inline void play_out_usual(Position* game, Rng* rng) noexcept nogil:
    while not is_over(game):
        if Position is Durak:
            play_usual_if(True, game, rng)
        else:
            # The turn goes round, so each seat's move can be compiled with the seat a constant.
            play_usual_if(game.turn == 0, game, rng)
            play_usual_if(game.turn == 1, game, rng)
            play_usual_if(game.turn == 2, game, rng)
            play_usual_if(game.turn == 3, game, rng)


cdef inline void play_out(Position* game, Rng* rng, bint usual) noexcept nogil:
    """Play at random to the end. `usual` is what `is_usual` says of the game."""
    if usual:
        play_out_usual(game, rng)
    else:
        while not is_over(game):
            play_random(game, rng)


cdef inline void play_out_copy(Position* game, Rng* rng, bint usual) noexcept nogil:
    """On copies, which can stay in registers since nothing else could point to them."""
    cdef Position own = game[0]
    cdef Rng dice = rng[0]
    play_out(&own, &dice, usual)
    game[0], rng[0] = own, dice


cdef inline void call_play_out(Position* game, Rng* rng, bint usual) noexcept nogil:
    cdef Function call = apart(<Function>play_out_copy[Position])
    (<void (*)(Position*, Rng*, bint) noexcept nogil>call)(game, rng, usual)


cdef inline Rng begin_playout(
    Position* game, const Position* start, const Playouts* job, uint64_t number
) noexcept nogil:
    cdef Rng rng = rng_stream(job.seed, number)
    game[0] = start[0]
    if job.blank:
        shuffle_deck(game, &rng)
        deal(game, NOBODY)
    else:
        redeal(game, job.unseen, &rng)
    return rng


cdef inline void count_playout(
    const Position* game, const Position* start, Playouts* job
) noexcept nogil:
    cdef int gains[MAX_SEATS]
    cdef int side
    memset(gains, 0, sizeof(gains))
    side_gains(game, gains)
    for side in range(sides(game)):
        job.gains[side] += gains[side]
    job.moves += game.ply - start.ply


cdef inline void run_playouts(const Position* start, Playouts* job) noexcept nogil:
    cdef Position game
    cdef Rng rng
    cdef uint64_t number
    cdef bint usual = is_usual(start)
    for number in range(job.first, job.first + job.games):
        rng = begin_playout(&game, start, job, number)
        play_out(&game, &rng, usual)
        count_playout(&game, start, job)


cdef inline void play_games(const AnyGame* start, Playouts* job) noexcept nogil:
    """Add the job's games to its totals."""
    if start.kind == PISTI:
        run_playouts(&start.of.pisti, job)
    elif start.kind == DURAK:
        run_playouts(&start.of.durak, job)
    else:
        run_playouts(&start.of.dost, job)


cdef inline void replay(
    const AnyGame* start, Playouts* job, uint64_t number, PlayGames scalar
) noexcept nogil:
    """Add just one of the job's games to its totals."""
    cdef uint64_t first = job.first, games = job.games
    job.first, job.games = number, 1
    scalar(start, job)
    job.first, job.games = first, games
