# What can close a table, other than play. Either of the last two may follow the first.

from libc.stdint cimport uint8_t

from kozyr.base.io.keys cimport Key


cdef enum:
    CONCEDED
    RESIGNED
    FINISHED
    ENDINGS


cdef struct Endings:
    uint8_t by[ENDINGS]  # For each that has come, 1 more than its seat.


cdef inline bint is_closed(Endings endings) noexcept nogil:
    return endings.by[CONCEDED] | endings.by[RESIGNED] | endings.by[FINISHED]


cdef inline Key ending_key(int way) noexcept nogil:
    return Key.conceded if way == CONCEDED else Key.resigned if way == RESIGNED else Key.finished
