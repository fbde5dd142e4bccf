# What a game tells its events to. The sink gets each whole, as one seat sees it. Beside that, a
# short record keeps what trackers and information keys need.

from libc.stdint cimport uint32_t

from kozyr.base.bits cimport bit, count, has
from kozyr.base.cards cimport NO_CARD, Cards
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport (
    DICT_ITEM, Sink, end_group, put_card, put_card_set, put_item, put_number, put_seat, put_word,
)
from kozyr.base.seats cimport NOBODY
from kozyr.base.stock cimport Stock


# What an event says about where cards were.
cdef enum Role:
    NO_NEWS  # All of it follows from the moves.
    PLAYED  # The cards, and any `card`, came from the seat's hand.
    DEALT  # The top of the stock went to the seat.
    CENTRE_DEALT  # It went to the centre, where `card` was the last to be turned up.
    BOTTOM_SHOWN  # `card` was the deck's last.
    HELD_SHOWN  # `card` is in the seat's first hand.
    TURNED_UP  # Cards that lay face down may be among these.
    FIRST_LEAD


cdef enum:
    MAX_EVENTS = 20  # The end of a bout among six has 15.


cdef struct Event:
    Role role
    int type  # A key.
    int seat
    int count
    int card
    Cards cards  # Those of the `count` that are seen.


cdef struct Events:
    Cards unseen  # After the move.
    uint32_t ply
    uint32_t first  # The first one's index.
    int count
    Event told[MAX_EVENTS]
    Sink sink


cdef inline void open_events(
    Events* events, uint32_t first, uint32_t ply, Cards unseen
) noexcept nogil:
    events.first, events.ply, events.unseen = first, ply, unseen
    events.count = events.sink.size = 0


cdef inline Event* last_event(Events* events) noexcept nogil:
    return &events.told[events.count - 1]


cdef inline void begin_event(Events* events, int type, Role role) noexcept nogil:
    if events.count:
        end_group(&events.sink)
    put_item(&events.sink, DICT_ITEM, 0, 0)
    put_number(&events.sink, Key.index, events.first + events.count)
    put_number(&events.sink, Key.ply, events.ply)
    put_word(&events.sink, Key.type, type)
    events.count += events.count < MAX_EVENTS
    last_event(events)[0] = Event(role, type, NOBODY, 0, NO_CARD, 0)


cdef inline void event_seat(Events* events, int key, int seat) noexcept nogil:
    last_event(events).seat = seat
    put_seat(&events.sink, key, seat)


cdef inline void event_card(Events* events, int key, int card) noexcept nogil:
    last_event(events).card = card
    put_card(&events.sink, key, card)


cdef inline void event_cards(Events* events, Cards cards) noexcept nogil:
    cdef Event* event = last_event(events)
    event.count, event.cards = count(cards), cards & ~events.unseen
    put_number(&events.sink, Key.count, event.count)
    put_card_set(&events.sink, Key.cards, event.cards)


cdef inline void seat_event(
    Events* events, int type, Role role, int seat, Cards cards
) noexcept nogil:
    begin_event(events, type, role)
    event_seat(events, Key.seat, seat)
    event_cards(events, cards)


cdef inline void tell_handing_out(
    Events* events, int type, const Stock* stock, int size, int left, const Cards* hands
) noexcept nogil:
    """The stock has gone from `size` cards down to `left`, and these `hands` have them. Each run
    that one seat got is an event."""
    cdef Cards run
    cdef int seat
    while size > left:
        seat, run = 0, 0
        while not has(hands[seat], stock.cards[size - 1]):
            seat += 1
        while size > left and has(hands[seat], stock.cards[size - 1]):
            size -= 1
            run |= bit(stock.cards[size])
        seat_event(events, type, DEALT, seat, run)
