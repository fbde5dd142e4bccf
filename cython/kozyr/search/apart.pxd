# The rules as real calls, for all but the innermost loops.
#
# The kernels force inlining, and a move of Durak is some kilobytes of code. Calling through a
# pointer that the compiler cannot see through leaves one copy for all these callers.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.core.cards cimport Cards
from kozyr.core.game cimport (
    Position, deal, legal_moves, play, play_random, position_key, shuffle_deck,
)
from kozyr.core.knowledge cimport redeal
from kozyr.core.rng cimport Rng
from kozyr.core.seats cimport NOBODY


cdef extern from * nogil:
    """
    typedef void (*kozyr_function)(void);
    static CYTHON_INLINE kozyr_function kozyr_apart(volatile kozyr_function function) {
        return function;
    }
    """
    ctypedef void (*Function "kozyr_function")() noexcept
    Function apart "kozyr_apart" (Function function) noexcept


cdef inline void deal_afresh(Position* blank, Rng* rng) noexcept nogil:
    shuffle_deck(blank, rng)
    deal(blank, NOBODY)


cdef inline void call_deal(Position* blank, Rng* rng) noexcept nogil:
    cdef Function call = apart(<Function>deal_afresh[Position])
    (<void (*)(Position*, Rng*) noexcept nogil>call)(blank, rng)


cdef inline void call_redeal(Position* game, Cards unseen, Rng* rng) noexcept nogil:
    cdef Function call = apart(<Function>redeal[Position])
    (<void (*)(Position*, Cards, Rng*) noexcept nogil>call)(game, unseen, rng)


cdef inline int call_legal_moves(const Position* game, int seat, uint16_t* moves) noexcept nogil:
    cdef Function call = apart(<Function>legal_moves[Position])
    return (<int (*)(const Position*, int, uint16_t*) noexcept nogil>call)(game, seat, moves)


cdef inline void call_play(Position* game, int seat, int move) noexcept nogil:
    cdef Function call = apart(<Function>play[Position])
    (<void (*)(Position*, int, int) noexcept nogil>call)(game, seat, move)


cdef inline void call_play_random(Position* game, Rng* rng) noexcept nogil:
    cdef Function call = apart(<Function>play_random[Position])
    (<int (*)(Position*, Rng*) noexcept nogil>call)(game, rng)


cdef inline uint64_t call_position_key(const Position* game) noexcept nogil:
    cdef Function call = apart(<Function>position_key[Position])
    return (<uint64_t (*)(const Position*) noexcept nogil>call)(game)
