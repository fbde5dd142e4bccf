"""The lanes in AVX2. setup.py supplies the flags."""

include "bindings/lanes.pxi"
