# The events of Durak.

from kozyr.base.bits cimport lowest, without_lowest
from kozyr.base.io.events cimport (
    BOTTOM_SHOWN, FIRST_LEAD, HELD_SHOWN, NO_NEWS, Events, begin_event, event_card, event_cards,
    event_seat, last_event, seat_event, tell_handing_out,
)
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport put_card, put_flag, put_number, put_seat, put_suit
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport NOBODY, Seats
from kozyr.base.verdicts cimport BEAT, EXCHANGE, SHOW, TAKE, TRANSFER
from kozyr.games.durak.deal cimport durak_lowest_trump
from kozyr.games.durak.declared cimport TRUMPS_TURNED
from kozyr.games.durak.facts cimport durak_target
from kozyr.games.durak.rules cimport Durak


cdef inline void durak_tell_bout(const Durak* game, Events* events) noexcept nogil:
    put_seat(&events.sink, Key.attacker, game.attacker)
    put_seat(&events.sink, Key.defender, NOBODY if game.turn == NOBODY else game.defender)
    put_number(&events.sink, Key.limit, game.limit)


cdef inline void durak_tell_deal(const Durak* game, bint appointed, Events* events) noexcept nogil:
    tell_handing_out(
        events, Key.deal, &game.stock, game.rules.deck_size, game.stock.size, game.hands
    )
    if game.rules.trumps == TRUMPS_TURNED:
        begin_event(events, Key.trump, BOTTOM_SHOWN)
        event_card(events, Key.card, game.stock.cards[0])
        put_suit(&events.sink, Key.suit, game.trump)
    if game.rules.show_lowest_trump and not appointed and durak_lowest_trump(game):
        begin_event(events, Key.lowest_trump, HELD_SHOWN)
        event_seat(events, Key.seat, game.leader)
        event_card(events, Key.card, lowest(durak_lowest_trump(game)))
    begin_event(events, Key.bout, FIRST_LEAD)
    last_event(events).seat = game.leader
    durak_tell_bout(game, events)
    if appointed:
        put_flag(&events.sink, Key.appointed, True)


cdef inline void durak_tell_end_of_bout(
    const Durak* before, MoveParts move, const Durak* after, Events* events
) noexcept nogil:
    cdef Seats gone = before.playing & ~after.playing
    if before.taking or move.kind == TAKE:
        seat_event(events, Key.pick_up, NO_NEWS, before.defender, before.table | move.cards)
    else:
        begin_event(events, Key.discard, NO_NEWS)
        event_cards(events, before.table | move.cards)
    tell_handing_out(
        events, Key.draw, &before.stock, before.stock.size, after.stock.size, after.hands
    )
    while gone:
        begin_event(events, Key.out, NO_NEWS)
        event_seat(events, Key.seat, lowest(gone))
        gone = without_lowest(gone)
    if after.turn != NOBODY:
        begin_event(events, Key.bout, NO_NEWS)
        durak_tell_bout(after, events)


cdef inline void durak_tell_move(
    const Durak* before, int seat, MoveParts move, const Durak* after, Events* events
) noexcept nogil:
    if move.kind == EXCHANGE:
        event_card(events, Key.given, after.stock.cards[0])
        put_card(&events.sink, Key.taken, before.stock.cards[0])
        return
    if move.kind == BEAT:
        put_card(&events.sink, Key.target, durak_target(before, move))
    elif move.kind == TRANSFER or move.kind == SHOW:
        durak_tell_bout(after, events)
    if not after.table:
        durak_tell_end_of_bout(before, move, after, events)
