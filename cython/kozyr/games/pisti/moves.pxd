# Pişti's moves: their ids, and listing, checking and playing them. A move's id is the card played.

from libc.stdint cimport uint16_t

from kozyr.base.bits cimport bit, count, has
from kozyr.base.cards cimport DECK_SIZE, NO_CARD
from kozyr.base.moves cimport MoveParts, list_cards
from kozyr.base.packets cimport PACKET
from kozyr.base.rng cimport Rng, rng_pick
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport LEGAL, NOT_IN_HAND, NOT_YOUR_TURN, PLAY, Refusal
from kozyr.games.pisti.rules cimport Pisti, pisti_play_card


cdef enum:
    PISTI_MAX_IDS = DECK_SIZE
    PISTI_MAX_MOVES = PACKET


cdef inline int pisti_action_count(const Pisti* game) noexcept nogil:
    return PISTI_MAX_IDS


cdef inline MoveParts pisti_move_parts(const Pisti* game, int action) noexcept nogil:
    return MoveParts(PLAY, bit(action), NO_CARD, NOBODY, NOBODY)


cdef inline int pisti_legal_moves(const Pisti* game, int seat, uint16_t* moves) noexcept nogil:
    return <int>(list_cards(moves, 0, game.hands[seat] if seat == game.turn else 0) - moves)


cdef inline int pisti_move_count(const Pisti* game) noexcept nogil:
    return count(game.hands[game.turn])


cdef inline Refusal pisti_refusal(const Pisti* game, int seat, int card) noexcept nogil:
    if seat != game.turn:
        return NOT_YOUR_TURN
    return LEGAL if has(game.hands[seat], card) else NOT_IN_HAND


cdef inline void pisti_play(Pisti* game, int seat, int action) noexcept nogil:
    pisti_play_card(game, action)


cdef inline int pisti_play_random(Pisti* game, Rng* rng) noexcept nogil:
    cdef int card = rng_pick(rng, game.hands[game.turn])
    pisti_play_card(game, card)
    return card
