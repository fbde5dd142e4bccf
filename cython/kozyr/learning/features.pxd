# A seat's view as numbers for a learner. The layout is versioned, so it is never changed in place.
#
# Every set of cards is masked by what the seat has not seen, so a true position and the
# seat's view of it give the same numbers.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint16_t, uint8_t
from libc.string cimport memset

from kozyr.base.ai.arrays cimport Array
from kozyr.base.ai.features cimport (
    FeatureWriter, NoteSegment, around, put_bits, put_cards, put_count, put_seats,
)
from kozyr.base.bits cimport count
from kozyr.base.cards cimport Cards
from kozyr.base.noinline cimport noinline
from kozyr.base.seats cimport NOBODY, only
from kozyr.dispatch.features cimport put_features
from kozyr.dispatch.rules cimport Position, action_count
from kozyr.dispatch.usual cimport four_take_turns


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


cdef inline void write_features(
    const Position* game, int seat, Cards unseen, void* out, bint in_bytes, int players
) noexcept nogil:
    cdef FeatureWriter writer = FeatureWriter(
        <float*>out, <uint8_t*>out, in_bytes, NULL, NULL, 0 if seat == NOBODY else seat,
        players, ~unseen,
    )
    put_view(game, seat, &writer)


cdef inline int usual_players(const Position* game) noexcept nogil:
    return 4 if four_take_turns(game) else 2


cdef inline void write_either(
    const Position* game, int seat, Cards unseen, void* out, bint in_bytes
) noexcept nogil:
    """Each is compiled apart."""
    if not in_bytes:
        write_features(game, seat, unseen, out, False, game.rules.players)
    elif game.rules.players == usual_players(game):
        write_features(game, seat, unseen, out, True, usual_players(game))
    else:
        write_features(game, seat, unseen, out, True, game.rules.players)


cdef inline void encode(
    const Position* game, int seat, Cards unseen, const Array* out, ptrdiff_t start
) noexcept nogil:
    """Into floats or bytes, from item `start` on. A spectator, NOBODY, looks from seat 0."""
    cdef void (*call)(const Position*, int, Cards, void*, bint) noexcept nogil
    call = write_either[Position]
    noinline(&call)
    call(game, seat, unseen, <char*>out.data + start * out.item_size, out.item_size == 1)


cdef inline void write_mask(
    const Position* game, const uint16_t* moves, int size, const Array* out, ptrdiff_t row
) noexcept nogil:
    cdef uint8_t* mask = <uint8_t*>out.data + row * action_count(game)
    cdef int index
    # Knowing its bounds, GCC would clear it with an instruction that is slow to start.
    cdef volatile size_t length = action_count(game)
    memset(mask, 0, length)
    for index in range(4 if size else 0):  # Most have no more, and this needs no guess how many.
        mask[moves[min(index, size - 1)]] = 1
    for index in range(4, size):
        mask[moves[index]] = 1


cdef inline void describe_features(
    const Position* game, NoteSegment note, void* state
) noexcept nogil:
    cdef FeatureWriter writer = FeatureWriter(
        NULL, NULL, False, note, state, 0, game.rules.players, 0
    )
    put_view(game, 0, &writer)
