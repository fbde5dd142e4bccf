from cpython.mem cimport PyMem_Malloc
from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t

from kozyr.base.cards cimport Cards
from kozyr.base.header cimport kozyr_position
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.tracking.sampler cimport Sampler


# When a list comprehension cannot grow, Cython 3.3 releases the new item twice. So a failed
# append keeps a reference, which at worst leaks that item.
cdef extern from *:
    """
    static inline int kozyr_append(PyObject* list, PyObject* item) {
        int failed = PyList_Append(list, item);
        if (failed) Py_INCREF(item);
        return failed;
    }
    #define PyList_Append kozyr_append
    """


cdef inline void* allocate(size_t size) except NULL:
    cdef void* block = PyMem_Malloc(size)
    if block == NULL:
        raise MemoryError(f"could not allocate {size} bytes")
    return block


cdef class Cancel:
    cdef int raised


cdef class RulesCore:
    cdef AnyGame blank
    cdef int feature_count
    cdef tuple moves
    cdef object move_type
    cdef type game_type
    cdef type view_type
    cdef int copy_blank(self, AnyGame* position) except -1


# What can close a table, other than play. Either of the last two may follow the first.
cdef enum:
    CONCEDED
    RESIGNED
    FINISHED
    ENDINGS


cdef class State:
    cdef AnyGame position
    cdef Cards unseen_cards
    cdef RulesCore setup
    cdef bint closed  # By an ending, and for good.
    cdef uint8_t endings[ENDINGS]  # For each that has come, 1 more than its seat.
    cdef Cards snapshot(self, AnyGame* position) except? 0


cdef struct Step:
    AnyGame before
    uint16_t action
    uint8_t seat
    uint32_t events_so_far  # With this move's own. Set only in the first `counted_steps`.


# A seat's information hashes: at the start of the history, and after each move so far as asked.
cdef struct Recall:
    uint64_t* hashes
    Py_ssize_t count
    Py_ssize_t capacity


cdef class GameCore(State):
    cdef Step* steps
    cdef Py_ssize_t step_count
    cdef Py_ssize_t capacity
    cdef Py_ssize_t counted_steps
    cdef uint64_t pops
    cdef bint dealt
    cdef object names
    cdef object tags
    cdef bint appointed  # The deal's leader was.
    cdef Recall* recalls  # By seat, once one is asked for.
    cdef dict recollections  # What Python has made of them.


cdef class ViewCore(State):
    cdef int viewer


cdef class BeliefCore:
    cdef ViewCore view
    cdef Sampler sampler
    cdef void* believer
    cdef double* tables
    cdef kozyr_position view_in_c
    cdef object function
