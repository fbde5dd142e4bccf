"""The lanes in AVX-512. setup.py supplies the flags."""

include "bindings/lanes.pxi"
