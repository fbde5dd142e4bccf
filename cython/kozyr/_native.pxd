from cpython.mem cimport PyMem_Malloc
from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t

from kozyr.base.cards cimport Cards
from kozyr.base.endings cimport Endings
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.observation.history cimport Step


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


cdef class MoveTable:
    cdef AnyGame game  # Only its kind is set.
    cdef readonly tuple moves
    cdef tuple known_texts
    cdef dict known_by_text
    cdef tuple texts(self)
    cdef dict by_text(self)


cdef class RulesCore:
    cdef AnyGame blank
    cdef int feature_count
    cdef readonly str _line
    cdef MoveTable table
    cdef tuple moves
    cdef object move_type
    cdef type game_type
    cdef type view_type
    cdef int copy_blank(self, AnyGame* position) except -1


cdef class State:
    cdef AnyGame position
    cdef Cards unseen_cards
    cdef RulesCore setup
    cdef bint closed  # By an ending, and for good.
    cdef Endings endings
    cdef Cards snapshot(self, AnyGame* position) except? 0


# What has been worked out of a seat's side of a game's history, so far as it was asked for.
cdef struct SeatCache:
    uint64_t* hashes  # At the start, and after each move.
    Py_ssize_t count
    Py_ssize_t capacity
    PyObject* state  # The latest `InformationState`, or NULL.


cdef class GameCore(State):
    cdef Step* steps
    cdef Py_ssize_t step_count
    cdef Py_ssize_t capacity
    cdef Py_ssize_t counted_steps  # Only so many have their `events_so_far`.
    cdef bint dealt
    cdef object names
    cdef object tags
    cdef bint appointed  # The deal's leader was.
    cdef int sampled_for  # 1 more than the seat whose tracker drew it, or 0.
    cdef uint64_t sampled_hash  # That tracker's information hash.
    cdef SeatCache* caches  # By seat, once one is asked for.


cdef class ViewCore(State):
    cdef int viewer
