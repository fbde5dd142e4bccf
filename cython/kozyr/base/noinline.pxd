# Keeping a function out of line. The kernels force inlining, and one move can be some kilobytes
# of code. A call through a pointer that the compiler cannot see through leaves one copy:
#
#     cdef void (*call)(Position*, int, int) noexcept nogil
#     call = play[Position]
#     noinline(&call)
#     call(game, seat, move)

cdef extern from "<string.h>" nogil:
    """
    typedef void (*kozyr_function)(void);
    static CYTHON_INLINE void kozyr_noinline(void* pointer) {
        kozyr_function function;
        volatile kozyr_function hidden;
        memcpy(&function, pointer, sizeof function);
        hidden = function;
        function = hidden;
        memcpy(pointer, &function, sizeof function);
    }
    """
    ctypedef void (*Function "kozyr_function")() noexcept
    void noinline "kozyr_noinline" (void* pointer_to_function_pointer) noexcept
