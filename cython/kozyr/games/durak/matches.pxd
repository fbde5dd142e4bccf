# How a match of Durak goes.

from libc.stdint cimport int64_t

from kozyr.base.seats cimport NOBODY, seat_after, seat_before
from kozyr.games.durak.declared cimport (
    NEXT_LEADER_AFTER_FOOL, NEXT_LEADER_LOWEST_TRUMP, DurakMatchRules,
)
from kozyr.games.durak.rules cimport Durak, durak_fool


cdef inline bint durak_ends_match(
    const Durak* game, const int64_t* options, int64_t deals, const int64_t* totals
) noexcept nogil:
    return deals == (<const DurakMatchRules*>options).games


cdef inline int durak_next_dealer(const Durak* game) noexcept nogil:
    return game.dealer if durak_fool(game) == NOBODY else durak_fool(game)


cdef inline int durak_next_leader(const Durak* game, const int64_t* options) noexcept nogil:
    cdef int fool = durak_fool(game)
    cdef int64_t rule = (<const DurakMatchRules*>options).next_leader
    if fool == NOBODY or rule == NEXT_LEADER_LOWEST_TRUMP:
        return NOBODY
    if rule == NEXT_LEADER_AFTER_FOOL:
        return seat_after(fool, game.rules.players)
    return seat_before(fool, game.rules.players)
