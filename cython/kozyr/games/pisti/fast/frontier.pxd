# Pişti's positions and moves in the forms that perft's frontier takes. It states no rule.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport assume
from kozyr.base.cards cimport Cards
from kozyr.base.packets cimport PACKET, PACKET_SEATS
from kozyr.base.perft cimport NO_FORM, Choice
from kozyr.base.seats cimport NOBODY, seat_after, side_count, side_of, steps_to
from kozyr.games.pisti.rules cimport Pisti, pisti_play_card


cdef enum:
    DEALING_NEXT
    STILL_HOLDING


# All that a play changes. The count of moves does not depend on the captures, but they are what a
# play costs. The seat on turn becomes seat 0.
cdef struct PistiNode:
    Cards hands[PACKET_SEATS]
    Cards captured[PACKET_SEATS]
    Cards pile
    uint8_t pistis[PACKET_SEATS]
    uint8_t jack_pistis[PACKET_SEATS]
    uint32_t ply
    uint8_t top
    uint8_t last_capture
    uint8_t stock_size


cdef inline int pisti_node_forms(const Pisti* game) noexcept nogil:
    return 4


cdef inline int pisti_node_form(const Pisti* game) noexcept nogil:
    """One for teams, and one for each number of players."""
    if game.rules.jack_on_lone_card:
        return NO_FORM
    return 0 if game.rules.teams else game.rules.players - 1


cdef inline bint pisti_nodes_are_whole(const Pisti* game) noexcept nogil:
    return True


cdef inline size_t pisti_node_size(const Pisti* game, int form) noexcept nogil:
    return sizeof(PistiNode)


cdef inline void pisti_pack(
    const Pisti* game, void* place, const void* parent, uint64_t word, int phase, int form
) noexcept nogil:
    cdef PistiNode* node = <PistiNode*>place
    cdef int players = game.rules.players, sides = side_count(players, game.rules.teams)
    cdef const PistiNode* before = <const PistiNode*>parent
    cdef int turn = 0 if game.turn == NOBODY else game.turn  # A leaf may end the deal.
    cdef int seat, side, first = side_of(turn, game.rules.teams)
    cdef bint only_mover = parent != NULL and phase == STILL_HOLDING
    if only_mover:  # The other seats' and sides' parts are as they were, one place earlier.
        memcpy(node, &before.hands[1], 8 * (PACKET_SEATS + sides - 1))
        memcpy(node.pistis, &before.pistis[1], 2 * PACKET_SEATS)
    for seat in range(1 if only_mover else players):
        node.hands[steps_to(turn, seat, players)] = game.hands[seat]
    for seat in range(1 if only_mover else sides):
        side = steps_to(first, seat, sides)
        node.captured[side] = game.captured[seat]
        node.pistis[side], node.jack_pistis[side] = game.pistis[seat], game.jack_pistis[seat]
    cdef uint64_t renumbered = <uint64_t>NOBODY << (8 * NOBODY)
    for side in range(sides):
        renumbered |= <uint64_t>steps_to(first, side, sides) << (8 * side)
    node.last_capture = renumbered >> (8 * game.last_capture)
    node.pile, node.ply, node.top, node.stock_size = game.pile, game.ply, game.top, game.stock.size


cdef inline void pisti_unpack(Pisti* game, const void* place, int phase, int form) noexcept nogil:
    cdef const PistiNode* node = <const PistiNode*>place
    cdef int seat
    game.rules.players, game.rules.teams = form + 1 if form else <int>PACKET_SEATS, not form
    game.rules.bluff = game.rules.jack_on_lone_card = 0
    game.turn = game.dealer = 0  # Only the last play asks who deals.
    for seat in range(PACKET_SEATS):
        game.hands[seat], game.captured[seat] = node.hands[seat], node.captured[seat]
        game.pistis[seat], game.jack_pistis[seat] = node.pistis[seat], node.jack_pistis[seat]
    game.pile, game.ply, game.top = node.pile, node.ply, node.top
    if phase == STILL_HOLDING:
        assume(game.hands[1] != 0)
    game.last_capture, game.stock.size = node.last_capture, node.stock_size


cdef inline int pisti_phase(const Pisti* game) noexcept nogil:
    return game.hands[seat_after(game.turn, game.rules.players)] != 0


cdef inline int pisti_last_phase(const Pisti* game) noexcept nogil:
    return STILL_HOLDING


cdef inline int pisti_most_variants(const Pisti* game) noexcept nogil:
    return PACKET


cdef inline Choice pisti_first_choice(const Pisti* game, int phase) noexcept nogil:
    return Choice(0, game.hands[0], 0)


cdef inline void pisti_play_choice(
    Pisti* game, int phase, bint first, uint64_t word, int variant
) noexcept nogil:
    pisti_play_card(game, variant)
