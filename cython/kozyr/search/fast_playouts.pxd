# The kernels' playouts, in code that is specialised for the rules where it can be.

from libc.stdint cimport uint64_t

from kozyr.base.noinline cimport Function, noinline
from kozyr.base.rng cimport Rng, rng_stream
from kozyr.dispatch.rules cimport Position
from kozyr.dispatch.usual cimport has_rare_option, known_to_lanes
from kozyr.search.calls cimport call_deal, call_redeal
from kozyr.search.playouts cimport Playouts, begin_playout, count_playout
from kozyr.search.random_play cimport call_play_out, play_out_common, play_out_usual
from kozyr.search.sampler cimport Source, draw_from


cdef inline void finish_playout(
    Position* game, const Position* start, Playouts* job, Rng* rng
) noexcept nogil:
    cdef Function count = noinline(<Function>count_playout[Position])
    call_play_out(game, rng)
    (<void (*)(const Position*, const Position*, Playouts*) noexcept nogil>count)(game, start, job)


cdef inline void run_rare_playouts(const Position* start, Playouts* job) noexcept nogil:
    cdef Position game
    cdef Rng rng
    cdef uint64_t number
    for number in range(job.first, job.first + job.games):
        game, rng = start[0], rng_stream(job.seed, number)
        if job.blank:
            call_deal(&game, &rng)
        else:
            call_redeal(&game, job.unseen, &rng)
        finish_playout(&game, start, job, &rng)


cdef inline void run_playouts(const Position* start, Playouts* job) noexcept nogil:
    """Add the job's games to its totals."""
    cdef Position game
    cdef Rng rng
    cdef uint64_t number
    cdef bint usual = known_to_lanes(start)
    if has_rare_option(start):
        run_rare_playouts(start, job)
        return
    for number in range(job.first, job.first + job.games):
        rng = begin_playout(&game, start, job, number)
        if usual:
            play_out_usual(&game, &rng)
        else:
            play_out_common(&game, &rng)
        count_playout(&game, start, job)


cdef inline bint play_samples(
    const Position* start, const Source* source, Playouts* job
) noexcept nogil:
    """From the games of a sampler."""
    cdef Position game
    cdef Rng rng
    cdef uint64_t number
    for number in range(job.first, job.first + job.games):
        rng = rng_stream(job.seed, number)
        if not draw_from(&game, source, &rng):
            return False
        finish_playout(&game, start, job, &rng)
    return True
