# The table of the kernels in use. Only `_native` has it, and calls the kernels through it. Any
# other module compiles those that it calls.

from kozyr.base.noinline cimport Function


cdef extern from * nogil:
    """
    #ifdef KOZYR_CALLS_KERNELS
    static kozyr_function* kozyr_kernel_table;
    #else
    #define KOZYR_CALLS_KERNELS 0
    #define kozyr_kernel_table ((kozyr_function*)0)
    #endif
    """
    const bint CALLS_KERNELS "KOZYR_CALLS_KERNELS"
    Function* kernel_table "kozyr_kernel_table"
