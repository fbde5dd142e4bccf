# Checking rule options, and laying them into the blank position that every deal starts from.
# Python's rules classes come through here too.

from libc.stdint cimport int32_t
from libc.string cimport memset

from kozyr.base.header cimport KOZYR_BAD_ARGUMENT, KOZYR_BAD_OPTION, RESERVED_WORDS, kozyr_rules
from kozyr.dispatch.any_game cimport AnyGame, any_common, is_game_kind
from kozyr.dispatch.c_api cimport any_conflict, any_lay_options


cdef inline bint has_later_options(const kozyr_rules* options) noexcept nogil:
    cdef const int32_t* reserved = <const int32_t*>(options + 1) - <int>RESERVED_WORDS
    cdef int index
    for index in range(<int>RESERVED_WORDS):
        if reserved[index]:
            return True
    return False


cdef inline int blank_from(AnyGame* blank, const kozyr_rules* options) noexcept nogil:
    """A kozyr_error. The last seat deals."""
    if options == NULL or not is_game_kind(options.game):
        return KOZYR_BAD_ARGUMENT
    memset(blank, 0, sizeof(AnyGame))
    blank.kind = options.game
    if has_later_options(options) or not any_lay_options(blank, options):
        return KOZYR_BAD_OPTION
    any_common(blank).dealer[0] = options.players - 1
    return -<int>any_conflict(blank)
