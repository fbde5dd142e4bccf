"""Random games under the usual rules, in vector lanes. setup.py supplies the flags.

This states those rules a second time, for more than twice the speed. tests/test_lanes.py holds it
to the scalar code's exact results.
"""

from cpython.pycapsule cimport PyCapsule_New

from kozyr.core.any_game cimport DOST_KAZIGI, DURAK, PISTI, AnyGame, common
from kozyr.core.seats cimport NOBODY
from kozyr.lanes.durak cimport play_durak, suits_lanes
from kozyr.lanes.packets cimport play_fishing
from kozyr.lanes.vectors cimport GROUPS, WIDTH
from kozyr.search.playouts cimport PlayGames, Playouts
from kozyr.search.specialise cimport is_usual


cdef void play_in_lanes(const AnyGame* start, Playouts* job, PlayGames scalar) noexcept nogil:
    if job.games < GROUPS * WIDTH or common(<AnyGame*>start).turn == NOBODY:
        scalar(start, job)
    elif start.kind == PISTI and is_usual(&start.of.pisti):
        play_fishing(&start.of.pisti, start, job, scalar)
    elif start.kind == DURAK and is_usual(&start.of.durak) and suits_lanes(&start.of.durak):
        play_durak(start, job, scalar)
    elif start.kind == DOST_KAZIGI and is_usual(&start.of.dost):
        play_fishing(&start.of.dost, start, job, scalar)
    else:
        scalar(start, job)


PLAY_IN_LANES = PyCapsule_New(<void*>play_in_lanes, "kozyr.play_in_lanes", NULL)
