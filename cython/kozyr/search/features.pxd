# A seat's view as numbers for a learner. src/kozyr/_features.py names the segments, in this
# order; the layout is versioned, so it is never changed in place.
#
# Every set of cards is masked by what the seat has not seen, so a true position and the
# seat's view of it give the same numbers.

from libc.string cimport memcpy

from kozyr.core.bits cimport bit, count, has, quotient
from kozyr.core.cards cimport RANK_COUNT, Cards, rank_of
from kozyr.core.dost_kazigi cimport DostKazigi, dost_pile_penalty, dost_top
from kozyr.core.durak cimport Durak, durak_must_answer, durak_oldest_open
from kozyr.core.game cimport Position, is_over, side, sides
from kozyr.core.pisti cimport Pisti, pisti_score
from kozyr.core.seats cimport NOBODY, Seats, only


cdef extern from * nogil:
    """
    #define KOZYR_NIBBLE(n) {(n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3}
    #define KOZYR_NIBBLES(n) \\
        KOZYR_NIBBLE(n), KOZYR_NIBBLE(n + 1), KOZYR_NIBBLE(n + 2), KOZYR_NIBBLE(n + 3)
    static const float kozyr_nibbles[16][4] = {
        KOZYR_NIBBLES(0), KOZYR_NIBBLES(4), KOZYR_NIBBLES(8), KOZYR_NIBBLES(12)};
    """
    const float NIBBLES "kozyr_nibbles" [16][4]


cdef enum:
    MAX_FEATURES = 1024


cdef struct Pen:
    float* out
    int seat
    int players
    Cards seen


cdef inline void put(Pen* pen, float value) noexcept nogil:
    pen.out[0] = value
    pen.out += 1


cdef inline void put_count(Pen* pen, int cards) noexcept nogil:
    put(pen, cards * <float>0.125)


cdef inline void put_points(Pen* pen, int points) noexcept nogil:
    put(pen, points * <float>0.015625)


cdef inline void put_bits(Pen* pen, Cards bits, int size) noexcept nogil:
    cdef int index
    for index in range(size):
        put(pen, has(bits, index))


cdef inline void put_cards(Pen* pen, Cards cards) noexcept nogil:
    cdef int rank
    for rank in range(RANK_COUNT):
        memcpy(pen.out + 4 * rank, NIBBLES[cards >> (4 * rank) & 15], 4 * sizeof(float))
    pen.out += 4 * RANK_COUNT


cdef inline int around(const Pen* pen, int steps) noexcept nogil:
    """The seat that many places after the observer."""
    return pen.seat + steps - pen.players * (pen.seat + steps >= pen.players)


cdef inline void put_seats(Pen* pen, Seats seats) noexcept nogil:
    cdef int steps
    for steps in range(pen.players):
        put(pen, has(seats, around(pen, steps)))


cdef inline void put_pisti(Pen* pen, const Pisti* game) noexcept nogil:
    cdef int steps
    put_cards(pen, game.pile & pen.seen)
    put_cards(pen, bit(game.top))
    put_cards(pen, bit(game.bottom))
    for steps in range(sides(game)):
        put_cards(pen, game.captured[side(game, around(pen, steps))] & pen.seen)
    put_count(pen, count(game.pile))
    for steps in range(sides(game)):
        put_count(pen, count(game.captured[side(game, around(pen, steps))]))
    for steps in range(sides(game)):
        put_points(pen, pisti_score(game, side(game, around(pen, steps)), ~pen.seen))
    for steps in range(sides(game)):
        put(pen, game.last_capture == side(game, around(pen, steps)))


cdef inline void put_durak(Pen* pen, const Durak* game) noexcept nogil:
    cdef int steps
    for steps in range(pen.players):
        put_cards(pen, game.hands[around(pen, steps)] & game.known)
    put_cards(pen, game.open)
    put_cards(pen, bit(game.attacks[durak_oldest_open(game)]) if durak_must_answer(game) else 0)
    put_cards(pen, game.table ^ game.open)
    put_cards(pen, game.discard)
    put_cards(pen, bit(game.stock.cards[0]) if game.stock.size else 0)
    put_bits(pen, bit(game.trump), 4)
    put_seats(pen, only(game.attacker))
    put_seats(pen, 0 if is_over(game) else only(game.defender))
    put_seats(pen, only(game.leader))
    put_seats(pen, game.passed)
    put_seats(pen, ~game.playing)
    put_count(pen, game.limit - game.attack_count)
    put(pen, game.taking)
    put(pen, game.shown)
    put(pen, game.transfer_barred)
    put(pen, game.lower_limit)
    put(pen, <float>quotient(game.idle_bouts, game.rules.stalemate_bouts))


cdef inline void put_dost(Pen* pen, const DostKazigi* game) noexcept nogil:
    cdef int steps
    put_cards(pen, game.table)
    for steps in range(pen.players):
        put_cards(pen, game.piles[around(pen, steps)])
    for steps in range(pen.players):
        put_bits(pen, bit(rank_of(dost_top(game, around(pen, steps)))), RANK_COUNT)
    for steps in range(pen.players):
        put_seats(pen, game.barred >> (4 * around(pen, steps)) & 15)
    for steps in range(pen.players):
        put_points(pen, dost_pile_penalty(game, around(pen, steps)))


cdef inline int encode(const Position* game, int seat, Cards unseen, float* out) noexcept nogil:
    """Write a seat's features, and count them. A spectator, NOBODY, looks from seat 0."""
    cdef Pen pen = Pen(out, 0 if seat == NOBODY else seat, game.rules.players, ~unseen)
    cdef int steps
    put_cards(&pen, 0 if seat == NOBODY else game.hands[seat])
    put_cards(&pen, unseen)
    put_bits(&pen, only(seat), pen.players)
    put_seats(&pen, only(game.turn))
    put_seats(&pen, only(game.dealer))
    for steps in range(pen.players):
        put_count(&pen, count(game.hands[around(&pen, steps)]))
    put_count(&pen, game.stock.size)
    if Position is Pisti:
        put_pisti(&pen, game)
    elif Position is Durak:
        put_durak(&pen, game)
    else:
        put_dost(&pen, game)
    return <int>(pen.out - out)
