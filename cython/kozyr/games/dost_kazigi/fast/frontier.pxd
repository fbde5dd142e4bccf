# Dost Kazığı's positions and moves in the forms that perft's frontier takes. It states no rule.

from libc.stdint cimport uint16_t, uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport assume, bit, lowest, nth
from kozyr.base.cards cimport Cards
from kozyr.base.packets cimport PACKET, PACKET_SEATS
from kozyr.base.perft cimport NO_FORM, Choice
from kozyr.base.seats cimport all_seats, seat_after, steps_to
from kozyr.games.dost_kazigi.choices cimport dost_choices, dost_lay_ways, dost_table_ways
from kozyr.games.dost_kazigi.declared cimport dost_assume_usual_options, dost_is_usual
from kozyr.games.dost_kazigi.play cimport dost_apply
from kozyr.games.dost_kazigi.rules cimport TABLE, DostKazigi, DostMove, dost_is_plain


cdef enum:
    ENDING_ROUND
    PLAYING_ON


# The forms of a node.
cdef enum:
    USUAL_TABLE
    ANY_TABLE


# All that the moves to come depend on, without the house rules. The piles' cards are not needed.
# The seat on turn becomes seat 0.
cdef struct DostNode:
    Cards hands[PACKET_SEATS]
    Cards table
    uint16_t barred
    uint16_t top_ranks
    uint8_t stock_size


cdef inline int dost_node_forms(const DostKazigi* game) noexcept nogil:
    return 2


cdef inline int dost_node_form(const DostKazigi* game) noexcept nogil:
    if not dost_is_plain(game):
        return NO_FORM
    return USUAL_TABLE if dost_is_usual(&game.rules) else ANY_TABLE


cdef inline size_t dost_node_size(const DostKazigi* game, int form) noexcept nogil:
    return sizeof(DostNode)


cdef inline unsigned from_seat(unsigned nibbles, int first, int players) noexcept nogil:
    """The seats' nibbles, from the `first` round the table. Any others stay in place."""
    cdef unsigned seated = nibbles & (bit(4 * players) - 1)
    cdef uint64_t turned = (seated << (4 * players) | seated) >> (4 * first)
    return nibbles ^ seated ^ turned & (bit(4 * players) - 1)


cdef inline void dost_pack(
    const DostKazigi* game, void* place, const void* parent, uint64_t word, int phase, int form
) noexcept nogil:
    cdef DostNode* node = <DostNode*>place
    cdef int seat, first = game.turn, players = game.rules.players
    cdef unsigned earlier = 0x1111 * all_seats(first), barred
    if parent != NULL and phase == PLAYING_ON:  # The other hands are as they were.
        memcpy(node.hands, &(<const DostNode*>parent).hands[1], sizeof(node.hands))
        node.hands[players - 1] = game.hands[0]
    else:
        for seat in range(players):
            node.hands[steps_to(first, seat, players)] = game.hands[seat]
    node.table, node.stock_size = game.table, game.stock.size
    node.top_ranks = from_seat(game.tops & 0xFFFF, first, players)
    if game.rules.came_from:
        barred = from_seat(game.barred, first, players)
        node.barred = (barred & ~earlier) >> first | (barred & earlier) << (players - first)


cdef inline void dost_unpack(
    DostKazigi* game, const void* place, int phase, int form
) noexcept nogil:
    cdef const DostNode* node = <const DostNode*>place
    cdef int seat
    game.rules.carry = game.rules.must_match = game.rules.deliver = game.rules.stack_lays = 0
    if form == USUAL_TABLE:
        dost_assume_usual_options(&game.rules)
    for seat in range(PACKET_SEATS):
        game.hands[seat] = node.hands[seat]
    game.table, game.tops, game.stock.size = node.table, node.top_ranks, node.stock_size
    game.ply = game.turn = 0
    game.barred = node.barred if game.rules.came_from else 0
    assume(2 <= game.rules.players <= PACKET_SEATS)
    if phase == PLAYING_ON:  # The compiler can then work on that hand once for all variants.
        assume(game.hands[1] != 0)


cdef inline int dost_phase(const DostKazigi* game) noexcept nogil:
    return game.hands[seat_after(game.turn, game.rules.players)] != 0


cdef inline int dost_last_phase(const DostKazigi* game) noexcept nogil:
    return PLAYING_ON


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
