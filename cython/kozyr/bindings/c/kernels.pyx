# The long-running loops, which the C package compiles once for each CPU level.
# tools/libkozyr.py adds their table.

cimport kozyr.bindings.twins.any_features
cimport kozyr.bindings.twins.any_playouts
cimport kozyr.bindings.twins.any_search
