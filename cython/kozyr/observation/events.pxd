# The events of a start, a move or an ending, as one seat sees them. Each function fills `Events`
# afresh, and numbers them from `first`.

from libc.stdint cimport uint32_t

from kozyr.base.bits cimport bit, lowest, without_lowest
from kozyr.base.cards cimport Cards
from kozyr.base.endings cimport CONCEDED, FINISHED, Endings
from kozyr.base.io.events cimport (
    BOTTOM_SHOWN, CENTRE_DEALT, DEALT, FIRST_LEAD, HELD_SHOWN, NO_NEWS, PLAYED, TURNED_UP, Event,
    Events, begin_event, event_seat, last_event, open_events,
)
from kozyr.base.io.keys cimport Key, key_name
from kozyr.base.io.sink cimport (
    MOVE_ITEM, NONE_ITEM, RULES_ITEM, put_card_set, put_item, put_number, put_seat, put_word,
)
from kozyr.base.io.writing cimport Text, add_card, add_char, add_seat, add_string
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_move_parts, any_turn
from kozyr.dispatch.facts cimport any_tell_deal, any_tell_move, any_tell_result
from kozyr.dispatch.game cimport Common
from kozyr.observation.facts cimport outcome_of_game, tell_scores


cdef inline void tell_score(const AnyGame* outcome, Events* events) noexcept nogil:
    if any_turn(outcome) == NOBODY:
        begin_event(events, Key.score, NO_NEWS)
        tell_scores(outcome, 0, &events.sink)
        any_tell_result(outcome, &events.sink)


cdef inline void start_events(
    const AnyGame* game, bint dealt, bint appointed, Cards unseen, Events* events
) noexcept nogil:
    """Unless it was `dealt`, the host adds the view to the event `position`."""
    cdef Common shared = any_common(<AnyGame*>game)
    open_events(events, 0, shared.ply[0], unseen)
    begin_event(events, Key.start, NO_NEWS)
    put_item(&events.sink, RULES_ITEM, Key.rules, 0)
    put_seat(&events.sink, Key.dealer, shared.dealer[0])
    if dealt:
        any_tell_deal(game, appointed, events)
    else:
        begin_event(events, Key.position, NO_NEWS)
    tell_score(game, events)


cdef inline bint is_secret(const AnyGame* game, int action, Cards unseen) noexcept nogil:
    """Whether a move's text and id would name a card that is still unseen after it."""
    return (any_move_parts(game, action).cards & unseen) != 0


cdef inline void move_events(
    const AnyGame* before, int seat, int action, const AnyGame* after, Cards unseen, uint32_t first,
    Events* events,
) noexcept nogil:
    cdef MoveParts move = any_move_parts(before, action)
    open_events(events, first, any_common(<AnyGame*>after).ply[0], unseen)
    begin_event(events, Key.move, PLAYED)
    event_seat(events, Key.seat, seat)
    if is_secret(before, action, unseen):
        put_word(&events.sink, Key.move, move.kind)
        put_item(&events.sink, NONE_ITEM, Key.action, 0)
    else:
        put_item(&events.sink, MOVE_ITEM, Key.move, action)
        put_number(&events.sink, Key.action, action)
    put_word(&events.sink, Key.kind, move.kind)
    last_event(events).cards = move.cards & ~unseen
    put_card_set(&events.sink, Key.cards, move.cards & ~unseen)
    any_tell_move(before, seat, move, after, events)
    tell_score(after, events)


cdef inline void ending_events(
    const AnyGame* game, Endings endings, int way, uint32_t first, Events* events
) noexcept nogil:
    """None, unless that ending has come."""
    cdef AnyGame outcome
    open_events(events, first, any_common(<AnyGame*>game).ply[0], 0)
    if not endings.by[way]:
        return
    if way == FINISHED:
        begin_event(events, Key.finish, NO_NEWS)
        return
    begin_event(events, Key.concede if way == CONCEDED else Key.resign, NO_NEWS)
    event_seat(events, Key.seat, endings.by[way] - 1)
    if way == CONCEDED:
        outcome_of_game(&outcome, game, endings)
        tell_score(&outcome, events)


cdef inline void write_news(const Events* events, Text* text) noexcept nogil:
    """For an information key: a word for each thing in them that the moves do not tell."""
    cdef const Event* event
    cdef Cards cards
    cdef int index
    for index in range(events.count):
        event = &events.told[index]
        cards = event.cards if event.role in (DEALT, CENTRE_DEALT, TURNED_UP) else 0
        if event.role == FIRST_LEAD:
            add_string(text, " leader=")
            add_seat(text, event.seat)
        elif cards or event.role in (BOTTOM_SHOWN, HELD_SHOWN):
            add_char(text, c" ")
            add_string(text, key_name(event.type))
            if cards and event.seat != NOBODY:
                add_seat(text, event.seat)
            add_char(text, c"=")
            cards = cards or bit(event.card)
            while cards:
                add_card(text, lowest(cards))
                cards = without_lowest(cards)
