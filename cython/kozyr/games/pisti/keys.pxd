# Pişti's keys, which never change.

from libc.stdint cimport uint64_t

from kozyr.base.cards cimport rank_of
from kozyr.base.points cimport absorb_points
from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport NOBODY
from kozyr.base.stock cimport absorb_sequence
from kozyr.games.pisti.bluffs cimport pisti_awaits_answer
from kozyr.games.pisti.declared cimport pisti_option_bits
from kozyr.games.pisti.rules cimport Pisti, pisti_sweeper


cdef inline uint64_t pisti_rules_key(const Pisti* game) noexcept nogil:
    return absorb_points(absorb(1, pisti_option_bits(&game.rules)), &game.rules.card_points)


cdef inline uint64_t pisti_position_key(const Pisti* game) noexcept nogil:
    cdef uint64_t key = pisti_rules_key(game)
    cdef int seat
    for seat in range(game.rules.players):
        key = absorb(key, game.hands[seat] | <uint64_t>game.pistis[seat] << 56)
        key = absorb(key, game.captured[seat] | <uint64_t>game.jack_pistis[seat] << 56)
    if game.turn == NOBODY:
        return key
    if pisti_awaits_answer(game):
        key = absorb(key, game.bluff)
    key = absorb(
        key,
        game.pile
        | <uint64_t>(rank_of(game.top) | game.turn << 4 | pisti_sweeper(game) << 6) << 52,
    )
    return absorb_sequence(key, game.stock.cards, game.stock.size)
