# The events of Dost Kazığı.

from kozyr.base.cards cimport DECK_SIZE, NO_CARD
from kozyr.base.io.events cimport (
    CENTRE_DEALT, NO_NEWS, Events, begin_event, event_card, event_cards, event_seat,
    tell_handing_out,
)
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport put_seat
from kozyr.base.moves cimport MoveParts
from kozyr.base.packets cimport PACKET
from kozyr.base.seats cimport NOBODY
from kozyr.games.dost_kazigi.facts cimport dost_tell_penalties
from kozyr.games.dost_kazigi.rules cimport DostKazigi


cdef inline void dost_tell_deal(
    const DostKazigi* game, bint appointed, Events* events
) noexcept nogil:
    begin_event(events, Key.centre, CENTRE_DEALT)
    event_card(events, Key.top, NO_CARD)
    event_cards(events, game.table)
    tell_handing_out(events, Key.deal, &game.stock, DECK_SIZE - PACKET, game.stock.size, game.hands)


cdef inline void dost_tell_route(MoveParts move, Events* events) noexcept nogil:
    put_seat(&events.sink, Key.source, move.source)
    put_seat(&events.sink, Key.destination, move.destination)


cdef inline void dost_tell_move(
    const DostKazigi* before, int seat, MoveParts move, const DostKazigi* after, Events* events
) noexcept nogil:
    dost_tell_route(move, events)
    if move.destination != NOBODY:
        begin_event(events, Key.penalty, NO_NEWS)
        event_seat(events, Key.seat, seat)
        dost_tell_route(move, events)
        dost_tell_penalties(after, &events.sink, Key.penalties)
        event_cards(events, after.piles[move.destination] & ~before.piles[move.destination])
    tell_handing_out(
        events, Key.deal, &before.stock, before.stock.size, after.stock.size, after.hands
    )
