# Checking a kozyr_position, and filling one.

from libc.string cimport memset

from kozyr.base.cards cimport Cards
from kozyr.base.header cimport (
    KOZYR_BAD_ARGUMENT, KOZYR_BAD_SEAT, KOZYR_NONE, KOZYR_NOT_A_GAME, KOZYR_NOT_A_VIEW,
    KOZYR_NO_POSITION, KOZYR_OK, KOZYR_SHORT_BUFFER, kozyr_position,
)
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_copy
from kozyr.dispatch.tagged cimport HOLDS_GAME, HOLDS_VIEW, Tagged


cdef extern from * nogil:
    """
    #define kozyr_compile_only_if(condition) ((void)sizeof(char[(condition) ? 1 : -1]))
    """
    void compile_only_if "kozyr_compile_only_if" (bint condition) noexcept


cdef inline Tagged* tagged(const kozyr_position* position) noexcept nogil:
    return <Tagged*>position


cdef inline int position_error(const kozyr_position* position) noexcept nogil:
    if position == NULL:
        return KOZYR_BAD_ARGUMENT
    if tagged(position).holds != HOLDS_GAME and tagged(position).holds != HOLDS_VIEW:
        return KOZYR_NO_POSITION
    return KOZYR_OK


cdef inline int reading_error(const kozyr_position* position, const void* out) noexcept nogil:
    return KOZYR_BAD_ARGUMENT if out == NULL else position_error(position)


cdef inline int game_error(const kozyr_position* game, const void* out) noexcept nogil:
    cdef int error = reading_error(game, out)
    return KOZYR_NOT_A_GAME if not error and tagged(game).holds != HOLDS_GAME else error


cdef inline int seat_or(AnyGame* game, int seat, int default) noexcept nogil:
    if seat == KOZYR_NONE:
        return default
    return seat if 0 <= seat < any_common(game).players else KOZYR_BAD_SEAT


cdef inline void hold(
    kozyr_position* position, const AnyGame* game, int holds, int viewer, Cards unseen
) noexcept nogil:
    cdef Tagged* held = tagged(position)
    compile_only_if(sizeof(Tagged) <= sizeof(kozyr_position))
    memset(position, 0, sizeof(kozyr_position))
    held.holds, held.viewer, held.unseen = holds, viewer, unseen
    any_copy(&held.game, game)


cdef inline int view_error(const kozyr_position* view) noexcept nogil:
    cdef int error = position_error(view)
    return KOZYR_NOT_A_VIEW if not error and tagged(view).holds != HOLDS_VIEW else error


cdef inline int room_error(const void* buffer, size_t* size, size_t needed) noexcept nogil:
    if size == NULL or (buffer == NULL and size[0]):
        return KOZYR_BAD_ARGUMENT
    cdef bint fits = size[0] >= needed
    size[0] = needed
    return KOZYR_OK if fits else KOZYR_SHORT_BUFFER
