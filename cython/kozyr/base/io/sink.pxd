# Facts and events as a flat list of items, from which each host language builds its own dicts.
#
# An item is one word: its value, then 8 bits of key, then 4 of kind. Within a list, the key means
# nothing.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

from kozyr.base.cards cimport NO_CARD, Cards
from kozyr.base.io.keys cimport Key
from kozyr.base.seats cimport NOBODY, Seats, all_seats, only, side_count, team_of


cdef enum Kind:
    NONE_ITEM
    NUMBER_ITEM
    RATIO_ITEM  # A signed numerator of 32 bits, above a denominator of 8.
    FLAG_ITEM
    CARD_ITEM
    SUIT_ITEM
    CARDS_ITEM  # A set.
    SEATS_ITEM
    WORD_ITEM  # A key's name.
    MOVE_ITEM  # An id, which stands for the move's text.
    RULES_ITEM  # The rules line, which only the host has.
    # Each of these holds the items up to its END_ITEM, which may be left off at the very end.
    LIST_ITEM
    PAIR_ITEM
    DICT_ITEM
    PHRASE_ITEM  # A message of the language files. The value is two keys: its table, then its name.
    END_ITEM


cdef enum:
    MAX_ITEMS = 256  # A bout of 26 attacks makes the longest list, of 170.


cdef struct Sink:
    int size
    uint64_t items[MAX_ITEMS]


cdef inline Kind kind_of_item(uint64_t item) noexcept nogil:
    return <Kind>(item & 15)


cdef inline int key_of_item(uint64_t item) noexcept nogil:
    return item >> 4 & 255


cdef inline uint64_t value_of_item(uint64_t item) noexcept nogil:
    return item >> 12


cdef inline int nesting(int kind) noexcept nogil:
    """How an item changes the depth of those after it."""
    return -1 if kind == END_ITEM else <int>(kind >= LIST_ITEM)


cdef inline void put_item(Sink* sink, Kind kind, int key, uint64_t value) noexcept nogil:
    if sink.size < MAX_ITEMS:
        sink.items[sink.size] = value << 12 | <unsigned>(key << 4 | <int>kind)
        sink.size += 1


cdef inline void put_number(Sink* sink, int key, uint64_t number) noexcept nogil:
    put_item(sink, NUMBER_ITEM, key, number)


cdef inline void put_ratio(Sink* sink, int key, int numerator, int denominator) noexcept nogil:
    put_item(sink, RATIO_ITEM, key, <uint64_t><uint32_t>numerator << 8 | denominator)


cdef inline void put_flag(Sink* sink, int key, bint flag) noexcept nogil:
    put_item(sink, FLAG_ITEM, key, flag != 0)


cdef inline void put_seat(Sink* sink, int key, int seat) noexcept nogil:
    put_item(sink, NONE_ITEM if seat == NOBODY else NUMBER_ITEM, key, seat)


cdef inline void put_seat_set(Sink* sink, int key, Seats seats) noexcept nogil:
    put_item(sink, SEATS_ITEM, key, seats)


cdef inline void put_card(Sink* sink, int key, int card) noexcept nogil:
    put_item(sink, NONE_ITEM if card == NO_CARD else CARD_ITEM, key, card)


cdef inline void put_suit(Sink* sink, int key, int suit) noexcept nogil:
    """Any number past the spades is no suit."""
    put_item(sink, SUIT_ITEM if suit < 4 else NONE_ITEM, key, suit)


cdef inline void put_card_set(Sink* sink, int key, Cards cards) noexcept nogil:
    put_item(sink, CARDS_ITEM, key, cards)


cdef inline void put_word(Sink* sink, int key, int word) noexcept nogil:
    put_item(sink, WORD_ITEM, key, word)


cdef inline void begin_list(Sink* sink, int key) noexcept nogil:
    put_item(sink, LIST_ITEM, key, 0)


cdef inline void begin_phrase(Sink* sink, int key, int table, int name) noexcept nogil:
    put_item(sink, PHRASE_ITEM, key, table << 8 | name)


cdef inline void end_group(Sink* sink) noexcept nogil:
    put_item(sink, END_ITEM, 0, 0)


cdef inline void put_sequence(Sink* sink, int key, const uint8_t* cards, int size) noexcept nogil:
    cdef int index
    begin_list(sink, key)
    for index in range(size):
        put_card(sink, 0, cards[index])
    end_group(sink)


cdef inline void put_sides(Sink* sink, int players, bint teams) noexcept nogil:
    cdef int side
    begin_list(sink, Key.sides)
    for side in range(side_count(players, teams)):
        put_seat_set(sink, 0, team_of(side) & all_seats(players) if teams else only(side))
    end_group(sink)


cdef inline Sink* problem(Sink* sink, int table, int name) noexcept nogil:
    """Empty the sink, and begin the message that says what is wrong. Its details follow."""
    sink.size = 0
    begin_phrase(sink, 0, table, name)
    return sink
