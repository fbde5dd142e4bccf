# The kernels for x86-64 with POPCNT, BMI1 and BMI2. setup.py supplies the flags.

include "bindings/python/kernel_table.pxi"
