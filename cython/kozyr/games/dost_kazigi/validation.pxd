# Checking Dost Kazığı's options, and finishing a composed position: working out what follows from
# the given facts, and finding what the rules could never produce. The caller has already made
# sure that seats exist and that no card is in two places.

from kozyr.base.packets cimport packets_fault, turn_from_hands
from kozyr.base.seats cimport Seats, only, teams_conflict
from kozyr.base.verdicts cimport (
    GIVER, GIVER_WITH_NEXT_SEAT, GIVER_WITH_RUNS, SOUND, STRAY_STACK, Conflict, Fault,
)
from kozyr.games.dost_kazigi.declared cimport (
    CAME_FROM_GIVER, CARRY_RUN, DELIVER_NEXT, DostKazigiRules,
)
from kozyr.games.dost_kazigi.rules cimport DostKazigi


cdef inline Conflict dost_conflict(const DostKazigiRules* rules) noexcept nogil:
    if rules.came_from == CAME_FROM_GIVER and rules.carry == CARRY_RUN:
        return GIVER_WITH_RUNS
    if rules.came_from == CAME_FROM_GIVER and rules.deliver == DELIVER_NEXT:
        return GIVER_WITH_NEXT_SEAT
    return teams_conflict(rules.players, rules.teams)


cdef inline Fault dost_complete(DostKazigi* game) noexcept nogil:
    cdef Fault fault = packets_fault(game.hands, &game.stock, game.dealer, game.rules.players)
    cdef bint kept = game.rules.came_from == CAME_FROM_GIVER
    cdef Seats giver
    cdef int seat
    if fault != SOUND:
        return fault
    game.turn = turn_from_hands(game.hands, game.dealer, game.rules.players)
    for seat in range(game.rules.players):
        giver = game.barred >> (4 * seat) & 15
        if giver and (giver == only(seat) or not game.piles[seat] or not kept):
            return GIVER
    return STRAY_STACK if game.stack and not game.rules.stack_lays else SOUND
