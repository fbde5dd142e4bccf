"""The lanes in NEON."""

include "bindings/lanes.pxi"
