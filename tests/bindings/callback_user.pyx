"""A policy and a sampler of the types in kozyr.api."""

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from kozyr.api cimport (
    DURAK, MAX_MOVES, AnyGame, bit, kozyr_policy, kozyr_sampler, legal_moves, unpack,
)

import kozyr


cdef int last_move(
    void* state, const void* given, uint64_t random, const uint16_t* moves, int count
) noexcept nogil:
    cdef uint16_t own[MAX_MOVES]
    cdef AnyGame game
    if unpack(given, &game) or game.kind != DURAK:
        return -1
    return own[legal_moves(&game.of.durak, game.of.durak.turn, own) - 1]


cdef int in_order(
    void* state, const void* given, uint64_t random, uint8_t* cards, const uint8_t* places, int size
) noexcept nogil:
    cdef AnyGame view
    cdef uint64_t unseen = unpack(given, &view)
    cdef int card, index = 0
    for card in range(52):
        if unseen & bit(card):
            cards[index] = card
            index += 1
    return 0 if index == size else -1


cdef kozyr_policy choose = last_move
cdef kozyr_sampler arrange = in_order
policy = kozyr.Callback(PyCapsule_New(<void*>choose, NULL, NULL))
sampler = kozyr.Callback(PyCapsule_New(<void*>arrange, "named", NULL))
