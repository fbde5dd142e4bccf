# How the WebAssembly build talks with JavaScript. Values go by name, so that no struct is laid out
# on both sides. js/src/engine/core.ts has the other half.

from kozyr.base.bits cimport bit, lowest, without_lowest
from kozyr.base.cards cimport NO_CARD, Cards
from kozyr.base.seats cimport NOBODY, Seats


cdef extern from * nogil:
    """
    #define KOZYR_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name
    void KOZYR_IMPORT(tell_number)(const char* name, double number);
    void KOZYR_IMPORT(tell_flag)(const char* name, int flag);
    void KOZYR_IMPORT(tell_some_card)(const char* name, int card);
    void KOZYR_IMPORT(tell_suit)(const char* name, int suit);
    void KOZYR_IMPORT(tell_none)(const char* name);
    void KOZYR_IMPORT(begin_list)(const char* name);
    void KOZYR_IMPORT(begin_dict)(const char* name);
    void KOZYR_IMPORT(end_group)(void);
    int KOZYR_IMPORT(given)(const char* name, int group, int index);
    double KOZYR_IMPORT(time_spent)(void);
    """
    # The answer is a dict. Within a list, the name is NULL.
    void tell_number(const char* name, double number) noexcept
    void tell_flag(const char* name, bint flag) noexcept
    void tell_some_card(const char* name, int card) noexcept
    void tell_suit(const char* name, int suit) noexcept
    void tell_none(const char* name) noexcept
    void begin_list(const char* name) noexcept
    void begin_dict(const char* name) noexcept
    void end_group() noexcept
    # Each argument is groups of numbers. Where it has none, this is -1.
    int given(const char* name, int group, int index) noexcept
    double time_spent() noexcept


cdef inline void tell_card(const char* name, int card) noexcept nogil:
    if card == NO_CARD:
        tell_none(name)
    else:
        tell_some_card(name, card)


cdef inline void tell_seat(const char* name, int seat) noexcept nogil:
    if seat == NOBODY:
        tell_none(name)
    else:
        tell_number(name, seat)


cdef inline void tell_cards(const char* name, Cards cards) noexcept nogil:
    begin_list(name)
    while cards:
        tell_some_card(NULL, lowest(cards))
        cards = without_lowest(cards)
    end_group()


cdef inline void tell_seats(const char* name, Seats seats) noexcept nogil:
    begin_list(name)
    while seats:
        tell_number(NULL, lowest(seats))
        seats = without_lowest(seats)
    end_group()


cdef inline int given_or(const char* name, int group, int absent) noexcept nogil:
    """The last number of a group, which of a pile is its top card."""
    cdef int index = 0
    while given(name, group, index) >= 0:
        index += 1
    return given(name, group, index - 1) if index else absent


cdef inline Cards given_set(const char* name, int group) noexcept nogil:
    """Of cards, or of seats."""
    cdef Cards found = 0
    cdef int index = 0
    while given(name, group, index) >= 0:
        found |= bit(given(name, group, index))
        index += 1
    return found
