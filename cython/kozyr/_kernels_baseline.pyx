# The kernels for any CPU.

include "bindings/kernel_table.pxi"
