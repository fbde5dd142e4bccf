# The kernels for any CPU.

include "kernels.pxi"
