# What stops a search in Python: Ctrl-C, a deadline, or a flag that another thread raises.

from cpython.exc cimport PyErr_Occurred

from kozyr.base.noinline cimport Function, noinline
from kozyr.search.stop cimport Spent, Stop, stop_when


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
    volatile int* cancelled
    double start
    double seconds
    double next_signal_check


cdef inline double time_spent(Clock* clock) noexcept nogil:
    cdef double time = now()
    if time >= clock.next_signal_check and not clock.cancelled[0]:
        # Taking the GIL can mean a wait for other threads, so it is done seldom.
        clock.next_signal_check = time + 0.05
        if signalled():
            clock.cancelled[0] = True
    if clock.cancelled[0] or clock.seconds <= 0:
        return 1
    return (time - clock.start) / clock.seconds


cdef inline Stop start_clock(Clock* clock, volatile int* cancelled, double seconds) noexcept nogil:
    cdef double start = now()
    clock[0] = Clock(cancelled, start, seconds, start + 0.05)
    return stop_when(<Spent>noinline(<Function>time_spent), clock)


cdef inline int raise_signal() except -1:
    """Raise what a signal handler left pending while the GIL was released."""
    return -1 if PyErr_Occurred() else 0
