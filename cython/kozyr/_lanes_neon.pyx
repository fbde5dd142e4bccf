"""The lanes in NEON."""

include "bindings/python/lanes.pxi"
