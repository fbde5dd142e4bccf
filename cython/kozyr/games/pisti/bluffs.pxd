# The rules of Blöflü Pişti: playing a card face down, and the answer.

from kozyr.base.bits cimport bit, has, rarely, without_lowest
from kozyr.base.cards cimport NO_CARD, Cards, rank_of
from kozyr.base.packets cimport choices_ahead, turn_after
from kozyr.base.seats cimport NOBODY, seat_after, seat_before, side_of
from kozyr.base.verdicts cimport BLUFF_NEEDS_LONE_CARD, BLUFF_ON_LAST_PLAY, LEGAL, Refusal
from kozyr.games.pisti.rules cimport Pisti, pisti_award


cdef inline bint pisti_awaits_answer(const Pisti* game) noexcept nogil:
    return rarely(game.rules.bluff) and game.bluff != NO_CARD


cdef inline int pisti_bluffer(const Pisti* game) noexcept nogil:
    """Whose bluff awaits an answer, or NOBODY."""
    return seat_before(game.turn, game.rules.players) if pisti_awaits_answer(game) else NOBODY


cdef inline Refusal pisti_bluff_bar(const Pisti* game) noexcept nogil:
    """What forbids a bluff to the seat that is to play a card."""
    if not game.pile or without_lowest(game.pile):
        return BLUFF_NEEDS_LONE_CARD
    if game.turn == game.dealer and not choices_ahead(game.hands, &game.stock, game.dealer):
        return BLUFF_ON_LAST_PLAY
    return LEGAL


cdef inline bint pisti_may_bluff(const Pisti* game) noexcept nogil:
    return rarely(game.rules.bluff) and pisti_bluff_bar(game) == LEGAL


cdef inline bint pisti_bottom_unplayed(const Pisti* game) noexcept nogil:
    """The shown bottom card has been dealt, and not yet seen again by all."""
    return has(game.hands[game.dealer] | game.suspects, game.bottom)


cdef inline void pisti_bluff(Pisti* game, int card) noexcept nogil:
    if game.turn == game.dealer and pisti_bottom_unplayed(game):
        game.suspects |= bit(card)
    game.hands[game.turn] ^= bit(card)
    game.bluff = card
    game.ply += 1
    game.turn = seat_after(game.turn, game.rules.players)


cdef inline void pisti_answer(Pisti* game, bint challenge) noexcept nogil:
    cdef int bluffer = pisti_bluffer(game), side = side_of(bluffer, game.rules.teams)
    cdef Cards card = bit(game.bluff)
    if challenge:
        game.suspects &= ~card
    else:
        game.believed |= card
    if challenge and rank_of(game.bluff) != rank_of(game.top):
        pisti_award(game, side_of(game.turn, game.rules.teams), game.top, 1)
        game.pile |= card
        game.top = game.bluff
    else:
        pisti_award(game, side, game.top, 1 + challenge)
        game.captured[side] |= game.pile | card
        game.pile, game.top, game.last_capture = 0, NO_CARD, side
    game.bluff = NO_CARD
    game.ply += 1
    game.turn = turn_after(bluffer, game.hands, &game.stock, game.rules.players)
