# Checking Pişti's options, and finishing a composed position: working out what follows from
# the given facts, and finding what the rules could never produce. The caller has already made
# sure that seats exist and that no card is in two places.

from kozyr.base.bits cimport bit, count, has
from kozyr.base.cards cimport JACK, NO_CARD, Cards, of_rank, paired_ranks, rank_of
from kozyr.base.packets cimport PACKET, packets_fault, turn_from_hands
from kozyr.base.seats cimport NOBODY, seat_before, side_count, side_of, teams_conflict
from kozyr.base.verdicts cimport (
    BELIEVED_CARDS, BOTTOM_CARD, BOTTOM_SUSPECTS, FACE_DOWN_CARDS, JACK_AT_BOTTOM, LAST_CAPTURE,
    MISPLACED_BLUFF, PILE_LEFT, PISTI_COUNT, SOUND, Conflict, Fault,
)
from kozyr.games.pisti.bluffs cimport pisti_bluff, pisti_bottom_unplayed, pisti_may_bluff
from kozyr.games.pisti.declared cimport JACK_ON_LONE_CARD_CAPTURE, PistiRules
from kozyr.games.pisti.knowledge cimport pisti_ends_in_jack
from kozyr.games.pisti.rules cimport Pisti


cdef inline Conflict pisti_conflict(const PistiRules* rules) noexcept nogil:
    return teams_conflict(rules.players, rules.teams)


cdef inline bint pisti_bottom_fits(const Pisti* game) noexcept nogil:
    cdef int seat
    if game.stock.size and game.rules.show_bottom_card:
        return game.bottom == game.stock.cards[0]
    if game.bottom == NO_CARD:
        return True
    for seat in range(game.rules.players):
        if seat != game.dealer and has(game.hands[seat], game.bottom):
            return False
    return game.rules.show_bottom_card and not has(game.face_down, game.bottom)


cdef inline Fault pisti_complete_before_bluff(Pisti* game) noexcept nogil:
    cdef Fault fault = packets_fault(game.hands, &game.stock, game.dealer, game.rules.players)
    cdef bint together = not game.face_down & ~(game.pile & ~bit(game.top))
    cdef Cards face_up, all_captured = 0
    cdef int side, bonuses = 0
    if fault != SOUND:
        return fault
    game.turn = turn_from_hands(game.hands, game.dealer, game.rules.players)
    if pisti_ends_in_jack(game) or rank_of(game.bottom) == JACK:
        return JACK_AT_BOTTOM
    if not pisti_bottom_fits(game):
        return BOTTOM_CARD
    for side in range(side_count(game.rules.players, game.rules.teams)):
        together |= not game.face_down & ~game.captured[side]
        face_up = game.captured[side] & ~game.face_down
        bonuses += game.pistis[side] + game.jack_pistis[side]
        all_captured |= game.captured[side]
        if not game.rules.bluff and game.rules.jack_on_lone_card == JACK_ON_LONE_CARD_CAPTURE and (
            2 * game.jack_pistis[side] > count(face_up & of_rank(JACK))
            or 2 * game.pistis[side] > count(face_up & paired_ranks(face_up) & ~of_rank(JACK))
        ):
            return PISTI_COUNT
        if game.captured[side] and game.last_capture == NOBODY and game.turn != NOBODY:
            return LAST_CAPTURE
    # Two cards earn at most two bonuses, and those of a false bluff are still in the pile.
    if bonuses > count(all_captured) + (count(game.pile) > 1):
        return PISTI_COUNT
    if game.believed & (~all_captured | game.face_down) or game.believed and not game.rules.bluff:
        return BELIEVED_CARDS
    if game.last_capture != NOBODY and not game.captured[game.last_capture]:
        return LAST_CAPTURE
    if game.last_capture != NOBODY and game.face_down & game.pile:
        return FACE_DOWN_CARDS
    if not together or count(game.face_down) > 3:
        return FACE_DOWN_CARDS
    return PILE_LEFT if game.pile and game.turn == NOBODY else SOUND


cdef inline bint pisti_suspects_fit(const Pisti* game) noexcept nogil:
    cdef Cards possible = game.believed & game.captured[side_of(game.dealer, game.rules.teams)]
    if game.turn == NOBODY or not game.suspects:
        return game.turn == NOBODY or not has(game.believed, game.bottom)
    if game.stock.size or count(game.suspects | game.hands[game.dealer]) > PACKET:
        return False
    return not game.suspects & ~possible and pisti_bottom_unplayed(game)


cdef inline Fault pisti_complete(Pisti* game, int bluff) noexcept nogil:
    """`bluff` awaits an answer, unless it is NO_CARD. It goes back, and is played again."""
    cdef int bluffer = turn_from_hands(game.hands, game.dealer, game.rules.players)
    bluffer = game.dealer if bluffer == NOBODY else seat_before(bluffer, game.rules.players)
    game.bluff = NO_CARD
    if bluff != NO_CARD:
        game.hands[bluffer] |= bit(bluff)
    cdef Fault fault = pisti_complete_before_bluff(game)
    if fault != SOUND:
        return fault
    if not pisti_suspects_fit(game):
        return BOTTOM_SUSPECTS
    if bluff != NO_CARD:
        if game.turn != bluffer or not pisti_may_bluff(game):
            return MISPLACED_BLUFF
        pisti_bluff(game, bluff)
        game.ply -= 1
    return SOUND
