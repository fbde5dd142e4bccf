# Running plain C on several threads. They never take the GIL, so busy Python threads cannot hold
# up their start or their end.

from cpython.mem cimport PyMem_Free
from libc.math cimport INFINITY

from kozyr._native cimport allocate


cdef extern from "pythread.h" nogil:
    ctypedef void* PyThread_type_lock
    PyThread_type_lock PyThread_allocate_lock()
    void PyThread_free_lock(PyThread_type_lock lock)
    int PyThread_acquire_lock(PyThread_type_lock lock, int wait)
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int signals)
    void PyThread_release_lock(PyThread_type_lock lock)
    unsigned long PyThread_start_new_thread(void (*run)(void*) noexcept nogil, void* argument)
    const unsigned long PYTHREAD_INVALID_THREAD_ID


# Do the share of a task that has that number.
ctypedef void (*Share)(void* task, int number, Clock* clock) noexcept nogil


cdef struct Worker:
    Share share
    void* task
    int number
    Clock clock
    PyThread_type_lock busy  # NULL if it has no thread.


cdef void serve(void* state) noexcept nogil:
    cdef Worker* worker = <Worker*>state
    worker.share(worker.task, worker.number, &worker.clock)
    PyThread_release_lock(worker.busy)


cdef void start_worker(Worker* worker) noexcept:
    worker.clock.next_signal_check = INFINITY
    worker.busy = PyThread_allocate_lock()
    if worker.busy != NULL:
        PyThread_acquire_lock(worker.busy, True)
        if PyThread_start_new_thread(serve, worker) == PYTHREAD_INVALID_THREAD_ID:
            dismiss(worker)


cdef void dismiss(Worker* worker) noexcept nogil:
    PyThread_release_lock(worker.busy)
    PyThread_free_lock(worker.busy)
    worker.busy = NULL


cdef int do_shares(Share share, void* task, int shares, Clock* clock) except -1:
    """This thread does the first share, and any for which the system would start no thread."""
    cdef Worker* workers = <Worker*>allocate(shares * sizeof(Worker))
    cdef int number
    for number in range(shares):
        workers[number] = Worker(share, task, number, clock[0], NULL)
        if number:
            start_worker(&workers[number])
    with nogil:
        for number in range(shares):
            if workers[number].busy == NULL:
                share(task, number, clock)
        for number in range(shares):
            if workers[number].busy != NULL:
                while not PyThread_acquire_lock_timed(workers[number].busy, 10_000, False):
                    time_spent(clock)
                # ThreadSanitizer does not see the order that a timed wait makes.
                PyThread_release_lock(workers[number].busy)
                PyThread_acquire_lock(workers[number].busy, True)
                dismiss(&workers[number])
    PyMem_Free(workers)
    return raise_signal()
