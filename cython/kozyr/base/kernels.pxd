# The table of the kernels in use. `_native` has it, and calls the kernels through it, as do the C
# libraries when CMake builds them for speed. Any other module compiles those that it calls.

from kozyr.base.noinline cimport Function


cdef extern from * nogil:
    """
    #if defined(KOZYR_PART)
    #define KOZYR_CALLS_KERNELS 1
    #define KOZYR_JOINED(part, name) part##_##name
    #define KOZYR_OF(part, name) KOZYR_JOINED(part, name)
    kozyr_function* KOZYR_OF(KOZYR_PART, kernels)(void);
    kozyr_function KOZYR_OF(KOZYR_PART, widest)(void);
    #define kozyr_kernel_table KOZYR_OF(KOZYR_PART, kernels)()
    #define kozyr_widest_twin KOZYR_OF(KOZYR_PART, widest)
    #elif defined(KOZYR_CALLS_KERNELS)
    static kozyr_function* kozyr_kernel_table;
    #else
    #define KOZYR_CALLS_KERNELS 0
    #define kozyr_kernel_table ((kozyr_function*)0)
    #define kozyr_widest_twin() ((kozyr_function)0)
    #endif
    """
    const bint CALLS_KERNELS "KOZYR_CALLS_KERNELS"
    Function* kernel_table "kozyr_kernel_table"
    # In a C library: its lanes or its networks' forward pass, in the CPU's widest vectors, or NULL.
    Function widest_twin "kozyr_widest_twin" () noexcept
