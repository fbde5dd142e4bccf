# The lanes and the networks' forward pass, which the C package compiles for each width of vector.
# tools/libkozyr.py adds their table.

cimport kozyr.bindings.twins.any_lanes
cimport kozyr.search.expert.network
