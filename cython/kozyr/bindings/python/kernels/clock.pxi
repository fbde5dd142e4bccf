# What stops a search in Python: Ctrl-C, a deadline, or a flag that another thread raises.

from cpython.exc cimport PyErr_Occurred
from libc.math cimport INFINITY

from kozyr.base.atomics cimport is_raised, raise_flag
from kozyr.search.stop cimport Stop, stop_when


cdef extern from * nogil:
    """
    static double kozyr_now(void) {
    #if PY_VERSION_HEX >= 0x030D0000
        PyTime_t now = 0;
        (void)PyTime_MonotonicRaw(&now);
        return now * 1e-9;
    #else
        return _PyTime_GetMonotonicClock() * 1e-9;
    #endif
    }

    /* A handler's exception stays set on this thread, for the caller to raise. */
    static int kozyr_signalled(void) {
        PyGILState_STATE gil = PyGILState_Ensure();
        int failed = PyErr_CheckSignals();
        PyGILState_Release(gil);
        return failed;
    }
    """
    double now "kozyr_now" () noexcept
    bint signalled "kozyr_signalled" () noexcept


cdef struct Clock:
    int* cancelled
    double start
    double seconds
    double next_signal_check


cdef double time_spent(void* state) noexcept nogil:
    cdef Clock* clock = <Clock*>state
    cdef double time = now()
    cdef double spent = 1 if clock.seconds <= 0 else (time - clock.start) / clock.seconds
    if spent < 1 and time >= clock.next_signal_check and not is_raised(clock.cancelled):
        if signalled():
            raise_flag(clock.cancelled)
        # Taking the GIL can mean a wait for other threads, so it is done seldom.
        clock.next_signal_check = now() + 0.05
    return 1 if is_raised(clock.cancelled) else spent


cdef object threading = None


cdef Stop start_clock(Clock* clock, int* cancelled, double seconds) except *:
    """Only the main thread runs signal handlers. Any other could still be here when Python
    has ended, and must not ask for the GIL."""
    global threading
    cdef double start = now()
    if threading is None:
        threading = __import__("threading")
    is_main = threading.get_ident() == threading.main_thread().ident
    clock[0] = Clock(cancelled, start, seconds, start + 0.05 if is_main else INFINITY)
    return stop_when(time_spent, clock)


cdef inline int raise_signal() except -1:
    """Raise what a signal handler left pending while the GIL was released."""
    return -1 if PyErr_Occurred() else 0
