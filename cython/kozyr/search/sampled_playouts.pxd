# Playouts from the games of a sampler.

from libc.stdint cimport uint64_t

from kozyr.base.rng cimport Rng, rng_stream
from kozyr.dispatch.rules cimport Position
from kozyr.search.playouts cimport Playouts, count_playout
from kozyr.search.random_play cimport call_play_out
from kozyr.search.sampler cimport Source, draw_from


cdef inline bint play_samples(
    const Position* start, const Source* source, Playouts* job
) noexcept nogil:
    cdef Position game
    cdef Rng rng
    cdef uint64_t number
    for number in range(job.first, job.first + job.games):
        rng = rng_stream(job.seed, number)
        if not draw_from(&game, source, &rng):
            return False
        call_play_out(&game, &rng)
        count_playout(&game, start, job)
    return True
