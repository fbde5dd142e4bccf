# The kernels for any CPU.

include "kernels/all.pxi"
