# The kernels for any CPU.

include "bindings/kernels/all.pxi"
