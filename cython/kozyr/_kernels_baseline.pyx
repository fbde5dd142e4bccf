# The kernels for any CPU.

include "bindings/python/kernel_table.pxi"
