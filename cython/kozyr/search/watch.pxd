# Ending a long loop that runs without the GIL: on Ctrl-C, on a deadline, or on a flag that
# another thread raises.

from cpython.exc cimport PyErr_Occurred
from libc.stdint cimport int64_t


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


cdef enum:
    WORK_BETWEEN_LOOKS = 4096  # In moves played: some tens of microseconds.


cdef struct Watch:
    volatile int* cancelled
    double deadline
    double next_signal_check
    int64_t work_left


cdef inline Watch watch_for(volatile int* cancelled, double seconds) noexcept nogil:
    cdef double start = now()
    return Watch(cancelled, start + seconds, start + 0.05, WORK_BETWEEN_LOOKS)


cdef inline bint must_stop(Watch* watch, int64_t work) noexcept nogil:
    """Count `work` more moves. Once this is true, return without asking again."""
    watch.work_left -= work
    if watch.work_left > 0:
        return False
    cdef double time = now()
    watch.work_left = WORK_BETWEEN_LOOKS
    if time >= watch.next_signal_check:
        # Taking the GIL can mean a wait for other threads, so it is done seldom.
        watch.next_signal_check = time + 0.05
        if signalled():
            watch.cancelled[0] = True
    return watch.cancelled[0] or time >= watch.deadline


cdef inline int raise_signal() except -1:
    """Raise what a signal handler left pending while the GIL was released."""
    return -1 if PyErr_Occurred() else 0
