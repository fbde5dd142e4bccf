"""The lanes in AVX-512, and the networks' layers. setup.py supplies the flags."""

include "bindings/python/lanes.pxi"
include "bindings/python/layers.pxi"
