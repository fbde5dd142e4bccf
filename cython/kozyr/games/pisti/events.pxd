# The events of Pişti.

from kozyr.base.bits cimport bit, lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.io.events cimport (
    BOTTOM_SHOWN, CENTRE_DEALT, NO_NEWS, TURNED_UP, Events, Role, begin_event, event_card,
    event_cards, event_seat, seat_event, tell_handing_out,
)
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport put_flag, put_number, put_seat_set
from kozyr.base.moves cimport MoveParts
from kozyr.base.packets cimport PACKET
from kozyr.base.seats cimport NOBODY, all_seats, side_count, side_of, team_of
from kozyr.base.verdicts cimport BLUFF, CHALLENGE, PLAY
from kozyr.games.pisti.bluffs cimport pisti_bluffer
from kozyr.games.pisti.rules cimport Pisti, pisti_bonus, pisti_captures, pisti_sweeper


cdef inline void pisti_side_event(
    const Pisti* game, Events* events, int type, Role role, int side, Cards cards
) noexcept nogil:
    """A side is named by its lowest seat."""
    begin_event(events, type, role)
    event_seat(events, Key.seat, side)
    if game.rules.teams:
        put_seat_set(&events.sink, Key.seats, team_of(side) & all_seats(game.rules.players))
    event_cards(events, cards)


cdef inline void pisti_tell_deal(const Pisti* game, bint appointed, Events* events) noexcept nogil:
    begin_event(events, Key.centre, CENTRE_DEALT)
    event_card(events, Key.top, game.top)
    event_cards(events, game.pile)
    tell_handing_out(events, Key.deal, &game.stock, DECK_SIZE - PACKET, game.stock.size, game.hands)
    if game.bottom != NO_CARD:
        begin_event(events, Key.bottom, BOTTOM_SHOWN)
        event_card(events, Key.card, game.bottom)


cdef inline void pisti_tell_bonus(
    const Pisti* before, int seat, const Pisti* after, Events* events
) noexcept nogil:
    cdef int side = side_of(seat, after.rules.teams)
    cdef int earlier = before.pistis[side] + before.jack_pistis[side]
    if after.pistis[side] + after.jack_pistis[side] != earlier:
        begin_event(events, Key.pisti, NO_NEWS)
        event_seat(events, Key.seat, seat)
        put_number(&events.sink, Key.points, pisti_bonus(after, side) - pisti_bonus(before, side))
        if after.pile:  # A false bluff was challenged.
            put_flag(&events.sink, Key.caught, True)


cdef inline void pisti_tell_face_down(const Pisti* game, Events* events) noexcept nogil:
    """At the end, all of it is turned up."""
    cdef Cards believed
    cdef int side
    begin_event(events, Key.reveal, TURNED_UP)
    event_cards(events, game.face_down)
    for side in range(side_count(game.rules.players, game.rules.teams)):
        believed = game.believed & game.captured[side]
        if believed:
            pisti_side_event(game, events, Key.bluffs_revealed, TURNED_UP, side, believed)


cdef inline void pisti_tell_move(
    const Pisti* before, int seat, MoveParts move, const Pisti* after, Events* events
) noexcept nogil:
    if move.kind == BLUFF:
        return
    cdef int player = seat if move.kind == PLAY else pisti_bluffer(before)
    cdef Cards played = move.cards if move.kind == PLAY else bit(before.bluff)
    if move.kind == CHALLENGE:
        seat_event(events, Key.bluff_shown, TURNED_UP, player, played)
    if after.turn == NOBODY and not pisti_captures(before, lowest(played)):
        pisti_side_event(
            after, events, Key.sweep, NO_NEWS, pisti_sweeper(after), before.pile | played
        )
    elif not after.pile:
        seat_event(events, Key.capture, TURNED_UP, player, before.pile | played)
    pisti_tell_bonus(before, seat if after.pile else player, after, events)
    tell_handing_out(
        events, Key.deal, &before.stock, before.stock.size, after.stock.size, after.hands
    )
    if after.turn == NOBODY:
        pisti_tell_face_down(after, events)
