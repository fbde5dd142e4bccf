# The rules of Dost Kazığı: the deal, what a move does, and the score.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

from kozyr.base.bits cimport all_if, bit
from kozyr.base.cards cimport NO_CARD, Cards, rank_of, same_rank, suit_of
from kozyr.base.packets cimport PACKET, PACKET_SEATS, turn_after
from kozyr.base.points cimport points_of
from kozyr.base.seats cimport only
from kozyr.base.stock cimport Stock, stock_draw
from kozyr.games.dost_kazigi.declared cimport CAME_FROM_GIVER, DostKazigiRules


cdef enum:
    TABLE = PACKET_SEATS  # As a source or a destination.


cdef struct DostKazigi:
    DostKazigiRules rules
    Cards hands[PACKET_SEATS]
    Cards table
    Cards piles[PACKET_SEATS + 1]  # The last stays empty, so that TABLE needs no branch.
    # Each pile's top card or NO_CARD: a nibble for its rank, and 32 bits higher one for its
    # suit. The table's means nothing.
    uint64_t tops
    uint32_t barred  # A nibble for each pile: the seat that it may not go back to, as a set.
    uint32_t ply
    uint8_t dealer
    uint8_t turn
    Stock stock


# Every move carries cards from one pile to another. Laying goes from the table to the table.
cdef struct DostMove:
    int card
    int source
    int destination


cdef inline int dost_top(const DostKazigi* game, int pile) noexcept nogil:
    cdef uint64_t top = game.tops >> (4 * pile)
    return (top & 15) << 2 | top >> 32 & 3


cdef inline void dost_set_top(DostKazigi* game, int pile, int card) noexcept nogil:
    cdef uint64_t top = rank_of(card) | <uint64_t>suit_of(card) << 32
    game.tops = game.tops & ~(0x30000000FULL << (4 * pile)) | top << (4 * pile)


cdef inline void dost_deal(DostKazigi* game, int leader) noexcept nogil:
    """Deal a blank position whose stock holds the deck."""
    cdef int pile
    game.table = stock_draw(&game.stock, PACKET)
    for pile in range(PACKET_SEATS):
        dost_set_top(game, pile, NO_CARD)
    game.turn = turn_after(game.dealer, game.hands, &game.stock, game.rules.players)


cdef inline Cards dost_lifted(const DostKazigi* game, DostMove move) noexcept nogil:
    return game.table & same_rank(move.card) & all_if(move.source == TABLE)


cdef inline Cards dost_carried(const DostKazigi* game, DostMove move) noexcept nogil:
    """What goes with the card: a whole pile, or the matching cards of the table."""
    return game.piles[move.source] | dost_lifted(game, move)


cdef inline void dost_apply(DostKazigi* game, DostMove move) noexcept nogil:
    cdef int seat = game.turn
    cdef Cards lifted = dost_lifted(game, move), card = bit(move.card)
    game.hands[seat] ^= card
    game.piles[move.destination] |= dost_carried(game, move) | card
    game.piles[move.source] = 0  # After laying, this empties the table's pile again.
    # Not from the cards carried: the next move waits on the table, and need not wait on the piles.
    game.table = game.table ^ lifted | (lifted | card) & all_if(move.destination == TABLE)
    dost_set_top(game, move.source, NO_CARD)
    dost_set_top(game, move.destination, move.card)
    if game.rules.came_from == CAME_FROM_GIVER:
        game.barred &= ~(15u << (4 * move.source) | 15u << (4 * move.destination))
        game.barred |= only(seat) << (4 * move.destination) & 0xFFFF
    game.ply += 1
    game.turn = turn_after(seat, game.hands, &game.stock, game.rules.players)


cdef inline int dost_pile_penalty(const DostKazigi* game, int seat) noexcept nogil:
    return points_of(&game.rules.penalties, game.piles[seat])


cdef inline int dost_side_score(const DostKazigi* game, int side, Cards unseen) noexcept nogil:
    cdef Cards cards = game.piles[side]
    if game.rules.teams:
        cards |= game.piles[side + 2]
    return points_of(&game.rules.penalties, cards)


cdef inline bint dost_high_score_wins(const DostKazigi* game) noexcept nogil:
    return False


cdef inline bint dost_four_take_turns(const DostKazigi* game) noexcept nogil:
    return True
