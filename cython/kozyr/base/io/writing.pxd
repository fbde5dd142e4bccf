# Writing notation: cards, numbers, and the clauses of a position line.

from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t

from kozyr.base.bits cimport bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport NO_CARD, Cards, rank_of, suit_of
from kozyr.base.io.keys cimport key_name
from kozyr.base.seats cimport NOBODY, Seats


cdef extern from * nogil:
    const char* RANK_LETTERS '"23456789TJQKA"'
    const char* SUIT_LETTERS '"cdhs"'


cdef enum:
    MAX_TEXT = 1024  # No card is named more than three times in a line.


cdef struct Text:
    Cards unseen  # These are written as `??`,
    bint numbered  # or as `?0`, `?1` and so on, from the lowest up.
    Cards listed  # All that `write_cards` and its like have written.
    int size
    char chars[MAX_TEXT]


cdef inline void open_text(Text* text, Cards unseen) noexcept nogil:
    text.unseen, text.numbered, text.listed, text.size = unseen, False, 0, 0


cdef inline void add_char(Text* text, char letter) noexcept nogil:
    cdef int size = text.size
    text.chars[size], text.size = letter, size + (size < MAX_TEXT - 1)


cdef inline void add_string(Text* text, const char* letters) noexcept nogil:
    while letters[0]:
        add_char(text, letters[0])
        letters += 1


cdef inline void add_number(Text* text, uint32_t number) noexcept nogil:
    if number > 9:
        add_number(text, number // 10u)
    add_char(text, c"0" + number % 10u)


cdef inline void add_long_number(Text* text, uint64_t number) noexcept nogil:
    """Apart from `add_number`, since a small CPU needs a library to divide these."""
    if number > 9:
        add_long_number(text, number // 10u)
    add_char(text, c"0" + number % 10u)


cdef inline void add_seat(Text* text, int seat) noexcept nogil:
    add_char(text, c"-" if seat == NOBODY else c"0" + seat)


cdef inline void add_card(Text* text, int card) noexcept nogil:
    add_char(text, RANK_LETTERS[rank_of(card)])
    add_char(text, SUIT_LETTERS[suit_of(card)])


cdef inline void list_card(Text* text, char before, int card) noexcept nogil:
    text.listed |= bit(card)
    add_char(text, before)
    if not has(text.unseen, card):
        add_card(text, card)
    elif text.numbered:
        add_char(text, c"?")
        add_number(text, count(text.unseen & (bit(card) - 1)))
    else:
        add_string(text, "??")


cdef inline void list_set(Text* text, Cards cards, int top) noexcept nogil:
    """In ascending order, but with `??` first and any `top` card last."""
    cdef Cards rest = cards & ~bit(top), first = 0 if text.numbered else rest & text.unseen
    if not cards:
        add_string(text, " -")
    while rest:
        list_card(text, c" ", lowest(first or rest))
        rest ^= bit(lowest(first or rest))
        first &= rest
    if has(cards, top):
        list_card(text, c" ", top)


cdef inline void list_sequence(Text* text, const uint8_t* cards, int size) noexcept nogil:
    cdef int index
    if not size:
        add_string(text, " -")
    for index in range(size):
        list_card(text, c" ", cards[index])


cdef inline void begin_clause(Text* text, int key) noexcept nogil:
    cdef const char* name = key_name(key)
    add_string(text, "; ")
    while name[0]:
        add_char(text, c"-" if name[0] == c"_" else name[0])
        name += 1


cdef inline void begin_group(Text* text, int key, int number) noexcept nogil:
    """For a clause with an entry for each seat or side."""
    if number:
        add_string(text, " /")
    else:
        begin_clause(text, key)


# A clause with nothing to say is left out by those below.

cdef inline void write_flag(Text* text, int key, bint flag) noexcept nogil:
    if flag:
        begin_clause(text, key)


cdef inline void write_number(Text* text, int key, uint32_t number, int64_t absent) noexcept nogil:
    if number != absent:
        begin_clause(text, key)
        add_char(text, c" ")
        add_number(text, number)


cdef inline void write_counts(Text* text, int key, const uint8_t* counts, int size) noexcept nogil:
    cdef int index, total = 0
    for index in range(size):
        total += counts[index]
    write_flag(text, key, total)
    for index in range(size if total else 0):
        add_char(text, c" ")
        add_number(text, counts[index])


cdef inline void write_seats(Text* text, int key, Seats seats) noexcept nogil:
    write_flag(text, key, seats)
    while seats:
        add_char(text, c" ")
        add_seat(text, lowest(seats))
        seats = without_lowest(seats)


cdef inline void write_cards(Text* text, int key, Cards cards, int top) noexcept nogil:
    if cards:
        begin_clause(text, key)
        list_set(text, cards, top)


cdef inline void write_groups(Text* text, int key, const Cards* groups, int size) noexcept nogil:
    cdef int index
    for index in range(size):
        begin_group(text, key, index)
        list_set(text, groups[index], NO_CARD)
