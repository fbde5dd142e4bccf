# The check in a cursor, which tells whether a moment of a deal is still the one that it marked.
# Cursors are stored, so this never changes.

from libc.stdint cimport uint32_t, uint64_t

from kozyr.base.endings cimport ENDINGS, FINISHED, Endings, ending_key
from kozyr.base.io.keys cimport key_name
from kozyr.base.io.writing cimport Text, add_char, add_long_number, add_seat, add_string, open_text


cdef enum:
    CHECK_BITS = 20


cdef inline uint32_t cursor_check(uint64_t digest, Endings endings, int passed) noexcept nogil:
    """From a spectator's information hash, and so many of the endings: the CRC-32 of a text such
    as `123 [('conceded', 1), ('finished', True)]`."""
    cdef uint32_t crc = 0xFFFFFFFFu
    cdef int index, way, listed = 0
    cdef Text text
    open_text(&text, 0)
    add_long_number(&text, digest)
    add_string(&text, " [")
    for way in range(ENDINGS):
        if endings.by[way] and listed < passed:
            add_string(&text, ", ('" if listed else "('")
            add_string(&text, key_name(ending_key(way)))
            add_string(&text, "', True" if way == FINISHED else "', ")
            if way != FINISHED:
                add_seat(&text, endings.by[way] - 1)
            add_char(&text, c")")
            listed += 1
    add_char(&text, c"]")
    for index in range(text.size):
        crc ^= text.chars[index]
        for _ in range(8):
            crc = crc >> 1 ^ 0xEDB88320u * (crc & 1)
    return ~crc & ((1u << CHECK_BITS) - 1)
