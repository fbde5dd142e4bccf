# Why a move of Dost Kazığı is refused.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport bit, count, has, rarely
from kozyr.base.cards cimport rank_of
from kozyr.base.seats cimport seat_after
from kozyr.base.verdicts cimport (
    BACK_TO_GIVER, CARD_MUST_MATCH, HAND_MUST_MATCH, LEGAL, NEXT_SEAT_ONLY, NOT_IN_HAND,
    NOT_YOUR_TURN, NO_PILE_MATCH, NO_STACK_MATCH, NO_SUCH_SEAT, NO_TABLE_MATCH, PILE_STAYS,
    TO_OWN_PILE, UNKNOWN_MOVE, Refusal,
)
from kozyr.games.dost_kazigi.choices cimport DostChoices, dost_choices
from kozyr.games.dost_kazigi.declared cimport DELIVER_NEXT, MUST_MATCH_NO
from kozyr.games.dost_kazigi.moves cimport dost_move_of
from kozyr.games.dost_kazigi.rules cimport HAND, STACK, TABLE, DostKazigi, DostMove, dost_top


cdef inline Refusal dost_route_refusal(const DostKazigi* game, DostMove move) noexcept nogil:
    """For a move that is no lay, and whatever the cards."""
    cdef int players = game.rules.players
    if move.destination >= players or players <= move.source < TABLE:
        return NO_SUCH_SEAT
    if move.destination == game.turn:
        return TO_OWN_PILE
    if rarely(game.rules.deliver == DELIVER_NEXT) and move.source != HAND:
        if move.source < TABLE and move.source != game.turn:
            return PILE_STAYS
        if move.destination != seat_after(game.turn, players):
            return NEXT_SEAT_ONLY
    return LEGAL


cdef inline Refusal dost_refusal(const DostKazigi* game, int seat, int action) noexcept nogil:
    cdef DostMove move = dost_move_of(action)
    if move.source == STACK and not game.rules.stack_lays:
        return UNKNOWN_MOVE
    if seat != game.turn:
        return NOT_YOUR_TURN
    if not has(game.hands[seat], move.card):
        return NOT_IN_HAND
    if move.destination == TABLE and game.rules.must_match == MUST_MATCH_NO:
        return LEGAL
    cdef Refusal refusal = LEGAL if move.destination == TABLE else dost_route_refusal(game, move)
    if refusal != LEGAL:
        return refusal
    cdef DostChoices choices = dost_choices(game)
    cdef int lane = 16 * count(game.hands[seat] & (bit(move.card) - 1))
    cdef uint64_t ways = choices.ways >> lane, house_ways = choices.house_ways >> lane
    if move.destination == TABLE:
        if has(ways, 5 * seat):
            return LEGAL
        return CARD_MUST_MATCH if (ways | house_ways) & 0xFFFF else HAND_MUST_MATCH
    if move.source == TABLE:
        return LEGAL if has(ways, 4 * move.destination + seat) else NO_TABLE_MATCH
    if move.source == STACK:
        return LEGAL if has(house_ways, 4 * move.destination + 1) else NO_STACK_MATCH
    if move.source == HAND:
        return LEGAL if has(house_ways, 4 * move.destination) else NO_PILE_MATCH
    if has(ways, 4 * move.source + move.destination):
        return LEGAL
    if rank_of(dost_top(game, move.source)) == rank_of(move.card):
        return BACK_TO_GIVER
    return NO_PILE_MATCH
