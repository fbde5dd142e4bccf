# kozyr.h's functions for rules lines, position lines and moves' notation.

from libc.string cimport memcmp, memcpy, memset

from kozyr.base.cards cimport Cards
from kozyr.base.header cimport (
    KOZYR_BAD_ARGUMENT, KOZYR_BAD_TEXT, KOZYR_IMPOSSIBLE, KOZYR_OK, kozyr_match, kozyr_move,
    kozyr_position, kozyr_rules,
)
from kozyr.base.io.clauses cimport Line, find_clause
from kozyr.base.io.keys cimport Key
from kozyr.base.io.scanning cimport Span, at_end
from kozyr.base.io.sink cimport Sink
from kozyr.base.io.writing cimport Text, open_text
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.c.options cimport blank_from
from kozyr.bindings.c.positions cimport hold, position_error, room_error, tagged
from kozyr.bindings.c.reading cimport read_move
from kozyr.bindings.c.rules_lines cimport read_rules_line, write_rules_line
from kozyr.dispatch.any_game cimport AnyGame, is_game_kind
from kozyr.dispatch.tagged cimport HOLDS_GAME, HOLDS_VIEW, Tagged
from kozyr.notation.lines cimport (
    UNREADABLE, WELL_READ, compose, open_line, read_position_line, read_view_line, write_position,
    write_view,
)
from kozyr.notation.moves cimport read_move_text, write_move


cdef enum:
    MAX_INPUT = 2048


# A caller's text in the core's own spelling. Each byte keeps its place.
cdef struct Input:
    Span rest
    char chars[MAX_INPUT]


cdef bint is_letter(char letter) noexcept nogil:
    return c"a" <= letter <= c"z"


cdef char suit_in(const char* text) noexcept nogil:
    """The letter for a suit's sign in UTF-8, or 0."""
    cdef const unsigned char* own = <const unsigned char*>text
    if own[0] != 0xE2 or own[1] != 0x99 or not 0xA0 <= own[2] <= 0xA7:
        return 0
    return (<const char*>"shdcshdc")[own[2] - 0xA0]


cdef bint open_input(Input* given, const char* text) noexcept nogil:
    """Case, tabs, line ends, a byte order mark, `10` for T and suits' signs make no difference.
    False if it is too long."""
    cdef char* chars = given.chars
    cdef int at, size = 0
    while text[size] and size < MAX_INPUT - 3:
        chars[size] = c" " if c"\t" <= text[size] <= c"\r" else text[size]
        chars[size] += 32 * (c"A" <= text[size] <= c"Z")
        size += 1
    memset(chars + size, 0, 3)
    if not memcmp(chars, b"\xEF\xBB\xBF", 3):
        memset(chars, c" ", 3)
    for at in range(size):
        if suit_in(chars + at):
            chars[at], chars[at + 1], chars[at + 2] = suit_in(chars + at), c" ", c" "
    for at in range(size):
        if at and (is_letter(chars[at - 1]) or c"0" <= chars[at - 1] <= c"9"):
            continue
        if chars[at] == c"1" and chars[at + 1] == c"0" and chars[at + 2] in b"cdhs:":
            chars[at], chars[at + 1] = c" ", c"t"
        elif chars[at] in b"tjqka" and chars[at + 1] in b"cdhs:" and not is_letter(chars[at + 2]):
            chars[at] -= 32
    given.rest = Span(chars, chars + size)
    return not text[size]


cdef int refuse_text(int error, const Input* given, const char* at, size_t* place) noexcept nogil:
    if place != NULL:
        place[0] = at - &given.chars[0]
    return error


cdef int hand_over(const Text* written, char* text, size_t* size) noexcept nogil:
    cdef int error = room_error(text, size, written.size + 1)
    if not error:
        memcpy(text, written.chars, written.size)
        text[written.size] = 0
    return error or written.size


cdef int take_rules(
    Input* given, kozyr_rules* rules, kozyr_match* match, AnyGame* blank, size_t* place
) noexcept nogil:
    """Up to a semicolon, if there is one."""
    cdef Span line = Span(given.rest.at, given.rest.at)
    while line.end != given.rest.end and line.end[0] != c";":
        line.end += 1
    given.rest.at = line.end
    if not read_rules_line(&line, rules, match):
        return refuse_text(KOZYR_BAD_TEXT, given, line.at, place)
    cdef int error = blank_from(blank, rules)
    return error and refuse_text(error, given, given.chars, place)


cdef public int kozyr_read_rules(
    kozyr_rules* rules, kozyr_match* match, const char* text, size_t* place
) noexcept nogil:
    cdef Input given
    cdef kozyr_rules own
    cdef kozyr_match its_match
    cdef AnyGame blank
    if rules == NULL or text == NULL:
        return KOZYR_BAD_ARGUMENT
    if not open_input(&given, text):
        return refuse_text(KOZYR_BAD_TEXT, &given, given.rest.end, place)
    cdef int error = take_rules(&given, &own, &its_match, &blank, place)
    if error or not at_end(&given.rest):
        return error or refuse_text(KOZYR_BAD_TEXT, &given, given.rest.at, place)
    rules[0] = own
    if match != NULL:
        match[0] = its_match
    return KOZYR_OK


cdef public int kozyr_write_rules(
    const kozyr_rules* rules, const kozyr_match* match, char* text, size_t* size
) noexcept nogil:
    cdef AnyGame blank
    cdef Text written
    cdef int error = blank_from(&blank, rules)
    if error or (match != NULL and match.game != blank.kind):
        return error or KOZYR_BAD_ARGUMENT
    open_text(&written, 0)
    write_rules_line(&blank, match, &written)
    return hand_over(&written, text, size)


cdef const char* faulty_clause(
    const AnyGame* blank, Span clauses, bint of_view, Sink* sink
) noexcept nogil:
    """Where a line that was refused goes wrong. That may be the clauses as a whole."""
    cdef Line line
    cdef AnyGame game
    cdef int index
    open_line(&line, blank, clauses, sink)
    line.place = clauses.at
    compose(&game, blank, &line, &index if of_view else NULL)
    for index in range(line.clause_count):
        if not line.clauses[index].is_read:
            return line.clauses[index].name.at
    return line.place if line.failed or line.is_unreadable else clauses.at


cdef public int kozyr_read_position(
    kozyr_position* position, const char* text, size_t* place
) noexcept nogil:
    cdef Input given
    cdef kozyr_rules rules
    cdef kozyr_match match
    cdef AnyGame blank, game
    cdef Line line
    cdef Span value
    cdef Sink sink
    cdef Cards unseen = 0
    cdef int reading, seat = NOBODY
    if position == NULL or text == NULL:
        return KOZYR_BAD_ARGUMENT
    if not open_input(&given, text):
        return refuse_text(KOZYR_BAD_TEXT, &given, given.rest.end, place)
    cdef int error = take_rules(&given, &rules, &match, &blank, place)
    if error:
        return error
    open_line(&line, &blank, given.rest, &sink)
    line.failed = False
    cdef bint of_view = find_clause(&line, Key.seat, Key.number, &value)
    if of_view:
        reading = read_view_line(&game, &unseen, &seat, &blank, given.rest, &sink)
    else:
        reading = read_position_line(&game, &blank, given.rest, &sink)
    if reading != WELL_READ:
        error = KOZYR_BAD_TEXT if reading == UNREADABLE else KOZYR_IMPOSSIBLE
        return refuse_text(error, &given, faulty_clause(&blank, given.rest, of_view, &sink), place)
    hold(position, &game, HOLDS_VIEW if of_view else HOLDS_GAME, seat, unseen)
    return KOZYR_OK


cdef public int kozyr_write_position(
    const kozyr_position* position, char* text, size_t* size
) noexcept nogil:
    cdef const Tagged* held = tagged(position)
    cdef Text written
    cdef int error = position_error(position)
    if error:
        return error
    open_text(&written, held.unseen)
    write_rules_line(&held.game, NULL, &written)
    if held.holds == HOLDS_VIEW:
        write_view(&held.game, held.viewer, &written)
    else:
        write_position(&held.game, &written)
    return hand_over(&written, text, size)


cdef public int kozyr_read_move(int kind, const char* text, size_t* place) noexcept nogil:
    cdef Input given
    cdef AnyGame game
    cdef Sink sink
    if text == NULL or not is_game_kind(kind):
        return KOZYR_BAD_ARGUMENT
    game.kind = kind
    cdef int move = (
        read_move_text(&game, given.rest, &sink) if open_input(&given, text) else NO_MOVE
    )
    at_end(&given.rest)
    return refuse_text(KOZYR_BAD_TEXT, &given, given.rest.at, place) if move == NO_MOVE else move


cdef public int kozyr_write_move(int kind, int move, char* text, size_t* size) noexcept nogil:
    cdef kozyr_move parts
    cdef AnyGame game
    cdef Text written
    cdef int error = read_move(kind, move, &parts)
    if error:
        return error
    game.kind = kind
    open_text(&written, 0)
    write_move(&game, move, &written)
    return hand_over(&written, text, size)
