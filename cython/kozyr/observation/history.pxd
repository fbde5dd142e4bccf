# A game's moves, each with the position before it, and what follows from the whole run of them.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint16_t, uint32_t, uint8_t

from kozyr.base.endings cimport CONCEDED, Endings, is_closed
from kozyr.base.io.events cimport Events
from kozyr.base.io.keys cimport Key, key_name
from kozyr.base.io.sink cimport (
    NONE_ITEM, Sink, begin_list, end_group, put_item, put_number, put_seat_set,
)
from kozyr.base.io.writing cimport Text, add_char, add_seat, add_string
from kozyr.base.seats cimport NOBODY, Seats, all_seats
from kozyr.base.verdicts cimport LEGAL
from kozyr.dispatch.any_game cimport (
    AnyGame, any_common, any_move_parts, any_refusal, any_seat_score, any_turn, any_unseen_by,
)
from kozyr.dispatch.facts cimport any_epaulettes, any_keeps_meaning, any_seats_out
from kozyr.notation.moves cimport write_move
from kozyr.observation.events cimport is_secret, move_events, write_news
from kozyr.observation.facts cimport outcome_of_game


cdef struct Step:
    AnyGame before
    uint16_t action
    uint8_t seat
    uint32_t events_so_far  # With this move's own, once a host has counted them.


cdef struct History:
    const Step* steps
    ptrdiff_t size
    const AnyGame* last
    Endings endings


cdef inline const AnyGame* position_after(const History* history, ptrdiff_t moves) noexcept nogil:
    return &history.steps[moves].before if moves < history.size else history.last


cdef inline void step_events(
    const History* history, ptrdiff_t index, int viewer, uint32_t first, Events* events
) noexcept nogil:
    cdef const Step* step = &history.steps[index]
    cdef const AnyGame* after = position_after(history, index + 1)
    move_events(
        &step.before, step.seat, step.action, after, any_unseen_by(after, viewer), first, events
    )


cdef inline void write_step(
    const History* history, ptrdiff_t index, int viewer, Text* text
) noexcept nogil:
    """A move's part of an information key."""
    cdef const Step* step = &history.steps[index]
    cdef Events events
    step_events(history, index, viewer, 0, &events)
    add_char(text, c" ")
    add_seat(text, step.seat)
    add_char(text, c">")
    if is_secret(&step.before, step.action, events.unseen):
        add_string(text, key_name(any_move_parts(&step.before, step.action).kind))
    else:
        write_move(&step.before, step.action, text)
    write_news(&events, text)


cdef inline bint is_too_late(const History* since, int seat, int action) noexcept nogil:
    """Whether a move that was chosen where this history starts is no longer that move. One that
    was illegal then and still is has its own refusal."""
    cdef const AnyGame* then = position_after(since, 0)
    cdef bint was_legal = any_refusal(then, seat, action) == LEGAL
    cdef ptrdiff_t moves
    if is_closed(since.endings) or any_refusal(since.last, seat, action) != LEGAL:
        return was_legal
    for moves in range(1, since.size + 1):
        if not any_keeps_meaning(then, position_after(since, moves), any_move_parts(then, action)):
            return True
    return not was_legal


cdef inline Seats add_place(Sink* sink, Seats placed, Seats out) noexcept nogil:
    if out & ~placed:
        put_seat_set(sink, 0, out & ~placed)
    return placed | out


cdef inline void tell_places(const History* history, Sink* sink) noexcept nogil:
    """The seats that went out together, the earliest first, and then those still in. When a seat
    concedes, all but its side go out."""
    cdef int seat, players = any_common(<AnyGame*>history.last).players
    cdef Seats placed = 0, safe = 0
    cdef AnyGame outcome
    cdef ptrdiff_t moves
    sink.size = 0
    begin_list(sink, Key.places)
    for moves in range(history.size + 1):
        placed = add_place(sink, placed, any_seats_out(position_after(history, moves)))
    outcome_of_game(&outcome, history.last, history.endings)
    for seat in range(players if history.endings.by[CONCEDED] else 0):
        safe |= (any_seat_score(&outcome, seat, 0) == 0) << seat
    add_place(sink, add_place(sink, placed, safe), all_seats(players))
    end_group(sink)
    if any_turn(history.last) != NOBODY:
        put_number(sink, Key.epaulettes, 0)
    elif history.size:
        put_number(sink, Key.epaulettes, last_epaulettes(history))
    else:
        put_item(sink, NONE_ITEM, Key.epaulettes, 0)


cdef inline int last_epaulettes(const History* history) noexcept nogil:
    cdef const Step* step = &history.steps[history.size - 1]
    return any_epaulettes(&step.before, any_move_parts(&step.before, step.action), history.last)
