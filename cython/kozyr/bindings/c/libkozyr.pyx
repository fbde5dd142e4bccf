# The rules' C API with no Python around it. tools/libkozyr.py makes it a library.

from kozyr.base.kernels cimport CALLS_KERNELS, widest_twin
from kozyr.bindings.twins.any_playouts cimport any_run_playouts, any_run_small_playouts
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.search.playout.playouts cimport PlayInLanes, Playouts


cdef void play_games(const AnyGame* start, Playouts* job) noexcept nogil:
    if CALLS_KERNELS:
        any_run_playouts(start, job, <PlayInLanes>widest_twin())
    else:
        any_run_small_playouts(start, job)


include "functions.pxi"
include "text.pxi"
include "playing.pxi"
include "telling.pxi"
