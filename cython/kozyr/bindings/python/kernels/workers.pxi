# The one thread pool. Plain C work never takes the GIL, so busy Python threads cannot hold up its
# start or its end.

from cpython.mem cimport PyMem_Free
from libc.math cimport INFINITY

from kozyr._native cimport Cancel, allocate


cdef extern from "pythread.h" nogil:
    ctypedef void* PyThread_type_lock
    PyThread_type_lock PyThread_allocate_lock()
    void PyThread_free_lock(PyThread_type_lock lock)
    int PyThread_acquire_lock(PyThread_type_lock lock, int wait)
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int signals)
    void PyThread_release_lock(PyThread_type_lock lock)


# `threading.stack_size` allows 32 KB, and a search needs up to 100. Windows always reserves more.
cdef extern from * nogil:
    """
    #if defined(__linux__) || defined(__APPLE__)
    #include <pthread.h>

    static int kozyr_start_thread(void *(*run)(void *), void *argument) {
        pthread_attr_t attributes;
        pthread_t thread;
        int failed;
        if (pthread_attr_init(&attributes)) return 0;
        pthread_attr_setstacksize(&attributes, 1 << 22);
        pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
        failed = pthread_create(&thread, &attributes, run, argument);
        pthread_attr_destroy(&attributes);
        return !failed;
    }

    static int kozyr_stack_is_small(void) {
        static __thread size_t size;
    #ifdef __APPLE__
        size = pthread_get_stacksize_np(pthread_self());
    #else
        pthread_attr_t attributes;
        if (!size && !pthread_getattr_np(pthread_self(), &attributes)) {
            pthread_attr_getstacksize(&attributes, &size);
            pthread_attr_destroy(&attributes);
        }
    #endif
        return size && size < 120000;
    }
    #else
    #define kozyr_start_thread(run, argument) \\
        (PyThread_start_new_thread((void (*)(void *))run, argument) != PYTHREAD_INVALID_THREAD_ID)
    #define kozyr_stack_is_small() 0
    #endif
    """
    bint start_thread "kozyr_start_thread" (void* (*run)(void*) noexcept nogil, void* argument)
    bint stack_is_small "kozyr_stack_is_small" ()


# Do the share of a task that has that number.
ctypedef void (*Share)(void* task, int number, Clock* clock) noexcept nogil


cdef struct Worker:
    Share share
    void* task
    int number
    Clock clock
    PyThread_type_lock busy  # NULL if it has no thread.


cdef void* serve(void* state) noexcept nogil:
    cdef Worker* worker = <Worker*>state
    worker.share(worker.task, worker.number, &worker.clock)
    PyThread_release_lock(worker.busy)
    return NULL


cdef void start_worker(Worker* worker) noexcept:
    worker.clock.next_signal_check = INFINITY
    worker.busy = PyThread_allocate_lock()
    if worker.busy != NULL:
        PyThread_acquire_lock(worker.busy, True)
        if not start_thread(serve, worker):
            dismiss(worker)


cdef void dismiss(Worker* worker) noexcept nogil:
    PyThread_release_lock(worker.busy)
    PyThread_free_lock(worker.busy)
    worker.busy = NULL


cdef int do_shares(Share share, void* task, int shares, Clock* clock) except -1:
    """This thread does the first share, and any for which the system would start no thread. If its
    stack is too small, it does none."""
    cdef Worker* workers = <Worker*>allocate(shares * sizeof(Worker))
    cdef bint only_waits = stack_is_small(), undone = False
    cdef int number
    for number in range(shares):
        workers[number] = Worker(share, task, number, clock[0], NULL)
        if number or only_waits:
            start_worker(&workers[number])
    with nogil:
        for number in range(shares):
            if workers[number].busy == NULL and only_waits:
                undone = True
            elif workers[number].busy == NULL:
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
    raise_signal()
    if undone:
        raise MemoryError("this thread's stack is too small for a search, and no other would start")
    return 0


cdef void do_tasks(void* job, int number, Clock* clock) noexcept with gil:
    work, take, results, errors, cancel = <tuple>job
    try:
        for index, task in iter(take, None):
            if is_raised(clock.cancelled):
                break
            results[index] = work(task, cancel)
    except BaseException as error:
        errors.append(error)
        raise_flag(clock.cancelled)


def _urgency(error):
    return isinstance(error, Exception), error.__cause__ is None


def share(work, tasks, int threads):
    """Call `work(task, cancel)` for every task, on so many threads, and list the results in order.

    An exception in any thread, Ctrl-C included, sets `cancel`, and is raised here once all stop.
    """
    cdef Cancel cancel = Cancel()
    cdef list listed = list(tasks), errors = []
    cdef Clock clock
    if (threads == 1 or len(listed) < 2) and not stack_is_small():
        return [work(task, cancel) for task in listed]
    results = [None] * len(listed)
    # Threads take their tasks with `pop`, which is atomic, until each meets a None.
    threads = max(min(threads, len(listed)), 1)
    waiting = [None] * threads + list(enumerate(listed))[::-1]
    job = work, waiting.pop, results, errors, cancel
    start_clock(&clock, &cancel.raised, INFINITY)
    do_shares(do_tasks, <void*>job, threads, &clock)
    if errors:
        # Ctrl-C comes first, and then a callback's own error: the others may only echo it.
        raise min(errors, key=_urgency)
    return results


def with_stack(function, *arguments, **settings):
    """Call a search, on a thread with a stack that is large enough."""
    if not stack_is_small():
        return function(*arguments, **settings)
    return share(_call_task, [(function, arguments, settings)], 1)[0]


def _call_task(task, cancel):
    return task[0](*task[1], **task[2])
