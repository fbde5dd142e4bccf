# kozyr.h's functions for facts, trackers and events.

from libc.stdint cimport int32_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcmp, memset

from kozyr.base.bits cimport quotient
from kozyr.base.cards cimport DECK_SIZE
from kozyr.base.endings cimport Endings
from kozyr.base.header cimport (
    KOZYR_BAD_ARGUMENT, KOZYR_BAD_SEAT, KOZYR_GAME_OVER, KOZYR_IMPOSSIBLE, KOZYR_ITEM_END,
    KOZYR_ITEM_LIST, KOZYR_UNKNOWN_MOVE, kozyr_item, kozyr_position, kozyr_tracker,
)
from kozyr.base.io.events cimport Events
from kozyr.base.io.keys cimport key_name
from kozyr.base.io.sink cimport (
    DICT_ITEM, END_ITEM, LIST_ITEM, PAIR_ITEM, RATIO_ITEM, WORD_ITEM, Kind, Sink, key_of_item,
    kind_of_item, nesting, value_of_item,
)
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.c.positions cimport (
    compile_only_if, game_error, hold, position_error, reading_error, room_error, seat_or, tagged,
)
from kozyr.bindings.c.trackers cimport hold_tracker, tracked, tracker_error
from kozyr.dispatch.any_game cimport (
    AnyGame, any_common, any_conceal, any_copy, any_id_count, any_refusal, any_secret_as, any_turn,
)
from kozyr.dispatch.tagged cimport APPOINTED, HOLDS_VIEW, Tagged
from kozyr.observation.facts cimport tell_all_facts
from kozyr.tracking.following cimport FOLLOWED, ILLEGAL, Following, MoveEntry, follow_move
from kozyr.tracking.tracker cimport Tracker, observe_move, observe_start


cdef int hand_over_items(const Sink* sink, kozyr_item* items, size_t* size) noexcept nogil:
    """With the ends that the sink leaves off."""
    cdef uint32_t in_list = 0  # A bit for each depth.
    cdef uint64_t item
    cdef Kind kind
    cdef int at, depth = 0
    for at in range(sink.size):
        depth += nesting(kind_of_item(sink.items[at]))
    cdef int total = sink.size + depth, error = room_error(items, size, total)
    for at in range(0 if error else total):
        item = sink.items[at] if at < sink.size else <uint64_t>END_ITEM
        kind = kind_of_item(item)
        items[at] = kozyr_item(NULL, NULL, value_of_item(item), 0, kind)
        if not in_list & 1 and kind != END_ITEM:
            items[at].name = key_name(key_of_item(item))
        if kind == WORD_ITEM:
            items[at].word = key_name(value_of_item(item))
        if kind == PAIR_ITEM:
            items[at].kind = LIST_ITEM
        if kind == RATIO_ITEM:
            items[at].real = quotient(<int32_t>(items[at].value >> 8), items[at].value & 255)
            items[at].value = 0
        elif kind >= LIST_ITEM:
            in_list = in_list >> 1 if kind == END_ITEM else in_list << 1 | (kind != DICT_ITEM)
    return error or total


cdef public int kozyr_tell_facts(
    const kozyr_position* position, kozyr_item* items, size_t* size
) noexcept nogil:
    cdef Sink sink
    cdef Endings endings
    cdef int error = position_error(position)
    if error:
        return error
    compile_only_if(<int>END_ITEM == <int>KOZYR_ITEM_END and <int>LIST_ITEM == <int>KOZYR_ITEM_LIST)
    memset(&endings, 0, sizeof(endings))
    tell_all_facts(&tagged(position).game, tagged(position).unseen, endings, &sink)
    return hand_over_items(&sink, items, size)


cdef int keep_tracker(
    kozyr_tracker* tracker, const Tracker* state, const Events* told, kozyr_item* events,
    size_t* size,
) noexcept nogil:
    """Unless the events are wanted, and do not fit."""
    cdef int index, total = 0 if size == NULL else hand_over_items(&told.sink, events, size)
    cdef int depth = 0
    for index in range(total):  # They are the entries of a list, which have no names.
        events[index].name = events[index].name if depth else NULL
        depth += nesting(events[index].kind)
    if total >= 0:
        hold_tracker(tracker, state)
    return total


cdef public int kozyr_track(
    kozyr_tracker* tracker, const kozyr_position* start, int seat, kozyr_item* events, size_t* size
) noexcept nogil:
    cdef Tagged* held = tagged(start)
    cdef Tracker state
    cdef Events told
    cdef int error = reading_error(start, tracker)
    if error:
        return error
    seat = seat_or(&held.game, seat, held.viewer)
    if seat < 0 or (held.holds == HOLDS_VIEW and seat != held.viewer):
        return KOZYR_BAD_SEAT
    cdef bint dealt = held.dealt and not any_common(&held.game).ply[0]
    observe_start(&state, &held.game, seat, held.unseen, dealt, held.dealt == APPOINTED, &told)
    return keep_tracker(tracker, &state, &told, events, size)


cdef public int kozyr_observe(
    kozyr_tracker* tracker, const kozyr_position* before, int seat, int move, kozyr_item* events,
    size_t* size,
) noexcept nogil:
    cdef kozyr_position after
    cdef AnyGame seen
    cdef Events told
    cdef int error = tracker_error(tracker) or game_error(before, before)
    if error:
        return error
    cdef Tracker state = tracked(tracker)[0]
    cdef AnyGame* game = &tagged(before).game
    any_copy(&seen, game)
    if seen.kind != state.view.kind:
        return KOZYR_IMPOSSIBLE
    any_conceal(&seen, state.seat)
    if memcmp(&seen.of, &state.view.of, any_common(&seen).size):
        return KOZYR_IMPOSSIBLE
    after = before[0]
    error = kozyr_play(&after, seat, move)
    if error:
        return error
    seat = seat_or(game, seat, any_turn(game))
    observe_move(&state, game, seat, move, &tagged(&after).game, &told)
    return keep_tracker(tracker, &state, &told, events, size)


cdef bint are_cards(const uint8_t* cards, int size) noexcept nogil:
    cdef int index
    if not 0 <= size <= DECK_SIZE or (size and cards == NULL):
        return False
    for index in range(size):
        if cards[index] >= DECK_SIZE:
            return False
    return True


cdef public int kozyr_follow(
    kozyr_tracker* tracker, int seat, int move, const uint8_t* cards, int count,
    kozyr_item* events, size_t* size,
) noexcept nogil:
    cdef uint8_t shown[DECK_SIZE]
    cdef AnyGame game
    cdef Events told
    cdef int index, error = tracker_error(tracker)
    if error or not are_cards(cards, count):
        return error or KOZYR_BAD_ARGUMENT
    cdef Tracker state = tracked(tracker)[0]
    seat = seat_or(&state.view, seat, any_turn(&state.view))
    if seat < 0 or seat == NOBODY:
        return KOZYR_GAME_OVER if seat == NOBODY else seat
    if not 0 <= move < any_id_count(&state.view):
        return KOZYR_UNKNOWN_MOVE
    for index in range(count):
        shown[index] = cards[index]
    cdef int secret = any_secret_as(&state.view, move) if seat != state.seat else NO_MOVE
    cdef MoveEntry entry = MoveEntry(
        seat, move if secret == NO_MOVE else secret, secret != NO_MOVE, False, count, &shown[0]
    )
    cdef Following outcome = follow_move(&state, &entry, &game, &told)
    if outcome == ILLEGAL:
        return KOZYR_REFUSED - <int>any_refusal(&game, seat, entry.action)
    if outcome != FOLLOWED:
        return KOZYR_IMPOSSIBLE
    return keep_tracker(tracker, &state, &told, events, size)


cdef public int kozyr_tracker_view(
    kozyr_position* view, const kozyr_tracker* tracker
) noexcept nogil:
    cdef const Tracker* state = tracked(tracker)
    cdef int error = KOZYR_BAD_ARGUMENT if view == NULL else tracker_error(tracker)
    if not error:
        hold(view, &state.view, HOLDS_VIEW, state.seat, state.unseen)
    return error
