# The rules of Pişti: the deal, what a play does, and the score.

from libc.stdint cimport uint32_t, uint8_t

from kozyr.base.bits cimport all_if, bit, count, rarely, without_lowest
from kozyr.base.cards cimport DECK_SIZE, JACK, NO_CARD, Cards, of_rank, rank_of
from kozyr.base.packets cimport PACKET, PACKET_SEATS, turn_after
from kozyr.base.points cimport points_of
from kozyr.base.seats cimport NOBODY, side_count, side_of
from kozyr.base.stock cimport RedealRule, Stock, stock_draw, stock_peek, stock_top
from kozyr.base.verdicts cimport JACKS_IN_CENTRE, JACK_AT_BOTTOM
from kozyr.games.pisti.declared cimport (
    JACK_ON_LONE_CARD_CAPTURE, JACK_ON_LONE_CARD_PISTI, PistiRules,
)


cdef struct Pisti:
    PistiRules rules
    Cards hands[PACKET_SEATS]
    Cards captured[PACKET_SEATS]  # By side, as are the two counts of piştis.
    Cards pile
    Cards face_down  # Centre cards that were never turned: in the pile, or captured together.
    Cards believed  # Bluffs that were captured face down.
    Cards suspects  # The dealer's face-down bluffs that could be the shown bottom card.
    uint32_t ply
    uint8_t pistis[PACKET_SEATS]
    uint8_t jack_pistis[PACKET_SEATS]
    uint8_t dealer
    uint8_t turn
    uint8_t top  # NO_CARD on an empty pile.
    uint8_t bottom  # The deck's last card if it was shown, else NO_CARD.
    uint8_t bluff  # The card that awaits an answer, or NO_CARD.
    uint8_t last_capture  # A side, or NOBODY.
    Stock stock


cdef inline int pisti_redeal_rule_count(const Pisti* game) noexcept nogil:
    return 2


cdef inline RedealRule pisti_redeal_rule(const Pisti* game, int number) noexcept nogil:
    """Shuffle again if the bottom card is a jack, or the centre is all jacks."""
    if number == 0:
        return RedealRule(DECK_SIZE - 1, 1, of_rank(JACK), 0, JACK_AT_BOTTOM)
    return RedealRule(0, PACKET, of_rank(JACK), PACKET - 1, JACKS_IN_CENTRE)


cdef inline void pisti_deal(Pisti* game, int leader) noexcept nogil:
    """Deal a blank position whose stock holds a sound deck."""
    cdef int depth = 0
    while rank_of(stock_peek(&game.stock, depth)) == JACK:
        depth += 1
    game.top = stock_peek(&game.stock, depth)
    cdef Cards turned = stock_top(&game.stock, depth + 1)
    game.pile = stock_draw(&game.stock, PACKET)
    game.face_down = game.pile ^ turned
    game.bottom = game.stock.cards[0] if game.rules.show_bottom_card else NO_CARD
    game.last_capture, game.bluff = NOBODY, NO_CARD
    game.turn = turn_after(game.dealer, game.hands, &game.stock, game.rules.players)


cdef inline bint pisti_captures(const Pisti* game, int card) noexcept nogil:
    return (rank_of(card) == rank_of(game.top)) | ((rank_of(card) == JACK) & (game.pile != 0))


cdef inline bint pisti_earns_bonus(const Pisti* game, int card) noexcept nogil:
    """Whether playing a card makes a pişti, unless it is the last play."""
    cdef bint jack_counts = rarely(game.rules.jack_on_lone_card != JACK_ON_LONE_CARD_CAPTURE)
    cdef bint lone = without_lowest(game.pile) == 0, matches = rank_of(card) == rank_of(game.top)
    return lone & (pisti_captures(game, card) if jack_counts else matches)


cdef inline int pisti_sweeper(const Pisti* game) noexcept nogil:
    """The side that gets what is left after the last play."""
    if game.last_capture == NOBODY:
        return side_of(game.dealer, game.rules.teams)
    return game.last_capture


cdef inline void pisti_sweep(Pisti* game) noexcept nogil:
    game.captured[pisti_sweeper(game)] |= game.pile
    game.pile = 0
    game.top = NO_CARD


cdef inline void pisti_award(Pisti* game, int side, int lone_card, int bonuses) noexcept nogil:
    if rank_of(lone_card) == JACK:
        game.jack_pistis[side] += bonuses
    else:
        game.pistis[side] += bonuses


cdef inline void pisti_play_card(Pisti* game, int card) noexcept nogil:
    cdef int seat = game.turn, side = side_of(seat, game.rules.teams)
    cdef bint pisti = pisti_earns_bonus(game, card)
    cdef int valued = game.top if game.rules.jack_on_lone_card == JACK_ON_LONE_CARD_PISTI else card
    # Captures come at random, so masks are cheaper here than a branch.
    cdef Cards capture = all_if(pisti_captures(game, card)), pile = game.pile | bit(card)
    game.hands[seat] ^= bit(card)
    game.captured[side] |= pile & capture
    game.pile = pile & ~capture
    game.top = card | (NO_CARD & capture)
    game.last_capture ^= (game.last_capture ^ side) & capture
    game.ply += 1
    game.turn = turn_after(seat, game.hands, &game.stock, game.rules.players)
    if pisti and (game.turn != NOBODY or game.rules.last_card_pisti):
        pisti_award(game, side, valued, 1)
    if game.turn == NOBODY:
        pisti_sweep(game)


cdef inline int pisti_card_points(const Pisti* game, int side, Cards unseen) noexcept nogil:
    return points_of(&game.rules.card_points, game.captured[side] & ~unseen)


cdef inline int pisti_bonus(const Pisti* game, int side) noexcept nogil:
    return (
        game.pistis[side] * game.rules.pisti_points
        + game.jack_pistis[side] * game.rules.jack_pisti_points
    )


cdef inline int pisti_majority(const Pisti* game, int side) noexcept nogil:
    cdef int other, cards = count(game.captured[side])
    cdef bint most = game.turn == NOBODY
    for other in range(side_count(game.rules.players, game.rules.teams)):
        most &= (other == side) | (count(game.captured[other]) < cards)
    return game.rules.majority_points * most


cdef inline int pisti_side_score(const Pisti* game, int side, Cards unseen) noexcept nogil:
    return (
        pisti_card_points(game, side, unseen) + pisti_bonus(game, side)
        + pisti_majority(game, side)
    )


cdef inline bint pisti_high_score_wins(const Pisti* game) noexcept nogil:
    return True


cdef inline bint pisti_four_take_turns(const Pisti* game) noexcept nogil:
    return True
