# The C API with no Python around it. tools/libkozyr.py makes it a static library.

from kozyr.search.playouts cimport play_games

include "functions.pxi"
