# Positions and moves, spelled out in the plain structs of kozyr.h.

from libc.string cimport memset

from kozyr.c_library.header cimport (
    KOZYR_BAD_ARGUMENT, KOZYR_MOVE_ATTACK, KOZYR_MOVE_HAND_ON, KOZYR_MOVE_LAY, KOZYR_MOVE_PLAY,
    KOZYR_MOVE_STAKE, KOZYR_NONE, KOZYR_OK, KOZYR_UNKNOWN_MOVE, kozyr_facts, kozyr_move,
)
from kozyr.core.any_game cimport DOST_KAZIGI, DURAK, PISTI, Common, any_awaited, common
from kozyr.core.bits cimport bit, count, has
from kozyr.core.cards cimport NO_CARD
from kozyr.core.dost_kazigi cimport (
    DOST_ACTIONS, TABLE, DostKazigi, DostMove, dost_move_of, dost_top,
)
from kozyr.core.durak cimport Durak
from kozyr.core.durak_moves cimport DURAK_ACTIONS, DurakMove, durak_move_of
from kozyr.core.game cimport side
from kozyr.core.held cimport HOLDS_VIEW, Held
from kozyr.core.pisti cimport PISTI_ACTIONS, Pisti
from kozyr.core.seats cimport NOBODY


cdef inline int or_none(int value, int absent) noexcept nogil:
    return KOZYR_NONE if value == absent else value


cdef inline void read_pisti(const Pisti* game, kozyr_facts* facts) noexcept nogil:
    cdef int seat
    facts.table = game.pile
    facts.top_card = or_none(game.top, NO_CARD)
    facts.bottom_card = or_none(game.bottom, NO_CARD)
    for seat in range(game.rules.players):
        facts.piles[seat] = game.captured[side(game, seat)]


cdef inline void read_durak(const Durak* game, kozyr_facts* facts) noexcept nogil:
    cdef int index
    facts.table, facts.discard, facts.trump = game.table, game.discard, game.trump
    facts.limit, facts.taking, facts.attack_count = game.limit, game.taking, game.attack_count
    if game.stock.size:
        facts.bottom_card = game.stock.cards[0]
    if game.turn != NOBODY:
        facts.attacker, facts.defender = game.attacker, game.defender
    for index in range(game.attack_count):
        facts.attacks[index] = game.attacks[index]
        if not has(game.open, game.attacks[index]):
            facts.defences[index] = game.defences[index]


cdef inline void read_dost(const DostKazigi* game, kozyr_facts* facts) noexcept nogil:
    cdef int seat
    facts.table = game.table
    for seat in range(game.rules.players):
        facts.piles[seat] = game.piles[seat]
        facts.pile_tops[seat] = or_none(dost_top(game, seat), NO_CARD)


cdef inline void read_facts(Held* held, kozyr_facts* facts) noexcept nogil:
    cdef Common table = common(&held.game)
    cdef int seat
    memset(facts, 0, sizeof(kozyr_facts))
    memset(facts.pile_tops, KOZYR_NONE, sizeof(facts.pile_tops))
    memset(facts.attacks, KOZYR_NONE, sizeof(facts.attacks))
    memset(facts.defences, KOZYR_NONE, sizeof(facts.defences))
    facts.top_card = facts.bottom_card = facts.trump = KOZYR_NONE
    facts.attacker = facts.defender = KOZYR_NONE
    facts.game, facts.players, facts.dealer = held.game.kind, table.players, table.dealer[0]
    facts.turn, facts.awaited = or_none(table.turn, NOBODY), any_awaited(&held.game)
    facts.ply, facts.stock_size = table.ply[0], table.stock.size
    facts.is_view, facts.viewer = held.holds == HOLDS_VIEW, or_none(held.viewer, NOBODY)
    facts.unseen = held.unseen
    if held.game.kind == PISTI:
        read_pisti(&held.game.of.pisti, facts)
    elif held.game.kind == DURAK:
        read_durak(&held.game.of.durak, facts)
    else:
        read_dost(&held.game.of.dost, facts)
    # Stand-ins count toward a set's size, and are then left out of it.
    facts.table_size = count(facts.table)
    facts.table &= ~held.unseen
    for seat in range(table.players):
        facts.hand_sizes[seat] = count(table.hands[seat])
        facts.hands[seat] = table.hands[seat] & ~held.unseen
        facts.pile_sizes[seat] = count(facts.piles[seat])
        facts.piles[seat] &= ~held.unseen


cdef inline int read_move(int kind, int action, kozyr_move* parts) noexcept nogil:
    cdef DurakMove durak
    cdef DostMove dost
    cdef int actions = PISTI_ACTIONS
    if not PISTI <= kind <= DOST_KAZIGI:
        return KOZYR_BAD_ARGUMENT
    if kind != PISTI:
        actions = <int>DURAK_ACTIONS if kind == DURAK else <int>DOST_ACTIONS
    if not 0 <= action < actions:
        return KOZYR_UNKNOWN_MOVE
    memset(parts, 0, sizeof(kozyr_move))
    parts.target = parts.source = parts.destination = KOZYR_NONE
    if kind == PISTI:
        parts.kind, parts.cards = KOZYR_MOVE_PLAY, bit(action)
    elif kind == DURAK:
        durak = durak_move_of(action)
        parts.kind, parts.cards = KOZYR_MOVE_ATTACK + <int>durak.act, durak.cards
        parts.target = or_none(durak.target, NO_CARD)
    else:
        dost = dost_move_of(action)
        parts.kind, parts.cards = KOZYR_MOVE_HAND_ON, bit(dost.card)
        if dost.source == TABLE:
            parts.kind = KOZYR_MOVE_LAY if dost.destination == TABLE else KOZYR_MOVE_STAKE
        parts.source = or_none(dost.source, TABLE)
        parts.destination = or_none(dost.destination, TABLE)
    return KOZYR_OK
