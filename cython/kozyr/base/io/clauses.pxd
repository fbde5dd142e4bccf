# Reading the clauses of a position line. A game asks for each of its own by name, always all of
# them, so the same code can also list them. This sees to it that seats exist, and that no card has
# two places. After a problem the reading goes on harmlessly, and the first one is what is told.

from libc.stdint cimport int64_t, uint16_t, uint8_t

from kozyr.base.bits cimport bit, has, lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.io.keys cimport Key, key_name
from kozyr.base.io.scanning cimport (
    UNSEEN_CARD, Span, at_end, is_named, take_card, take_char, take_number, take_word,
)
from kozyr.base.io.sink cimport (
    Sink, begin_phrase, end_group, problem, put_card, put_number, put_word,
)
from kozyr.base.seats cimport NOBODY, Seats, all_seats, only


cdef enum:
    MAX_CLAUSES = 32
    ABSENT = -1


cdef struct Clause:
    Span name
    Span value
    bint is_read


cdef struct Line:
    int players
    int deck_size
    int turn  # As the line gives it, or ABSENT.
    int clause_count
    Clause clauses[MAX_CLAUSES]
    Cards unplaced
    uint16_t places[DECK_SIZE]  # Of each placed card: a key, then a seat or a side.
    # In a view's line:
    Cards shown  # The cards that it names in other seats' hands.
    Cards mentioned  # Those that it names without giving them a place.
    int unseen_count  # How many times `??` has been given a place.
    Cards unseen  # The stand-ins that took those places,
    const uint8_t* standins  # from these. While it is NULL, they stay empty.
    Sink* forms  # Unless it is NULL, this gets each clause's name, and the form of its value.
    Sink* sink
    const char* place  # The last clause to be read before any problem was met.
    bint failed
    bint is_unreadable  # A host can then respell the line, or say what is wrong with it.


cdef struct Pile:
    Cards cards
    int top  # The last card, or NO_CARD.
    int size
    uint8_t order[DECK_SIZE]


cdef inline bint refuse(Line* line, int table, int name) noexcept nogil:
    """Whether this is the first problem, whose details are then to be told."""
    if line.failed:
        return False
    line.failed = True
    problem(line.sink, table, name)
    return True


cdef inline void expect_end(Line* line, Span* span) noexcept nogil:
    line.is_unreadable |= not at_end(span)


cdef inline void split_clauses(Line* line, Span text) noexcept nogil:
    cdef Span clause
    line.clause_count = 0
    while not at_end(&text):
        clause = Span(text.at, text.at)
        while clause.end != text.end and clause.end[0] != c";":
            clause.end += 1
        text.at = clause.end + (clause.end != text.end)
        if line.clause_count == MAX_CLAUSES:
            line.is_unreadable = True
        elif not at_end(&clause):
            line.clauses[line.clause_count].name = take_word(&clause)
            line.clauses[line.clause_count].value = clause
            line.clause_count += 1


cdef inline bint find_clause(Line* line, int key, int form, Span* value) noexcept nogil:
    """If it is not there, the value is empty."""
    cdef char initial = key_name(key)[0]
    cdef Clause* clause
    cdef int index
    if line.forms != NULL:
        put_word(line.forms, key, form)
    for index in range(line.clause_count):
        clause = &line.clauses[index]
        if clause.name.at[0] == initial and is_named(clause.name, key):
            value[0], clause.is_read = clause.value, True
            line.place = line.place if line.failed or line.is_unreadable else clause.name.at
            return True
    value.at = value.end = NULL
    return False


cdef inline void need_clause(Line* line, int key) noexcept nogil:
    if refuse(line, Key.position, Key.no_clause):
        put_word(line.sink, Key.name, key)


cdef inline void expect_entries(Line* line, int key, int owner, int due, int found) noexcept nogil:
    """`owner` is Key.each_seat or Key.each_side."""
    if found != due and refuse(line, Key.position, owner):
        put_word(line.sink, Key.name, key)
        put_number(line.sink, Key.count, due)
        put_number(line.sink, Key.found, found)


cdef inline int take_count(Line* line, Span* span, int key, int most) noexcept nogil:
    cdef int64_t number = take_number(span)
    if number < 0:
        line.is_unreadable, span.at = True, span.end
    elif number > most and refuse(line, Key.typed, Key.out_of_range):
        put_word(line.sink, Key.name, key)
        put_number(line.sink, Key.least, 0)
        put_number(line.sink, Key.most, most)
        put_number(line.sink, Key.value, number)
    return <int>number if 0 <= number <= most else 0


cdef inline int take_seat(Line* line, Span* span, int role) noexcept nogil:
    """A dash is NOBODY."""
    if take_char(span, c"-"):
        return NOBODY
    cdef int64_t seat = take_number(span)
    if seat < 0:
        line.is_unreadable, span.at = True, span.end
    elif seat >= line.players and refuse(line, Key.position, Key.no_seat):
        put_word(line.sink, Key.name, role)
        put_number(line.sink, Key.value, seat)
        put_number(line.sink, Key.most, line.players - 1)
    return <int>seat if 0 <= seat < line.players else 0


cdef inline void put_place(Sink* sink, int key, int place) noexcept nogil:
    begin_phrase(sink, key, Key.place, place >> 8)
    put_number(sink, Key.number, place & 255)
    end_group(sink)


cdef inline int place_card(Line* line, int card, int place, int number) noexcept nogil:
    """The card or its stand-in, or NO_CARD if it cannot go there."""
    place = place << 8 | number
    if card == UNSEEN_CARD:
        line.unseen_count += 1
        if line.standins == NULL:
            return NO_CARD
        card = line.standins[line.unseen_count - 1]
        line.unseen |= bit(card)
    if has(line.unplaced, card):
        line.unplaced, line.places[card] = line.unplaced ^ bit(card), place
        return card
    if card < DECK_SIZE - line.deck_size:
        if refuse(line, Key.position, Key.not_in_deck):
            put_card(line.sink, Key.card, card)
            put_number(line.sink, Key.size, line.deck_size)
    elif refuse(line, Key.position, Key.twice if line.places[card] == place else Key.in_both):
        put_card(line.sink, Key.card, card)
        put_place(line.sink, Key.place, line.places[card])
        put_place(line.sink, Key.other, place)
    return NO_CARD


cdef inline void take_pile(
    Line* line, Span* span, int place, int number, Pile* pile
) noexcept nogil:
    cdef int card = NO_CARD if take_char(span, c"-") else take_card(span)
    pile.cards, pile.top, pile.size = 0, NO_CARD, 0
    while card != NO_CARD:
        card = place_card(line, card, place, number)
        if card != NO_CARD:
            pile.cards |= bit(card)
            pile.top = pile.order[pile.size] = card
            pile.size += 1
        card = take_card(span)


cdef inline Cards take_mentions(Line* line, Span* span, Cards among) noexcept nogil:
    """Cards that have their places in other clauses. Each `??` is a stand-in of `among`."""
    cdef Cards cards = 0
    cdef int card = NO_CARD if take_char(span, c"-") else take_card(span)
    while card != NO_CARD:
        if card != UNSEEN_CARD:
            cards |= bit(card)
            line.mentioned |= bit(card)
        elif among & line.unseen & ~cards:
            cards |= bit(lowest(among & line.unseen & ~cards))
        elif line.standins != NULL:
            refuse(line, Key.position, Key.stray_unseen)
        card = take_card(span)
    return cards


cdef inline bint read_flag(Line* line, int key) noexcept nogil:
    cdef Span value
    cdef bint found = find_clause(line, key, Key.flag, &value)
    expect_end(line, &value)
    return found


cdef inline int read_number(Line* line, int key, int most) noexcept nogil:
    cdef Span value
    cdef int number = 0
    if find_clause(line, key, Key.number, &value):
        number = take_count(line, &value, key, most)
    expect_end(line, &value)
    return number


cdef inline void read_counts(
    Line* line, int key, int most, uint8_t* counts, int sides
) noexcept nogil:
    cdef Span value
    cdef int number, found = 0
    if find_clause(line, key, Key.numbers, &value):
        while not at_end(&value):
            number = take_count(line, &value, key, most)
            counts[min(found, sides - 1)], found = number, found + 1
            take_char(&value, c"/")
        expect_entries(line, key, Key.each_side, sides, found)


cdef inline int read_seat(Line* line, int key, int absent) noexcept nogil:
    cdef Span value
    cdef int seat = absent
    if find_clause(line, key, Key.number, &value):
        seat = take_seat(line, &value, key)
    expect_end(line, &value)
    return seat


cdef inline Seats read_seats(Line* line, int key, Seats absent) noexcept nogil:
    cdef Span value
    cdef Seats seats = 0 if find_clause(line, key, Key.numbers, &value) else absent
    while not at_end(&value):
        seats |= only(take_seat(line, &value, Key.seat))
    return seats & all_seats(line.players)


cdef inline Pile read_pile(Line* line, int key, int place) noexcept nogil:
    cdef Span value
    cdef Pile pile
    find_clause(line, key, Key.cards, &value)
    take_pile(line, &value, place, 0, &pile)
    expect_end(line, &value)
    return pile


cdef inline bint read_piles(
    Line* line, int key, int place, int owner, int due, Pile* piles
) noexcept nogil:
    """One for each seat or side. False if the clause is not there, and then all are empty."""
    cdef Span value
    cdef bint given = find_clause(line, key, Key.groups, &value)
    cdef int number, found = 1
    for number in range(value.end - value.at if given else 0):
        found += value.at[number] == c"/"
    expect_entries(line, key, owner, due, found if given else due)
    for number in range(due):
        take_pile(line, &value, place, number, &piles[number])
        take_char(&value, c"/")
    line.is_unreadable |= found <= due and not at_end(&value)
    return given


cdef inline Cards read_mentions(Line* line, int key, Cards among) noexcept nogil:
    cdef Span value
    find_clause(line, key, Key.cards, &value)
    cdef Cards cards = take_mentions(line, &value, among)
    expect_end(line, &value)
    return cards


cdef inline int read_card(Line* line, int key) noexcept nogil:
    """NO_CARD if the clause is not there. It is given no place yet."""
    cdef Span value
    cdef bint given = find_clause(line, key, Key.card, &value)
    cdef int card = take_card(&value)
    line.is_unreadable |= given and card == NO_CARD
    line.mentioned |= bit(card)
    expect_end(line, &value)
    return card
