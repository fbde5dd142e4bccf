# What follows from a game's rules in the same way for every game.

from libc.stdint cimport uint32_t, uint8_t

from kozyr.base.bits cimport quotient
from kozyr.base.cards cimport Cards
from kozyr.base.rng cimport Rng, shuffle
from kozyr.base.seats cimport MAX_SEATS, NOBODY, side_count, side_of
from kozyr.base.stock cimport Stock, stock_fill
from kozyr.base.verdicts cimport SOUND
from kozyr.dispatch.rules cimport (
    Position, action_count, deck_fault, deck_size, high_score_wins, side_score,
)


# Where a position keeps what all have. It is never stored.
cdef struct Common:
    int players
    int teams
    int turn
    int deck_size
    int action_count
    size_t size
    uint8_t* dealer
    uint32_t* ply
    Cards* hands
    Stock* stock


cdef inline Common common(Position* game) noexcept nogil:
    return Common(
        game.rules.players, game.rules.teams, game.turn, deck_size(game), action_count(game),
        sizeof(Position), &game.dealer, &game.ply, &game.hands[0], &game.stock,
    )


cdef inline int turn(const Position* game) noexcept nogil:
    return game.turn


cdef inline bint is_over(const Position* game) noexcept nogil:
    return game.turn == NOBODY


cdef inline int sides(const Position* game) noexcept nogil:
    return side_count(game.rules.players, game.rules.teams)


cdef inline int side(const Position* game, int seat) noexcept nogil:
    return side_of(seat, game.rules.teams)


cdef inline void shuffle_deck(Position* game, Rng* rng) noexcept nogil:
    """Put a shuffled deck in the stock of a blank position: all zeros but rules and dealer."""
    stock_fill(&game.stock, deck_size(game))
    while True:
        shuffle(game.stock.cards, deck_size(game), rng)
        if deck_fault(game) == SOUND:
            return


cdef inline void gains_among(const Position* game, int size, int* gains) noexcept nogil:
    """`side_gains`, for a caller that knows how many sides there are."""
    cdef int scores[MAX_SEATS]
    cdef int index, total = 0, sign = 1 if high_score_wins(game) else -1
    for index in range(size):
        scores[index] = side_score(game, index, 0)
        total += scores[index]
    for index in range(size):
        gains[index] = sign * (scores[index] * size - total)


cdef inline void side_gains(const Position* game, int* gains) noexcept nogil:
    """Each side's return in a finished game, times `sides - 1` to keep it whole."""
    gains_among(game, sides(game), gains)


cdef inline int seat_score(const Position* game, int seat, Cards unseen) noexcept nogil:
    return side_score(game, side(game, seat), unseen)


cdef inline void seat_returns(const Position* game, double* returns) noexcept nogil:
    cdef int gains[MAX_SEATS]
    cdef int seat
    cdef double share = sides(game) - 1
    if game.turn == NOBODY:
        side_gains(game, gains)
    for seat in range(game.rules.players):
        returns[seat] = quotient(gains[side(game, seat)], share) if game.turn == NOBODY else 0
