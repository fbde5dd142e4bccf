# Checking a kozyr_tracker, and filling one.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from kozyr.base.header cimport KOZYR_BAD_ARGUMENT, KOZYR_NO_POSITION, KOZYR_OK, kozyr_tracker
from kozyr.bindings.c.positions cimport compile_only_if
from kozyr.dispatch.any_game cimport AnyGame, any_common
from kozyr.dispatch.game cimport Common
from kozyr.tracking.tracker cimport Tracker


cdef enum:
    HOLDS_TRACKER = 0x6B7A7254


cdef struct TaggedTracker:
    Tracker state
    uint32_t holds


cdef inline const Tracker* tracked(const kozyr_tracker* tracker) noexcept nogil:
    return &(<const TaggedTracker*>tracker).state


cdef inline int tracker_error(const kozyr_tracker* tracker) noexcept nogil:
    if tracker == NULL:
        return KOZYR_BAD_ARGUMENT
    return KOZYR_OK if (<const TaggedTracker*>tracker).holds == HOLDS_TRACKER else KOZYR_NO_POSITION


cdef inline void hold_tracker(kozyr_tracker* tracker, const Tracker* state) noexcept nogil:
    compile_only_if(sizeof(TaggedTracker) <= sizeof(kozyr_tracker))
    memset(tracker, 0, sizeof(kozyr_tracker))
    (<TaggedTracker*>tracker).state = state[0]
    (<TaggedTracker*>tracker).holds = HOLDS_TRACKER


cdef inline bint leads_on_to(const Tracker* before, const Tracker* after) noexcept nogil:
    """Whether they are of one seat at one table, a move apart."""
    cdef Common one = any_common(<AnyGame*>&before.view), other = any_common(<AnyGame*>&after.view)
    if before.view.kind != after.view.kind or before.seat != after.seat:
        return False
    return one.players == other.players and one.ply[0] + 1 == other.ply[0]
