# The rules of Dost Kazığı: the position, the deal and the score.
# choices.pxd says which moves are legal, and play.pxd what they do.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

from kozyr.base.bits cimport rarely
from kozyr.base.cards cimport NO_CARD, Cards, rank_of, suit_of
from kozyr.base.packets cimport PACKET, PACKET_SEATS, turn_after
from kozyr.base.points cimport points_of
from kozyr.base.stock cimport Stock, stock_draw
from kozyr.games.dost_kazigi.declared cimport DostKazigiRules


cdef enum:
    TABLE = PACKET_SEATS  # As a source or a destination.
    STACK = TABLE + 1  # As a source. So is the next, for a card that is added alone.
    HAND = TABLE + 2


cdef struct DostKazigi:
    DostKazigiRules rules
    Cards hands[PACKET_SEATS]
    Cards table
    Cards piles[PACKET_SEATS + 1]  # The last stays empty, so that TABLE needs no branch.
    # Each pile's top card or NO_CARD: a nibble for its rank, and 32 bits higher one for its
    # suit. The table's means nothing.
    uint64_t tops
    Cards stack
    uint32_t barred  # A nibble for each pile: the seat that it may not go back to, as a set.
    uint32_t ply
    uint8_t dealer
    uint8_t turn
    uint8_t stack_top
    # How many cards lie in piles or a stack whose order the rules need. They are listed, the
    # earliest to arrive first, from the far end of the stock's array, where they no longer are.
    uint8_t ordered
    Stock stock


# Every move carries cards from one pile to another. Laying goes from the table to the table.
cdef struct DostMove:
    int card
    int source
    int destination


cdef inline bint dost_is_plain(const DostKazigi* game) noexcept nogil:
    """Whether it is played without the house rules, which the quickest code leaves out."""
    return not rarely(
        game.rules.carry | game.rules.must_match | game.rules.deliver | game.rules.stack_lays
    )


cdef inline bint dost_keeps_order(const DostKazigi* game) noexcept nogil:
    return game.rules.carry | game.rules.stack_lays


cdef inline int dost_top(const DostKazigi* game, int pile) noexcept nogil:
    cdef uint64_t top = game.tops >> (4 * pile)
    return (top & 15) << 2 | top >> 32 & 3


cdef inline void dost_set_top(DostKazigi* game, int pile, int card) noexcept nogil:
    cdef uint64_t top = rank_of(card) | <uint64_t>suit_of(card) << 32
    game.tops = game.tops & ~(0x30000000FULL << (4 * pile)) | top << (4 * pile)


cdef inline void dost_deal(DostKazigi* game, int leader) noexcept nogil:
    """Deal a blank position whose stock holds the deck."""
    cdef int pile
    game.table, game.stack_top = stock_draw(&game.stock, PACKET), NO_CARD
    for pile in range(PACKET_SEATS):
        dost_set_top(game, pile, NO_CARD)
    game.turn = turn_after(game.dealer, game.hands, &game.stock, game.rules.players)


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
