# Trackers. JavaScript keeps each as bytes, and reads the items of its events from the sink.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.cards cimport NO_CARD, Cards
from kozyr.base.header cimport kozyr_position
from kozyr.base.rng cimport Rng, rng_seeded
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.c.positions cimport hold, tagged
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.tagged cimport HOLDS_GAME, HOLDS_VIEW
from kozyr.tracking.belief cimport SOME_DEAL, Fitting, check_tracker, sample_once
from kozyr.tracking.deals cimport VisibleDeal, observe_sights
from kozyr.tracking.following cimport ILLEGAL, Following, MoveEntry, follow_move
from kozyr.tracking.retracing cimport SeenMove, retrace
from kozyr.tracking.tracker cimport Tracker, observe_ending, observe_move, observe_start


cdef public int wasm_tracker_size() noexcept nogil:
    return sizeof(Tracker)


cdef public void wasm_observe_start(
    Tracker* tracker, const kozyr_position* start, int seat, bint dealt, bint appointed
) noexcept nogil:
    cdef Cards unseen = tagged(start).unseen
    observe_start(tracker, &tagged(start).game, seat_given(seat), unseen, dealt, appointed, &told)


cdef public void wasm_observe_move(
    Tracker* tracker, const kozyr_position* before, int seat, int action,
    const kozyr_position* after,
) noexcept nogil:
    observe_move(tracker, &tagged(before).game, seat, action, &tagged(after).game, &told)


cdef public void wasm_observe_ending(Tracker* tracker, int way, int seat) noexcept nogil:
    observe_ending(tracker, way, seat, &told)


cdef public int wasm_observe_sights(
    Tracker* tracker, const kozyr_position* blank, int seat, int dealer, int leader, bint appointed,
    int bottom, int lowest_trump, const uint8_t* hand, int hand_size, const uint8_t* centre,
    int centre_size,
) noexcept nogil:
    """Returns a `Reading`."""
    cdef VisibleDeal sights = VisibleDeal(
        seat_given(seat), seat_given(dealer), seat_given(leader), appointed,
        min(bottom, <int>NO_CARD), min(lowest_trump, <int>NO_CARD), hand_size, hand, centre_size,
        centre,
    )
    return observe_sights(tracker, &tagged(blank).game, &sights, &told)


cdef public int wasm_follow(
    Tracker* tracker, kozyr_position* refused, int seat, int action, bint is_secret,
    bint is_complete, uint8_t* cards, int size,
) noexcept nogil:
    """Returns a `Following`. For an illegal move, that is above the id that the game refuses."""
    cdef MoveEntry entry = MoveEntry(seat, action, is_secret, is_complete, size, cards)
    cdef AnyGame game
    cdef Following outcome = follow_move(tracker, &entry, &game, &told)
    if outcome == ILLEGAL:
        hold(refused, &game, HOLDS_GAME, NOBODY, 0)
    return <int>outcome << 16 | entry.action


cdef public int wasm_check_tracker(const Tracker* tracker) noexcept nogil:
    """This and the next two return a `Fitting`."""
    return check_tracker(tracker, &told.sink)


cdef public int wasm_tracker_sample(
    kozyr_position* sample, const Tracker* tracker, uint64_t seed
) noexcept nogil:
    cdef Rng rng = rng_seeded(seed)
    cdef AnyGame game
    cdef Fitting fit = sample_once(&tracker.view, tracker.unseen, &tracker.seen, &game, &rng)
    hold(sample, &game, HOLDS_GAME, NOBODY, 0)
    return fit


cdef public int wasm_retrace(
    kozyr_position* blank, SeenMove* moves, int size, const Tracker* first, const Tracker* last,
    uint64_t seed,
) noexcept nogil:
    """The blank position becomes the start."""
    cdef Rng rng = rng_seeded(seed)
    cdef AnyGame start
    cdef Fitting fit = retrace(&start, &tagged(blank).game, first, last, moves, size, &rng)
    if fit == SOME_DEAL:
        hold(blank, &start, HOLDS_GAME, NOBODY, 0)
    return fit


cdef public void wasm_tracker_view(kozyr_position* view, const Tracker* tracker) noexcept nogil:
    hold(view, &tracker.view, HOLDS_VIEW, tracker.seat, tracker.unseen)


cdef public void wasm_last_move(SeenMove* move, const Tracker* tracker) noexcept nogil:
    move[0] = SeenMove(tracker.action, 0, tracker.mover, tracker.is_secret)
