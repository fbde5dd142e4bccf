# Compiling the one implementation a second time for the rule sets that are played most.
#
# `assume_usual` stores constants over options that already have those values. That changes
# nothing at run time, but it lets the compiler drop every branch on them in the code inlined
# after it.

from libc.string cimport memcmp, memcpy

from kozyr.core.durak cimport ALL_THROW, FULL_HAND, Durak
from kozyr.core.game cimport Position
from kozyr.core.pisti cimport Pisti
from kozyr.core.seats cimport all_seats


cdef inline void assume_usual(Position* game) noexcept nogil:
    if Position is Durak:
        game.rules.players = 2
        game.rules.teams = game.rules.transfer = game.rules.free_order = False
        game.rules.multi_card = game.rules.throw_in_after_take = True
        game.rules.attack_limit = game.rules.first_discard_limit = FULL_HAND
        game.rules.throwers = ALL_THROW
        # These follow in any unfinished game, and then need no registers of their own.
        game.playing = all_seats(2)
        game.target = game.defender = game.defender & 1
        game.leader = game.attacker = game.defender ^ 1
        game.lower_limit = game.transfer_barred = game.shown = False
    elif Position is Pisti:
        game.rules.players = 4
        game.rules.teams = True
    else:
        game.rules.players = 4
        game.rules.bar_giver = False


cdef inline bint is_usual(const Position* game) noexcept nogil:
    cdef Position usual
    memcpy(&usual, game, sizeof(usual))
    assume_usual(&usual)
    return memcmp(&usual.rules, &game.rules, sizeof(usual.rules)) == 0
