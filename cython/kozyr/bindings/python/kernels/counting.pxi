# Playouts and perft, as Python calls.

from cpython.mem cimport PyMem_Free
from cpython.pycapsule cimport PyCapsule_New
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from kozyr._native cimport Cancel, RulesCore, State, allocate
from kozyr.base.seats cimport side_count, side_of
from kozyr.bindings.twins.any_playouts cimport any_run_perft, any_run_playouts
from kozyr.dispatch.any_game cimport AnyGame, any_common
from kozyr.search.perft.perft cimport Perft, perft_bytes, perft_in
from kozyr.search.playout.playouts cimport Playouts, playouts_job
from kozyr.search.stop cimport Stop, must_stop
from kozyr.tracking.sampler cimport Source


cdef enum:
    GAMES_BETWEEN_LOOKS = 2048  # A few milliseconds.


cdef void play_some_games(const AnyGame* start, Playouts* job) noexcept nogil:
    any_run_playouts(start, job, lanes)


PLAY_GAMES = PyCapsule_New(<void*>play_some_games, "kozyr.play_games", NULL)


def playouts(start, uint64_t seed, uint64_t first, uint64_t games, Cancel cancel not None):
    """The moves played, each seat's total return as a whole number, and its divisor."""
    cdef Source source
    cdef bint sound = True
    cdef Playouts job = playouts_job(isinstance(start, RulesCore), 0, seed, first, 0)
    cdef Clock clock
    cdef Stop stop = start_clock(&clock, &cancel.raised, INFINITY)
    if job.blank:
        (<RulesCore>start).copy_blank(&source.position)
    else:
        read_source(start, &source)
        job.unseen, job.source = source.unseen, &source
        if source.sampler.sample == NULL:
            job.source = NULL
    with nogil:
        while games and sound:
            job.games = min(games, <uint64_t>GAMES_BETWEEN_LOOKS)
            sound = any_run_playouts(&source.position, &job, lanes)
            job.first += job.games
            games -= job.games
            if must_stop(&stop, 48 * job.games):
                break
    raise_signal()
    if not sound:
        raise sampler_failed()
    shared = any_common(&source.position)
    gains = [job.gains[side_of(seat, shared.teams)] for seat in range(shared.players)]
    return job.moves, gains, side_count(shared.players, shared.teams) - 1


def perft(
    State game not None, unsigned short depth, bint bulk, bint with_checksum, Cancel cancel not None
):
    """The number of leaves and, if asked for, their checksum."""
    cdef AnyGame root
    cdef Clock clock
    cdef Stop stop = start_clock(&clock, &cancel.raised, INFINITY)
    game.snapshot(&root)
    cdef void* memory = allocate(perft_bytes(depth))
    cdef Perft job = perft_in(memory, depth, bulk, with_checksum)
    with nogil:
        any_run_perft(&root, &job, &stop)
    PyMem_Free(memory)
    raise_signal()
    return job.leaves, job.checksum
