# Positions and moves, spelled out in the plain structs of kozyr.h.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from kozyr.base.bits cimport bit, count, has
from kozyr.base.cards cimport NO_CARD
from kozyr.base.header cimport (
    KOZYR_BAD_ARGUMENT, KOZYR_NONE, KOZYR_OK, KOZYR_UNKNOWN_MOVE, kozyr_facts, kozyr_move, or_none,
)
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport (
    NONE_ITEM, Kind, Sink, key_of_item, kind_of_item, nesting, value_of_item,
)
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.any_game cimport (
    AnyGame, any_awaited, any_common, any_id_count, any_move_parts, is_game_kind,
)
from kozyr.dispatch.facts cimport any_tell_facts
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.tagged cimport HOLDS_VIEW, Tagged


cdef inline void read_fact(kozyr_facts* facts, int key, int index, uint64_t item) noexcept nogil:
    """`index` counts the items of a list, and is -1 for one that is in none."""
    cdef uint64_t value = value_of_item(item)
    cdef uint8_t small = <int>KOZYR_NONE if kind_of_item(item) == NONE_ITEM else <uint8_t>value
    if key == Key.table and index >= 0:
        (&facts.defences[0] if index & 1 else &facts.attacks[0])[index >> 1] = small
        facts.attack_count = (index >> 1) + 1
        facts.table |= 0 if small == KOZYR_NONE else bit(small)
    elif key in (Key.table, Key.pile):
        facts.table = value
    elif key in (Key.piles, Key.captured):
        facts.piles[index] = value
    elif key == Key.top_cards:
        facts.pile_tops[index] = small
    elif key == Key.discard:
        facts.discard = value
    elif key in (Key.bottom_card, Key.trump_card):
        facts.bottom_card = small
    elif key == Key.top_card:
        facts.top_card = small
    elif key == Key.trump:
        facts.trump = small
    elif key == Key.attacker:
        facts.attacker = small
    elif key == Key.defender:
        facts.defender = small
    elif key == Key.limit:
        facts.limit = small
    elif key == Key.taking:
        facts.taking = small
    elif key == Key.exchange_barred:
        facts.exchange_barred = small
    elif key == Key.bluffer:
        facts.bluffer = small
    elif key == Key.bluff_card:
        facts.bluff_card = small


cdef inline void read_own_facts(const AnyGame* game, kozyr_facts* facts) noexcept nogil:
    """Those that not every game has, stand-ins included."""
    cdef Sink sink
    cdef Kind kind
    cdef int at, key = 0, depth = 0, index = -1
    sink.size = 0
    any_tell_facts(game, game, 0, True, &sink)
    for at in range(sink.size):
        kind = kind_of_item(sink.items[at])
        if not depth:
            key, index = key_of_item(sink.items[at]), -1
        depth += nesting(kind)
        if not nesting(kind):
            index += depth != 0
            read_fact(facts, key, index, sink.items[at])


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
    read_own_facts(&held.game, facts)
    # Stand-ins count toward a set's size, and are then left out of it.
    facts.table_size = count(facts.table)
    facts.table &= ~held.unseen
    facts.discard &= ~held.unseen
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
