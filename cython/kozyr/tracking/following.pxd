# Following a move at a table whose deck is not known.
#
# The move is played in a determinization in which the mover has the cards for it. So the rules
# judge it and tell its events, and none is stated here. When an event shows a card that was only a
# stand-in, put there arbitrarily, the real card is pinned to that place, and the move is replayed.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport bit, count, has, lowest
from kozyr.base.cards cimport DECK_SIZE, Cards, highest_cards
from kozyr.base.io.events cimport Event, Events
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport (
    Sink, begin_phrase, problem, put_card, put_card_set, put_number, put_seat, put_sequence,
    put_word,
)
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.base.stock cimport stock_cards
from kozyr.base.verdicts cimport EXCHANGE_NOT_HELD, LEGAL, NOT_IN_HAND, Refusal
from kozyr.dispatch.any_game cimport (
    AnyGame, any_common, any_copy, any_move_parts, any_play, any_refusal, any_unseen_by,
)
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.inference cimport any_cards_barred, any_cards_lacked, any_cards_needed
from kozyr.observation.events cimport move_events
from kozyr.tracking.determinization cimport Layout, determinize, layout_of
from kozyr.tracking.tracker cimport Tracker, observe_move, secret_move


cdef enum Following:
    FOLLOWED
    ILLEGAL  # The rules refuse the entry's action, in the determinization.
    IMPOSSIBLE  # The sink of the events says why.


cdef struct MoveEntry:
    int seat
    int action
    bint is_secret  # Its card was played face down, so the action does not name it.
    bint is_complete  # The cards are all those of the move's events, and not only the new ones.
    int size
    uint8_t* cards  # Those that it brings into sight, in order. They are used up.


cdef inline void allow_holding(
    Cards* allowed, const Tracker* tracker, int mover, Cards held, Cards lacked
) noexcept nogil:
    cdef Layout layout = layout_of(&tracker.view, tracker.unseen)
    cdef Cards cards
    cdef int index, seat
    for index in range(layout.size):
        allowed[index] = tracker.unseen & ~held
    for seat in range(MAX_SEATS):
        cards = tracker.unseen & ~(lacked if seat == mover else held)
        cards &= ~tracker.seen.lacks[seat] & ~any_cards_barred(&tracker.view, seat)
        for index in range(layout.starts[seat], layout.starts[seat + 1]):
            allowed[index] = cards


cdef inline void determinize_holding(
    AnyGame* game, const Tracker* tracker, int seat, Cards cards
) noexcept nogil:
    """A game that could be the real one, in which the seat holds these cards if it can."""
    cdef Cards allowed[DECK_SIZE]
    cdef uint8_t supply[DECK_SIZE]
    allow_holding(allowed, tracker, seat, cards, 0)
    determinize(game, &tracker.view, tracker.unseen, allowed, supply)


cdef inline void tell_whereabouts(
    const Tracker* tracker, int card, Sink* sink, int key
) noexcept nogil:
    """Of a card that is not unseen."""
    cdef Common shared = any_common(<AnyGame*>&tracker.view)
    cdef int seat = 0
    while seat < shared.players and not has(shared.hands[seat], card):
        seat += 1
    if seat < shared.players:
        begin_phrase(sink, key, Key.tracker, Key.in_hand)
        put_seat(sink, Key.seat, seat)
    elif has(stock_cards(shared.stock), card):
        begin_phrase(sink, key, Key.tracker, Key.at_bottom)
    elif has(highest_cards(shared.deck_size), card):
        begin_phrase(sink, key, Key.tracker, Key.gone)
    else:
        begin_phrase(sink, key, Key.position, Key.not_in_deck)
        put_number(sink, Key.size, shared.deck_size)
    put_card(sink, Key.card, card)


cdef inline Following cannot_hold(
    const Tracker* tracker, const MoveEntry* entry, Cards needed, AnyGame* game, Sink* sink
) noexcept nogil:
    """Why a seat cannot make a move that needs these cards, or that no hand of its would allow."""
    determinize_holding(game, tracker, entry.seat, needed)
    cdef Cards lacking = needed & ~any_common(game).hands[entry.seat]
    cdef Refusal refusal = any_refusal(game, entry.seat, entry.action)
    cdef bint for_lack = lacking and refusal in (NOT_IN_HAND, EXCHANGE_NOT_HELD)
    if refusal != LEGAL and (entry.seat == tracker.seat or not for_lack):
        return ILLEGAL
    put_seat(problem(sink, Key.tracker, Key.cannot_play), Key.seat, entry.seat)
    put_card_set(sink, Key.cards, lacking or needed)
    if lacking & ~tracker.unseen:
        tell_whereabouts(tracker, lowest(lacking & ~tracker.unseen), sink, Key.cause)
    else:
        begin_phrase(sink, Key.cause, Key.tracker, Key.ruled_out)
    return IMPOSSIBLE


cdef inline bint has_repeat(const uint8_t* cards, int size, Cards seen, Sink* sink) noexcept nogil:
    cdef int index
    for index in range(size):
        if has(seen, cards[index]):
            put_card(problem(sink, Key.tracker, Key.seen_twice), Key.card, cards[index])
            return True
        seen |= bit(cards[index])
    return False


cdef inline void drop_cards(MoveEntry* entry, Cards dropped) noexcept nogil:
    """And any repeats."""
    cdef int index, size = 0
    for index in range(entry.size):
        if not has(dropped, entry.cards[index]):
            dropped |= bit(entry.cards[index])
            entry.cards[size], size = entry.cards[index], size + 1
    entry.size = size


cdef inline Cards real_cards(
    const Tracker* tracker, MoveEntry* entry, const Event* event, Cards unknown, Sink* sink
) noexcept nogil:
    """Take off the entry those that the event shows in place of its stand-ins. 0 on a problem."""
    cdef Cards standins = event.cards & unknown, cards = 0
    cdef int index, due = count(standins)
    drop_cards(entry, event.cards & ~standins)
    if not entry.size and standins == unknown:  # No other cards are left, so none need be given.
        return standins
    if entry.size < due:
        problem(sink, Key.tracker, Key.cards_due if event.seat == NOBODY else Key.seat_cards_due)
        put_word(sink, Key.type, event.type)
        put_seat(sink, Key.seat, event.seat)
        put_number(sink, Key.count, due)
        put_number(sink, Key.found, entry.size)
        put_card_set(sink, Key.cards, event.cards & ~standins)
        return 0
    for index in range(due):
        cards |= bit(entry.cards[index])
    if cards & ~tracker.unseen:
        sink.size = 0
        tell_whereabouts(tracker, lowest(cards & ~tracker.unseen), sink, 0)
        return 0
    if has_repeat(entry.cards, due, ~unknown, sink):
        return 0
    drop_cards(entry, cards)
    return cards


cdef inline Following follow_move(
    Tracker* tracker, MoveEntry* entry, AnyGame* game, Events* events
) noexcept nogil:
    """The tracker changes only if the move is followed. What the move shows may yet contradict
    the first lead or a redeal rule, which `check_tracker` finds."""
    cdef Cards allowed[DECK_SIZE]
    cdef uint8_t supply[DECK_SIZE]
    cdef AnyGame after
    cdef Sink* sink = &events.sink
    cdef MoveParts move = any_move_parts(&tracker.view, entry.action)
    cdef Cards needed = 0 if entry.is_secret else any_cards_needed(&tracker.view, move)
    cdef Cards unknown = tracker.unseen & ~needed, shown, cards
    cdef int index, number, secret = entry.action
    if entry.is_complete:
        drop_cards(entry, ~unknown)
    elif has_repeat(entry.cards, entry.size, 0, sink):
        return IMPOSSIBLE
    allow_holding(allowed, tracker, entry.seat, needed, any_cards_lacked(&tracker.view, move))
    if not determinize(game, &tracker.view, tracker.unseen, allowed, supply) or (
        needed & ~any_common(game).hands[entry.seat]
    ):
        return cannot_hold(tracker, entry, needed, game, sink)
    while True:
        if entry.is_secret:
            entry.action = secret_move(game, secret, any_common(game).hands[entry.seat])
        if any_refusal(game, entry.seat, entry.action) != LEGAL:
            return ILLEGAL
        any_copy(&after, game)
        any_play(&after, entry.seat, entry.action)
        move_events(
            game, entry.seat, entry.action, &after, any_unseen_by(&after, tracker.seat), 0, events
        )
        number, shown = 1, 0
        while number < events.count and not events.told[number].cards & unknown:
            number, shown = number + 1, shown | events.told[number].cards
        if number == events.count:
            break
        cards = real_cards(tracker, entry, &events.told[number], unknown, sink)
        if not cards:
            return IMPOSSIBLE
        for index in range(count(tracker.unseen)):
            if has(events.told[number].cards & unknown, supply[index]):
                allowed[index] &= cards
        unknown &= ~cards
        if not determinize(game, &tracker.view, tracker.unseen, allowed, supply):
            put_card_set(problem(sink, Key.tracker, Key.not_there), Key.cards, cards)
            return IMPOSSIBLE
    drop_cards(entry, shown)
    if entry.size:
        problem(sink, Key.tracker, Key.not_shown)
        put_sequence(sink, Key.cards, entry.cards, entry.size)
        return IMPOSSIBLE
    observe_move(tracker, game, entry.seat, entry.action, &after, events)
    return FOLLOWED
