# All that the package in js/ calls. js/tools/build.py links it twice: for the rules, and for the
# search. The `wasm_` functions are private to that package, which checks their arguments.

from kozyr.bindings.twins.any_playouts cimport any_run_small_playouts as play_games

include "../c/functions.pxi"
include "../c/libkozyr_search.pyx"
include "telling.pxi"
include "playing.pxi"
include "tracking.pxi"
include "searching.pxi"
