# The rules as real calls, for all but the innermost loops.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.cards cimport Cards
from kozyr.base.noinline cimport Function, noinline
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
    cdef Function call = noinline(<Function>deal_afresh[Position])
    (<void (*)(Position*, Rng*) noexcept nogil>call)(blank, rng)


cdef inline void call_redeal(Position* game, Cards unseen, Rng* rng) noexcept nogil:
    cdef Function call = noinline(<Function>redeal[Position])
    (<void (*)(Position*, Cards, Rng*) noexcept nogil>call)(game, unseen, rng)


cdef inline int call_legal_moves(const Position* game, int seat, uint16_t* moves) noexcept nogil:
    cdef Function call = noinline(<Function>legal_moves[Position])
    return (<int (*)(const Position*, int, uint16_t*) noexcept nogil>call)(game, seat, moves)


cdef inline void call_play(Position* game, int seat, int move) noexcept nogil:
    cdef Function call = noinline(<Function>play[Position])
    (<void (*)(Position*, int, int) noexcept nogil>call)(game, seat, move)


cdef inline void call_play_random(Position* game, Rng* rng) noexcept nogil:
    cdef Function call = noinline(<Function>play_random[Position])
    (<int (*)(Position*, Rng*) noexcept nogil>call)(game, rng)


cdef inline uint64_t call_position_key(const Position* game) noexcept nogil:
    cdef Function call = noinline(<Function>position_key[Position])
    return (<uint64_t (*)(const Position*) noexcept nogil>call)(game)


cdef inline void call_side_gains(const Position* game, int* gains) noexcept nogil:
    cdef Function call = noinline(<Function>side_gains[Position])
    (<void (*)(const Position*, int*) noexcept nogil>call)(game, gains)


cdef inline int call_greedy_move(const Position* game, int seat) noexcept nogil:
    cdef Function call = noinline(<Function>greedy_move[Position])
    return (<int (*)(const Position*, int) noexcept nogil>call)(game, seat)
