# A position of Durak, in the plain struct of kozyr.h.

from kozyr.base.bits cimport has
from kozyr.base.cards cimport NO_CARD
from kozyr.base.header cimport kozyr_facts, or_none
from kozyr.base.seats cimport NOBODY
from kozyr.games.durak.knowledge cimport durak_trump_card
from kozyr.games.durak.rules cimport NO_TRUMP, Durak


cdef inline void durak_read_facts(const Durak* game, kozyr_facts* facts) noexcept nogil:
    cdef int index
    facts.table, facts.discard = game.table, game.discard
    facts.trump, facts.exchange_barred = or_none(game.trump, NO_TRUMP), game.exchange_barred
    facts.limit, facts.taking, facts.attack_count = game.limit, game.taking, game.attack_count
    facts.bottom_card = or_none(durak_trump_card(game), NO_CARD)
    if game.turn != NOBODY:
        facts.attacker, facts.defender = game.attacker, game.defender
    for index in range(game.attack_count):
        facts.attacks[index] = game.attacks[index]
        if not has(game.open, game.attacks[index]):
            facts.defences[index] = game.defences[index]
