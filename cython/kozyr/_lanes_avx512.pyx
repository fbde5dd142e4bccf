"""The lanes in AVX-512, and the networks' forward pass. setup.py supplies the flags."""

include "bindings/python/lanes.pxi"
include "bindings/python/forward_pass.pxi"
