# How a match of Pişti goes.

from libc.stdint cimport int64_t

from kozyr.base.seats cimport side_count
from kozyr.games.pisti.declared cimport PistiMatchRules
from kozyr.games.pisti.rules cimport Pisti


cdef inline bint pisti_ends_match(
    const Pisti* game, const int64_t* options, int64_t deals, const int64_t* totals
) noexcept nogil:
    """One side must lead alone, with the target reached."""
    cdef int64_t best = -1
    cdef bint alone = False
    cdef int side
    for side in range(side_count(game.rules.players, game.rules.teams)):
        if totals[side] >= best:
            best, alone = totals[side], totals[side] > best
    return alone and best >= (<const PistiMatchRules*>options).target
