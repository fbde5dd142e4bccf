# Random games in vector lanes of the width that the compiler's flags give.
#
# This states the rules a second time, for speed. The tests hold it to the scalar code's exact
# results.

from cpython.pycapsule cimport PyCapsule_New

from kozyr.bindings.twins.any_lanes cimport any_play_in_lanes
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.search.playout.playouts cimport Playouts
from kozyr.simd.feed cimport Feed


cdef void play_games(const AnyGame* start, Feed* feed, Playouts* job) noexcept nogil:
    any_play_in_lanes(start, feed, job)


PLAY_IN_LANES = PyCapsule_New(<void*>play_games, "kozyr.play_in_lanes", NULL)
