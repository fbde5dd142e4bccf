# The rules' C API with no Python around it. tools/libkozyr.py makes it a static library.

from kozyr.bindings.twins.any_playouts cimport any_run_small_playouts as play_games

include "functions.pxi"
