# What a kozyr_position holds: a position, and whether it is the truth or a seat's view.

from libc.stdint cimport uint32_t, uint8_t

from kozyr.base.cards cimport Cards
from kozyr.dispatch.any_game cimport AnyGame


cdef enum:
    # Modules that cimport the core have its structs compiled in. Raise this whenever a field is
    # added, moved or given another meaning, and they will refuse to load until rebuilt.
    LAYOUT_VERSION = 3
    # Unlikely numbers, so that memory that was never set is seldom taken for a position.
    HOLDS_GAME = 0x6B7A7247
    HOLDS_VIEW = 0x6B7A7256
    DEALT_BY_THE_RULES = 1
    APPOINTED = 2  # Its leader was.


cdef struct Tagged:
    Cards unseen
    uint32_t holds
    uint8_t viewer
    uint8_t dealt  # How kozyr.h dealt it, or else 0.
    AnyGame game
