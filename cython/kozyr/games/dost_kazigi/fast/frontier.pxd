# Dost Kazığı's positions and moves in the forms that perft's frontier takes. It states no rule.

from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t

from kozyr.base.bits cimport assume, lowest, nth
from kozyr.base.cards cimport Cards
from kozyr.base.packets cimport PACKET, PACKET_SEATS
from kozyr.base.perft cimport Choice
from kozyr.base.seats cimport seat_after
from kozyr.games.dost_kazigi.choices cimport dost_choices, dost_lay_ways, dost_table_ways
from kozyr.games.dost_kazigi.play cimport dost_apply
from kozyr.games.dost_kazigi.rules cimport TABLE, DostKazigi, DostMove, dost_is_plain


cdef enum:
    ENDING_ROUND
    PLAYING_ON


# All that the moves to come depend on, without the house rules. The piles' cards are not needed.
# Under the usual rules the seat on turn becomes seat 0.
cdef struct DostNode:
    Cards hands[PACKET_SEATS]
    Cards table
    uint32_t barred
    uint16_t top_ranks
    uint8_t stock_size
    uint8_t turn


cdef inline size_t dost_node_size(const DostKazigi* game, bint usual) noexcept nogil:
    return sizeof(DostNode) if dost_is_plain(game) else 0


cdef inline void dost_pack(const DostKazigi* game, void* place, bint usual) noexcept nogil:
    cdef DostNode* node = <DostNode*>place
    cdef int seat, first = game.turn if usual else 0
    for seat in range(PACKET_SEATS):
        node.hands[seat] = game.hands[(first + seat) & 3]
    node.table, node.stock_size = game.table, game.stock.size
    node.top_ranks = (game.tops & 0xFFFF) * 0x10001 >> (4 * first)
    if not usual:
        node.barred, node.turn = game.barred, game.turn


cdef inline void dost_unpack(
    DostKazigi* game, const void* place, int phase, bint usual
) noexcept nogil:
    cdef const DostNode* node = <const DostNode*>place
    cdef int seat
    game.rules.carry = game.rules.must_match = game.rules.deliver = game.rules.stack_lays = 0
    for seat in range(PACKET_SEATS):
        game.hands[seat] = node.hands[seat]
    game.table, game.tops, game.stock.size = node.table, node.top_ranks, node.stock_size
    game.ply = game.barred = game.turn = 0
    if not usual:
        game.barred, game.turn = node.barred, node.turn
    elif phase == PLAYING_ON:  # The compiler can then work on that hand once for all variants.
        assume(game.hands[1] != 0)


cdef inline int dost_phase(const DostKazigi* game) noexcept nogil:
    return game.hands[seat_after(game.turn, game.rules.players)] != 0


cdef inline int dost_last_phase(const DostKazigi* game) noexcept nogil:
    return PLAYING_ON


cdef inline bint dost_packs_other_rules(const DostKazigi* game) noexcept nogil:
    return True


cdef inline int dost_most_variants(const DostKazigi* game) noexcept nogil:
    return PACKET


cdef inline Choice dost_first_choice(const DostKazigi* game, int phase) noexcept nogil:
    """The lays. Then come the other `ways`."""
    return Choice(0, game.hands[game.turn], dost_choices(game).ways & ~dost_lay_ways(game.turn))


cdef inline Choice dost_next_choice(
    const DostKazigi* game, int phase, uint64_t ways
) noexcept nogil:
    """A card, and above it the source that it takes from. The variants are the destinations."""
    cdef int way = lowest(ways), lane = way & 48, card = nth(game.hands[game.turn], way >> 4)
    cdef uint64_t stakes = ways & dost_table_ways(game.turn) & 0xFFFFULL << lane
    # The seats that may be staked are at bits 0, 4, 8 and 12. The product adds copies shifted left
    # by 12, 9, 6 and 3, which brings them together at bits 12 to 15.
    cdef uint64_t staked = (stakes >> lane >> game.turn) * 0x1248 >> 12 & 15
    cdef uint64_t hand_ons = ways & 15ULL << (way & 60)
    if stakes:
        return Choice(card | TABLE << 6, staked, ways ^ stakes)
    return Choice(card | (way >> 2 & 3) << 6, hand_ons >> (way & 60), ways ^ hand_ons)


cdef inline void dost_play_choice(
    DostKazigi* game, int phase, bint first, uint64_t word, int variant
) noexcept nogil:
    if first:
        dost_apply(game, DostMove(variant, TABLE, TABLE))
    else:
        dost_apply(game, DostMove(word & 63, word >> 6, variant & 3))
