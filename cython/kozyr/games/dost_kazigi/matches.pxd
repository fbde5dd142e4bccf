# How a match of Dost Kazığı goes.

from libc.stdint cimport int64_t

from kozyr.games.dost_kazigi.declared cimport DostKazigiMatchRules
from kozyr.games.dost_kazigi.rules cimport DostKazigi


cdef inline bint dost_ends_match(
    const DostKazigi* game, const int64_t* options, int64_t deals, const int64_t* totals
) noexcept nogil:
    return deals == (<const DostKazigiMatchRules*>options).hands
