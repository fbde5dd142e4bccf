"""The lanes in AVX2, and the networks' forward pass. setup.py supplies the flags."""

include "bindings/python/lanes.pxi"
include "bindings/python/forward_pass.pxi"
