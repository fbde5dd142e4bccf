# The rules as real calls, for all but the innermost loops.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.cards cimport Cards
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.game cimport shuffle_deck, side_gains
from kozyr.dispatch.knowledge cimport redeal
from kozyr.dispatch.players cimport greedy_move
from kozyr.dispatch.rules cimport Position, deal, legal_moves, play, play_random, position_key


cdef inline void deal_afresh(Position* blank, Rng* rng) noexcept nogil:
    shuffle_deck(blank, rng)
    deal(blank, NOBODY)


cdef inline void call_deal(Position* blank, Rng* rng) noexcept nogil:
    cdef void (*call)(Position*, Rng*) noexcept nogil
    call = deal_afresh[Position]
    noinline(&call)
    call(blank, rng)


cdef inline void call_redeal(Position* game, Cards unseen, Rng* rng) noexcept nogil:
    cdef void (*call)(Position*, Cards, Rng*) noexcept nogil
    call = redeal[Position]
    noinline(&call)
    call(game, unseen, rng)


cdef inline int call_legal_moves(const Position* game, int seat, uint16_t* moves) noexcept nogil:
    cdef int (*call)(const Position*, int, uint16_t*) noexcept nogil
    call = legal_moves[Position]
    noinline(&call)
    return call(game, seat, moves)


cdef inline void call_play(Position* game, int seat, int move) noexcept nogil:
    cdef void (*call)(Position*, int, int) noexcept nogil
    call = play[Position]
    noinline(&call)
    call(game, seat, move)


cdef inline int call_play_random(Position* game, Rng* rng) noexcept nogil:
    cdef int (*call)(Position*, Rng*) noexcept nogil
    call = play_random[Position]
    noinline(&call)
    return call(game, rng)


cdef inline uint64_t call_position_key(const Position* game) noexcept nogil:
    cdef uint64_t (*call)(const Position*) noexcept nogil
    call = position_key[Position]
    noinline(&call)
    return call(game)


cdef inline void call_side_gains(const Position* game, int* gains) noexcept nogil:
    cdef void (*call)(const Position*, int*) noexcept nogil
    call = side_gains[Position]
    noinline(&call)
    call(game, gains)


cdef inline int call_greedy_move(const Position* game, int seat) noexcept nogil:
    cdef int (*call)(const Position*, int) noexcept nogil
    call = greedy_move[Position]
    noinline(&call)
    return call(game, seat)
