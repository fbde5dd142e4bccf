# Dost Kazığı's keys, which never change.

from libc.stdint cimport uint64_t

from kozyr.base.cards cimport rank_of
from kozyr.base.points cimport absorb_points
from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport NOBODY
from kozyr.base.stock cimport absorb_sequence
from kozyr.games.dost_kazigi.declared cimport DostKazigiRules, dost_option_bits
from kozyr.games.dost_kazigi.order cimport absorb_order
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_top


cdef inline uint64_t dost_rules_key(const DostKazigi* game) noexcept nogil:
    return absorb_points(absorb(3, dost_option_bits(&game.rules)), &game.rules.penalties)


cdef inline uint64_t dost_position_key(const DostKazigi* game) noexcept nogil:
    cdef const DostKazigiRules* rules = &game.rules
    cdef uint64_t key = dost_rules_key(game)
    cdef int seat
    for seat in range(rules.players):
        key = absorb(key, game.piles[seat])
    if game.turn == NOBODY:
        return key
    for seat in range(rules.players):
        key = absorb(key, game.hands[seat] | <uint64_t>rank_of(dost_top(game, seat)) << 56)
    key = absorb_order(absorb(key, game.table), game)
    key = absorb(key, game.barred << 3 | game.turn)
    return absorb_sequence(key, game.stock.cards, game.stock.size)
