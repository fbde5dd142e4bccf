# Uniformly random games.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from kozyr.core.cards cimport Cards
from kozyr.core.durak cimport Durak
from kozyr.core.game cimport Position, deal, is_over, play_random, shuffle_deck, side_gains, sides
from kozyr.core.knowledge cimport redeal
from kozyr.core.rng cimport Rng, rng_stream
from kozyr.core.seats cimport MAX_SEATS, NOBODY
from kozyr.search.specialise cimport assume_usual, is_usual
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


cdef inline void run_playouts(const Position* start, Playouts* job, Watch* watch) noexcept nogil:
    cdef Position game
    cdef Rng rng
    cdef int gains[MAX_SEATS]
    cdef uint64_t number
    cdef int side
    cdef bint usual = is_usual(start)
    memset(gains, 0, sizeof(gains))
    for number in range(job.first, job.first + job.games):
        rng = rng_stream(job.seed, number)
        game = start[0]
        if job.blank:
            shuffle_deck(&game, &rng)
            deal(&game, NOBODY)
        elif job.unseen:
            redeal(&game, job.unseen, &rng)
        play_out(&game, &rng, usual)
        side_gains(&game, gains)
        for side in range(sides(&game)):
            job.gains[side] += gains[side]
        job.moves += game.ply - start.ply
        if must_stop(watch, game.ply - start.ply + 1):
            return
