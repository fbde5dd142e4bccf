# A position on one line: clauses such as `; hands 6c 7d / 8h`, which follow the host's rules line.
# A view's line also names its seat, has `??` for each unseen card, and lists its `discard`.
# Cards that it does not name fill the places of `??`, and any others are forgotten discards.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint8_t

from kozyr.base.bits cimport count, lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards, highest_cards
from kozyr.base.io.clauses cimport (
    ABSENT, Line, Pile, need_clause, read_number, read_pile, read_piles, read_seat, refuse,
    split_clauses,
)
from kozyr.base.io.keys cimport Key
from kozyr.base.io.scanning cimport Span
from kozyr.base.io.sink cimport Sink, problem, put_card, put_number, put_seat
from kozyr.base.io.writing cimport (
    Text, add_char, add_seat, begin_clause, list_card, write_cards, write_flag, write_groups,
    write_number,
)
from kozyr.base.rng cimport Rng, shuffle
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.base.stock cimport stock_load, stock_peek
from kozyr.base.unseen cimport list_set_bits
from kozyr.base.verdicts cimport SOUND, Fault
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_conceal_also, any_copy, any_turn
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.notation cimport any_read_clauses, any_write_clauses


cdef enum:
    MOST_PLY = 1000000000
    STANDIN_TRIES = 500


cdef enum Reading:
    WELL_READ
    UNREADABLE  # The host may respell it.
    REFUSED  # The sink says why.
    UNSOUND  # And this, plus the fault's number, for a position that the rules could not reach.


cdef inline void write_position(const AnyGame* game, Text* text) noexcept nogil:
    cdef Common shared = any_common(<AnyGame*>game)
    cdef int depth
    write_groups(text, Key.hands, shared.hands, shared.players)
    begin_clause(text, Key.turn)
    add_char(text, c" ")
    add_seat(text, shared.turn)
    any_write_clauses(game, text)
    write_flag(text, Key.stock, shared.stock.size)
    for depth in range(shared.stock.size):
        list_card(text, c" ", stock_peek(shared.stock, depth))
    write_number(text, Key.dealer, shared.dealer[0], ABSENT)
    write_number(text, Key.ply, shared.ply[0], ABSENT)


cdef inline void write_view(const AnyGame* view, int seat, Text* text) noexcept nogil:
    """The text has the view's unseen cards."""
    begin_clause(text, Key.seat)
    add_char(text, c" ")
    add_seat(text, seat)
    write_position(view, text)
    cdef Cards deck = highest_cards(any_common(<AnyGame*>view).deck_size)
    write_cards(text, Key.discard, deck & ~text.listed & ~text.unseen, NO_CARD)


cdef inline void open_line(Line* line, const AnyGame* blank, Span text, Sink* sink) noexcept nogil:
    cdef Common shared = any_common(<AnyGame*>blank)
    line.players, line.deck_size, line.sink = shared.players, shared.deck_size, sink
    line.standins, line.forms, line.is_unreadable = NULL, NULL, False
    split_clauses(line, text)


cdef inline int compose(AnyGame* game, const AnyGame* blank, Line* line, int* seat) noexcept nogil:
    """One pass over the line, which is a view's unless `seat` is NULL. Returns a `Reading`."""
    cdef Pile hands[MAX_SEATS]
    cdef Cards forgotten
    cdef int index
    any_copy(game, blank)
    cdef Common shared = any_common(game)
    line.unplaced, line.failed = highest_cards(line.deck_size), False
    line.shown = line.mentioned = line.unseen = line.unseen_count = 0
    for index in range(line.clause_count):
        line.clauses[index].is_read = False
    if seat != NULL:
        seat[0] = read_seat(line, Key.seat, ABSENT)
        if seat[0] == ABSENT:
            need_clause(line, Key.seat)
    if not read_piles(line, Key.hands, Key.hand, Key.each_seat, shared.players, hands):
        need_clause(line, Key.hands)
    for index in range(shared.players):
        shared.hands[index] = hands[index].cards
        if seat != NULL and index != seat[0]:
            line.shown |= hands[index].cards & ~line.unseen
    cdef Pile stock = read_pile(line, Key.stock, Key.stock)
    stock_load(shared.stock, stock.order, stock.size)
    index = read_seat(line, Key.dealer, shared.dealer[0])
    line.is_unreadable |= index == NOBODY
    shared.dealer[0] = 0 if index == NOBODY else index
    shared.ply[0] = read_number(line, Key.ply, MOST_PLY)
    line.turn = read_seat(line, Key.turn, ABSENT)
    cdef Fault fault = any_read_clauses(game, line)
    if seat != NULL:
        forgotten = read_pile(line, Key.discard, Key.discard).cards & line.unseen
        line.unseen, line.unplaced = line.unseen ^ forgotten, line.unplaced | forgotten
    for index in range(line.clause_count):
        line.is_unreadable |= not line.clauses[index].is_read
    if line.is_unreadable:
        return UNREADABLE
    if line.unseen_count and line.standins == NULL:  # The position has gaps, so it is not judged.
        return REFUSED if line.failed else WELL_READ
    if fault == SOUND and line.turn != ABSENT and line.turn != any_turn(game):
        if refuse(line, Key.position, Key.no_turn if any_turn(game) == NOBODY else Key.wrong_turn):
            put_seat(line.sink, Key.turn, any_turn(game))
    return REFUSED if line.failed else WELL_READ if fault == SOUND else UNSOUND + <int>fault


cdef inline int read_position_line(
    AnyGame* game, const AnyGame* blank, Span text, Sink* sink
) noexcept nogil:
    cdef Line line
    cdef ptrdiff_t index
    cdef bint has_unseen = False
    for index in range(text.end - text.at):
        has_unseen |= text.at[index] == c"?"
    open_line(&line, blank, text, sink)
    return UNREADABLE if has_unseen else compose(game, blank, &line, NULL)


cdef inline int conceal_as_written(AnyGame* game, Line* line, int seat) noexcept nogil:
    """Make the view, and check that `??` stands just where the seat cannot see."""
    if line.unplaced & line.mentioned:  # A card that all have seen cannot be forgotten.
        return REFUSED
    cdef Cards unseen = any_conceal_also(game, seat, line.unplaced) & ~line.unplaced
    if unseen & ~line.unseen:
        problem(line.sink, Key.position, Key.not_seen)
        put_card(line.sink, Key.card, lowest(unseen & ~line.unseen))
    elif unseen != line.unseen:
        problem(line.sink, Key.position, Key.stray_unseen)
    return WELL_READ if unseen == line.unseen else REFUSED


cdef inline int read_view_line(
    AnyGame* view, Cards* unseen, int* seat, const AnyGame* blank, Span text, Sink* sink
) noexcept nogil:
    """A first pass finds the cards that the line does not name. Those are then shuffled into the
    places of `??` until the position is sound."""
    cdef uint8_t standins[DECK_SIZE]
    cdef Rng rng = Rng(0)
    cdef Line line
    open_line(&line, blank, text, sink)
    cdef int reading = compose(view, blank, &line, seat)
    if reading != WELL_READ:
        return reading
    unseen[0], line.standins = line.unplaced, standins
    if line.unseen_count > list_set_bits(unseen[0], standins):
        problem(sink, Key.position, Key.unseen_count)
        put_number(sink, Key.count, count(unseen[0]))
        put_number(sink, Key.found, line.unseen_count)
        return REFUSED
    for _ in range(<int>STANDIN_TRIES if unseen[0] else 1):
        shuffle(standins, count(unseen[0]), &rng)
        reading = compose(view, blank, &line, seat) or conceal_as_written(view, &line, seat[0])
        if reading == WELL_READ:
            return reading
    if unseen[0] & line.mentioned:
        problem(sink, Key.position, Key.needs_place)
        put_card(sink, Key.card, lowest(unseen[0] & line.mentioned))
        return REFUSED
    return reading


cdef inline void tell_clauses(const AnyGame* blank, bint of_view, Sink* forms) noexcept nogil:
    """Each clause's name, and the form of its value: card(s), groups, number(s), suit or flag."""
    cdef AnyGame game
    cdef Line line
    cdef Sink problems
    cdef int seat
    open_line(&line, blank, Span(NULL, NULL), &problems)
    line.forms, forms.size = forms, 0
    compose(&game, blank, &line, &seat if of_view else NULL)
