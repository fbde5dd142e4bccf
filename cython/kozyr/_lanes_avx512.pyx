"""The lanes in AVX-512, and the networks' layers. setup.py supplies the flags."""

include "bindings/lanes.pxi"
include "bindings/layers.pxi"
