# Playouts and perft, as Python calls.

from cpython.mem cimport PyMem_Free
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from kozyr._native cimport Cancel, RulesCore, State, allocate
from kozyr.core.any_game cimport DURAK, PISTI, AnyGame, common
from kozyr.core.dost_kazigi cimport DostKazigi
from kozyr.core.durak cimport Durak
from kozyr.core.pisti cimport Pisti
from kozyr.core.seats cimport side_count, side_of
from kozyr.search.perft cimport Perft, Untried, run_perft
from kozyr.search.playouts cimport PlayInLanes, Playouts, play_games, playouts_job
from kozyr.search.watch cimport Watch, must_stop, raise_signal, watch_for


cdef enum:
    GAMES_BETWEEN_LOOKS = 2048  # A few milliseconds.


cdef PlayInLanes play_in_lanes = NULL


def use_lanes(capsule):
    """Offer all playouts to a vector kernel. Only the import calls this."""
    global play_in_lanes
    play_in_lanes = <PlayInLanes>PyCapsule_GetPointer(capsule, "kozyr.play_in_lanes")


cdef void play_one_by_one(const AnyGame* start, Playouts* job) noexcept nogil:
    play_games(start, job)


cdef void play_some_games(const AnyGame* start, Playouts* job) noexcept nogil:
    if play_in_lanes == NULL:
        play_one_by_one(start, job)
    else:
        play_in_lanes(start, job, play_one_by_one)


PLAY_GAMES = PyCapsule_New(<void*>play_some_games, "kozyr.play_games", NULL)


def playouts(start, uint64_t seed, uint64_t first, uint64_t games, Cancel cancel not None):
    """The moves played, each seat's total return as a whole number, and its divisor."""
    cdef AnyGame position
    cdef Playouts job = playouts_job(isinstance(start, RulesCore), 0, seed, first, 0)
    cdef Watch watch = watch_for(&cancel.raised, INFINITY)
    if job.blank:
        (<RulesCore>start).copy_blank(&position)
    elif isinstance(start, State):
        job.unseen = (<State>start).snapshot(&position)
    else:
        raise TypeError("playouts start from rules, a game or a view")
    with nogil:
        while games:
            job.games = min(games, <uint64_t>GAMES_BETWEEN_LOOKS)
            play_some_games(&position, &job)
            job.first += job.games
            games -= job.games
            if must_stop(&watch, 48 * job.games):
                break
    raise_signal()
    table = common(&position)
    gains = [job.gains[side_of(seat, table.teams)] for seat in range(table.players)]
    return job.moves, gains, side_count(table.players, table.teams) - 1


def perft(State game not None, unsigned short depth, bint with_checksum, Cancel cancel not None):
    """The number of leaves and, if asked for, their checksum."""
    cdef AnyGame* line = NULL
    cdef Perft job = Perft(depth, with_checksum or not depth, NULL, 0, 0)
    cdef Watch watch = watch_for(&cancel.raised, INFINITY)
    try:
        job.untried = <Untried*>allocate((depth + 1) * sizeof(Untried))
        line = <AnyGame*>allocate((depth + 1) * sizeof(AnyGame))
        game.snapshot(line)
        with nogil:
            if line.kind == PISTI:
                run_perft(<Pisti*>line, &job, &watch)
            elif line.kind == DURAK:
                run_perft(<Durak*>line, &job, &watch)
            else:
                run_perft(<DostKazigi*>line, &job, &watch)
        raise_signal()
    finally:
        PyMem_Free(line)
        PyMem_Free(job.untried)
    return job.leaves, job.checksum
