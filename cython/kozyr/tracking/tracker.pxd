# A seat's information state: its view, and what its observations add to that. It has a fixed size,
# and holds nothing that the seat has not seen. The functions here bring it up to date from whole
# positions, which may be the true ones or any that look the same to the seat.
#
# Read this file, then observations.pxd, following.pxd and belief.pxd. They use these terms:
#
# - A slot is a position in the deck before the deal, and a holder is the seat or the face-down pool
#   that it was dealt to.
# - A place is where a card is now: a hand, the stock, face down, or out of play.
# - A stand-in is an unseen card that a view has put in an arbitrary place. See `conceal`.
# - The supply is a list of the unseen cards, in the order in which they fill the places.

from libc.stdint cimport uint16_t, uint32_t, uint8_t
from libc.string cimport memset

from kozyr.base.cards cimport Cards
from kozyr.base.endings cimport Endings
from kozyr.base.io.events cimport Events
from kozyr.base.pools cimport SECRET_POOL
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.any_game cimport (
    AnyGame, any_conceal_also, any_copy, any_forgotten_in, any_id_count, any_move_parts,
    any_secret_as,
)
from kozyr.dispatch.inference cimport any_cards_lacked, any_pool_cards
from kozyr.observation.events cimport ending_events, is_secret, move_events, start_events
from kozyr.tracking.observations cimport (
    Observations, note_answer, note_deal, note_events, note_position, note_secret,
)


cdef struct Tracker:
    AnyGame view
    Cards unseen
    uint32_t event_count
    uint16_t action  # Of the last move. One that `is_secret` has the same id whatever its card.
    uint8_t mover  # NOBODY if the last thing that happened was no move.
    uint8_t is_secret
    uint8_t seat
    uint8_t has_forgotten  # Some of the unseen cards are out of play.
    Endings endings
    Observations seen


cdef inline void observe_start(
    Tracker* tracker, const AnyGame* game, int seat, Cards unseen, bint dealt, bint appointed,
    Events* events,
) noexcept nogil:
    """`game` may be a view, with its `unseen` cards. A game has none."""
    cdef Cards forgotten = any_forgotten_in(game, unseen)
    memset(tracker, 0, sizeof(Tracker))
    any_copy(&tracker.view, game)
    tracker.seat, tracker.mover, tracker.has_forgotten = seat, NOBODY, forgotten != 0
    tracker.unseen = any_conceal_also(&tracker.view, seat, forgotten)
    start_events(game, dealt, appointed, tracker.unseen, events)
    tracker.event_count = events.count
    if dealt:
        note_deal(&tracker.seen, &tracker.view, appointed, events)
    else:
        note_position(&tracker.seen, &tracker.view, tracker.unseen)


cdef inline void observe_move(
    Tracker* tracker, const AnyGame* before, int seat, int action, const AnyGame* after,
    Events* events,
) noexcept nogil:
    cdef Cards forgotten = any_forgotten_in(before, tracker.unseen) if tracker.has_forgotten else 0
    any_copy(&tracker.view, after)
    tracker.unseen = any_conceal_also(&tracker.view, tracker.seat, forgotten)
    move_events(before, seat, action, after, tracker.unseen, tracker.event_count, events)
    tracker.event_count += events.count
    tracker.mover, tracker.is_secret = seat, is_secret(before, action, tracker.unseen)
    tracker.action = any_secret_as(before, action) if tracker.is_secret else action
    if tracker.is_secret:
        note_secret(&tracker.seen, seat)
    elif any_pool_cards(before, SECRET_POOL):
        note_answer(&tracker.seen, before, tracker.unseen)
    tracker.seen.lacks[seat] |= any_cards_lacked(before, any_move_parts(before, action))
    note_events(&tracker.seen, events)


cdef inline void observe_ending(Tracker* tracker, int way, int seat, Events* events) noexcept nogil:
    tracker.endings.by[way], tracker.mover = seat + 1, NOBODY
    ending_events(&tracker.view, tracker.endings, way, tracker.event_count, events)
    tracker.event_count += events.count


cdef inline int secret_move(const AnyGame* game, int secret, Cards cards) noexcept nogil:
    """A move like the secret one that plays one of these cards, if there is any."""
    cdef int action
    for action in range(secret, any_id_count(game)):
        if any_secret_as(game, action) == secret and any_move_parts(game, action).cards & cards:
            return action
    return secret
