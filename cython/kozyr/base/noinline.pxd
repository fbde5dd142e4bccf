# Keeping a function out of line. The kernels force inlining, and one move can be some kilobytes
# of code. A call through a pointer that the compiler cannot see through leaves one copy.

cdef extern from * nogil:
    """
    typedef void (*kozyr_function)(void);
    static CYTHON_INLINE kozyr_function kozyr_noinline(volatile kozyr_function function) {
        return function;
    }
    """
    ctypedef void (*Function "kozyr_function")() noexcept
    Function noinline "kozyr_noinline" (Function function) noexcept
