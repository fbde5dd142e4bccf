# Random games under the usual rules, in vector lanes of the width that the compiler's flags give.
#
# This states those rules a second time, for speed. The tests hold it to the scalar code's exact
# results.

from cpython.pycapsule cimport PyCapsule_New

from kozyr.bindings.twins.any_lanes cimport any_play_in_lanes
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.search.playout.playouts cimport PlayGames, Playouts


cdef void play_games(const AnyGame* start, Playouts* job, PlayGames scalar) noexcept nogil:
    any_play_in_lanes(start, job, scalar)


PLAY_IN_LANES = PyCapsule_New(<void*>play_games, "kozyr.play_in_lanes", NULL)
