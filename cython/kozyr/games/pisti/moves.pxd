# Pişti's moves: their ids, and listing, checking and playing them.
#
# Move ids:    0 + card   play
#             52 + card   bluff
#            104, 105     believe, challenge

from libc.stdint cimport uint16_t

from kozyr.base.bits cimport bit, count, has, rarely
from kozyr.base.cards cimport DECK_SIZE, NO_CARD
from kozyr.base.moves cimport NO_MOVE, MoveParts, list_cards
from kozyr.base.packets cimport PACKET
from kozyr.base.rng cimport Rng, rng_below, rng_pick
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport (
    ANSWER_BLUFF, BELIEVE, BLUFF, CHALLENGE, LEGAL, NOT_IN_HAND, NOT_YOUR_TURN, NO_BLUFF, PLAY,
    Refusal,
)
from kozyr.games.pisti.bluffs cimport (
    pisti_answer, pisti_awaits_answer, pisti_bluff, pisti_bluff_bar, pisti_may_bluff,
)
from kozyr.games.pisti.rules cimport Pisti, pisti_play_card


cdef enum:
    FIRST_BLUFF = DECK_SIZE
    BELIEVE_ID = FIRST_BLUFF + DECK_SIZE
    CHALLENGE_ID = BELIEVE_ID + 1
    PISTI_MAX_IDS = CHALLENGE_ID + 1
    PISTI_MAX_MOVES = 2 * PACKET


cdef inline int pisti_action_count(const Pisti* game) noexcept nogil:
    return <int>PISTI_MAX_IDS if game.rules.bluff else <int>FIRST_BLUFF


cdef inline MoveParts pisti_move_parts(const Pisti* game, int action) noexcept nogil:
    if action < FIRST_BLUFF:
        return MoveParts(PLAY, bit(action), NO_CARD, NOBODY, NOBODY)
    if action < BELIEVE_ID:
        return MoveParts(BLUFF, bit(action - FIRST_BLUFF), NO_CARD, NOBODY, NOBODY)
    return MoveParts(BELIEVE if action == BELIEVE_ID else CHALLENGE, 0, NO_CARD, NOBODY, NOBODY)


cdef inline bint pisti_has_secrets(const Pisti* game) noexcept nogil:
    return rarely(game.rules.bluff)


cdef inline int pisti_secret_as(const Pisti* game, int action) noexcept nogil:
    return <int>FIRST_BLUFF if FIRST_BLUFF <= action < BELIEVE_ID else <int>NO_MOVE


cdef inline int pisti_legal_moves(const Pisti* game, int seat, uint16_t* moves) noexcept nogil:
    if seat != game.turn:
        return 0
    if pisti_awaits_answer(game):
        moves[0], moves[1] = BELIEVE_ID, CHALLENGE_ID
        return 2
    cdef uint16_t* end = list_cards(moves, 0, game.hands[seat])
    if pisti_may_bluff(game):
        end = list_cards(end, FIRST_BLUFF, game.hands[seat])
    return <int>(end - moves)


cdef inline int pisti_move_count(const Pisti* game) noexcept nogil:
    if pisti_awaits_answer(game):
        return 2
    return count(game.hands[game.turn]) << pisti_may_bluff(game)


cdef inline Refusal pisti_refusal(const Pisti* game, int seat, int action) noexcept nogil:
    if seat != game.turn:
        return NOT_YOUR_TURN
    if pisti_awaits_answer(game):
        return LEGAL if action >= BELIEVE_ID else ANSWER_BLUFF
    if action < FIRST_BLUFF:
        return LEGAL if has(game.hands[seat], action) else NOT_IN_HAND
    if action >= BELIEVE_ID:
        return NO_BLUFF
    return pisti_bluff_bar(game) if has(game.hands[seat], action - FIRST_BLUFF) else NOT_IN_HAND


cdef inline void pisti_play(Pisti* game, int seat, int action) noexcept nogil:
    if not rarely(action >= FIRST_BLUFF):
        pisti_play_card(game, action)
    elif action < BELIEVE_ID:
        pisti_bluff(game, action - FIRST_BLUFF)
    else:
        pisti_answer(game, action == CHALLENGE_ID)


cdef inline int pisti_play_random(Pisti* game, Rng* rng) noexcept nogil:
    cdef int card, challenge
    if rarely(game.rules.bluff):
        if pisti_awaits_answer(game):
            challenge = rng_below(rng, 2)
            pisti_answer(game, challenge)
            return BELIEVE_ID + challenge
        if pisti_may_bluff(game) & rng_below(rng, 2):
            card = rng_pick(rng, game.hands[game.turn])
            pisti_bluff(game, card)
            return FIRST_BLUFF + card
    card = rng_pick(rng, game.hands[game.turn])
    pisti_play_card(game, card)
    return card
