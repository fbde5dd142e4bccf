# Positions and moves, spelled out in the plain structs of kozyr.h.

from libc.string cimport memset

from kozyr.base.bits cimport count, has
from kozyr.base.cards cimport NO_CARD
from kozyr.base.header cimport (
    KOZYR_BAD_ARGUMENT, KOZYR_NONE, KOZYR_OK, KOZYR_UNKNOWN_MOVE, kozyr_facts, kozyr_move, or_none,
)
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.any_game cimport (
    AnyGame, any_awaited, any_common, any_id_count, any_move_parts, is_game_kind,
)
from kozyr.dispatch.c_api cimport any_read_facts
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.tagged cimport HOLDS_VIEW, Tagged


cdef inline void read_position(Tagged* held, kozyr_facts* facts) noexcept nogil:
    cdef Common shared = any_common(&held.game)
    cdef int seat
    memset(facts, 0, sizeof(kozyr_facts))
    memset(facts.pile_tops, KOZYR_NONE, sizeof(facts.pile_tops))
    memset(facts.attacks, KOZYR_NONE, sizeof(facts.attacks))
    memset(facts.defences, KOZYR_NONE, sizeof(facts.defences))
    facts.top_card = facts.bottom_card = facts.trump = KOZYR_NONE
    facts.attacker = facts.defender = facts.bluffer = facts.bluff_card = KOZYR_NONE
    facts.game, facts.players, facts.dealer = held.game.kind, shared.players, shared.dealer[0]
    facts.turn, facts.awaited = or_none(shared.turn, NOBODY), any_awaited(&held.game)
    facts.ply, facts.stock_size = shared.ply[0], shared.stock.size
    facts.is_view, facts.viewer = held.holds == HOLDS_VIEW, or_none(held.viewer, NOBODY)
    facts.unseen = held.unseen
    any_read_facts(&held.game, facts)
    # Stand-ins count toward a set's size, and are then left out of it.
    facts.table_size = count(facts.table)
    facts.table &= ~held.unseen
    if facts.bluff_card != KOZYR_NONE and has(held.unseen, facts.bluff_card):
        facts.bluff_card = KOZYR_NONE
    for seat in range(shared.players):
        facts.hand_sizes[seat] = count(shared.hands[seat])
        facts.hands[seat] = shared.hands[seat] & ~held.unseen
        facts.pile_sizes[seat] = count(facts.piles[seat])
        facts.piles[seat] &= ~held.unseen


cdef inline int read_move(int kind, int action, kozyr_move* parts) noexcept nogil:
    cdef AnyGame game
    if not is_game_kind(kind):
        return KOZYR_BAD_ARGUMENT
    game.kind = kind
    if not 0 <= action < any_id_count(&game):
        return KOZYR_UNKNOWN_MOVE
    cdef MoveParts move = any_move_parts(&game, action)
    memset(parts, 0, sizeof(kozyr_move))
    parts.kind, parts.cards, parts.target = move.kind, move.cards, or_none(move.target, NO_CARD)
    parts.source = or_none(move.source, NOBODY)
    parts.destination = or_none(move.destination, NOBODY)
    return KOZYR_OK
