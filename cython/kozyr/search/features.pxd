# A seat's view as numbers for a learner. The layout is versioned, so it is never changed in place.
#
# Every set of cards is masked by what the seat has not seen, so a true position and the
# seat's view of it give the same numbers.

from kozyr.base.bits cimport count
from kozyr.base.cards cimport Cards
from kozyr.base.features cimport (
    FeatureWriter, NoteSegment, around, put_bits, put_cards, put_count, put_seats,
)
from kozyr.base.seats cimport NOBODY, only
from kozyr.dispatch.features cimport put_features
from kozyr.dispatch.rules cimport Position


cdef inline void put_view(const Position* game, int seat, FeatureWriter* writer) noexcept nogil:
    cdef int steps
    put_cards(writer, "hand", 0 if seat == NOBODY else game.hands[seat])
    put_cards(writer, "unseen", ~writer.seen)
    put_bits(writer, "seat", only(seat), writer.players)
    put_seats(writer, "turn", only(game.turn))
    put_seats(writer, "dealer", only(game.dealer))
    for steps in range(writer.players):
        put_count(writer, "hand_sizes", count(game.hands[around(writer, steps)]))
    put_count(writer, "stock_size", game.stock.size)
    put_features(game, writer)


cdef inline void encode(const Position* game, int seat, Cards unseen, float* out) noexcept nogil:
    """A spectator, NOBODY, looks from seat 0."""
    cdef FeatureWriter writer = FeatureWriter(
        out, NULL, NULL, 0 if seat == NOBODY else seat, game.rules.players, ~unseen
    )
    put_view(game, seat, &writer)


cdef inline void describe_features(
    const Position* game, NoteSegment note, void* state
) noexcept nogil:
    cdef FeatureWriter writer = FeatureWriter(NULL, note, state, 0, game.rules.players, 0)
    put_view(game, 0, &writer)
