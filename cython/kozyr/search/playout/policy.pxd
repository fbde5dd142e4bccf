# Finishing a game by the caller's own function.

from libc.stdint cimport uint16_t
from libc.string cimport memset

from kozyr.base.header cimport kozyr_policy, kozyr_position
from kozyr.base.rng cimport Rng, rng_next
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.calls cimport call_legal_moves, call_play
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.rules cimport MAX_MOVES, Position
from kozyr.dispatch.tagged cimport HOLDS_GAME, Tagged


cdef struct Policy:
    kozyr_policy choose  # Or NULL.
    void* state
    int kind  # Of the game.
    bint failed


cdef inline bint play_out_by_policy(Position* game, Policy* policy, Rng* rng) noexcept nogil:
    cdef kozyr_position whole  # The policy may copy all of it.
    cdef Tagged* shown = <Tagged*>&whole
    cdef Position* own = <Position*>&shown.game.of
    cdef uint16_t moves[MAX_MOVES]
    cdef int move, index, size
    memset(&whole, 0, sizeof(whole))
    shown.holds, shown.viewer, shown.game.kind = HOLDS_GAME, NOBODY, policy.kind
    own[0] = game[0]
    while not is_over(own):
        size = call_legal_moves(own, own.turn, moves)
        move = policy.choose(policy.state, &whole, rng_next(rng), moves, size)
        index = 0
        while index < size and moves[index] != move:
            index += 1
        if index == size:
            policy.failed = True
            return False
        call_play(own, own.turn, move)
    game[0] = own[0]
    return True
