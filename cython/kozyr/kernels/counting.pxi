# Playouts and perft, as Python calls.

from cpython.mem cimport PyMem_Free
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t
from libc.string cimport memset

from kozyr._native cimport Cancel, RulesCore, State, allocate
from kozyr.core.any_game cimport DURAK, PISTI, AnyGame, common
from kozyr.core.dost_kazigi cimport DostKazigi
from kozyr.core.durak cimport Durak
from kozyr.core.pisti cimport Pisti
from kozyr.core.seats cimport side_count, side_of
from kozyr.search.perft cimport Perft, Untried, run_perft
from kozyr.search.playouts cimport Playouts, run_playouts
from kozyr.search.watch cimport Watch, raise_signal, watch_for


def playouts(start, uint64_t seed, uint64_t first, uint64_t games, Cancel cancel not None):
    """The moves played, each seat's total return as a whole number, and its divisor."""
    cdef AnyGame position
    cdef Playouts job
    cdef Watch watch = watch_for(&cancel.raised, INFINITY)
    memset(&job, 0, sizeof(job))
    job.seed, job.first, job.games = seed, first, games
    job.blank = isinstance(start, RulesCore)
    if job.blank:
        (<RulesCore>start).copy_blank(&position)
    elif isinstance(start, State):
        job.unseen = (<State>start).snapshot(&position)
    else:
        raise TypeError("playouts start from rules, a game or a view")
    with nogil:
        if position.kind == PISTI:
            run_playouts(&position.of.pisti, &job, &watch)
        elif position.kind == DURAK:
            run_playouts(&position.of.durak, &job, &watch)
        else:
            run_playouts(&position.of.dost, &job, &watch)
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
