# Why a move of Durak is refused.

from kozyr.base.bits cimport count, has, without_lowest
from kozyr.base.cards cimport NO_CARD, of_suit, suit_of
from kozyr.base.verdicts cimport (
    ALREADY_PASSED, ATTACK, ATTACKER_FIRST, BEAT, CARDS_OPEN, DOES_NOT_BEAT, EXCHANGE, LEGAL,
    MUST_ANSWER, MUST_LEAD, NOT_DEFENDER, NOT_IN_HAND, NOT_THROWER, NOT_YOUR_TURN, ONE_CARD_ONLY,
    OVER_LIMIT, PASS, RANK_NOT_ON_TABLE, SHOW, SHOW_NOT_TRUMP, SUIT_PROTECTED, TAKE, TARGET_NEEDED,
    TARGET_NOT_ALLOWED, TARGET_NOT_OPEN, TRANSFER_OVER_LIMIT, TRANSFER_WRONG_RANK, Refusal,
)
from kozyr.games.durak.moves cimport DurakMove, durak_answers, durak_move_of, durak_show_bar
from kozyr.games.durak.rules cimport (
    Durak, durak_askable, durak_at_once, durak_awaited, durak_exchange_bar, durak_may_trump,
    durak_must_answer, durak_oldest_open, durak_throw_ins, durak_throwers, durak_transfer_bar,
    durak_transfer_cards, durak_transfer_room,
)


cdef inline Refusal durak_waiting_refusal(const Durak* game, int seat) noexcept nogil:
    """Why a seat that is not awaited may not move."""
    if not game.table or seat == game.defender or not has(game.holding, seat):
        return NOT_YOUR_TURN
    if not has(durak_throwers(game), seat):
        return NOT_THROWER
    if has(game.passed, seat):
        return ALREADY_PASSED
    if game.rules.attacker_first and has(durak_askable(game), seat):
        return ATTACKER_FIRST
    return NOT_YOUR_TURN if durak_askable(game) else OVER_LIMIT


cdef inline Refusal durak_lead_refusal(const Durak* game, DurakMove move) noexcept nogil:
    if move.kind != ATTACK:
        return MUST_LEAD
    if count(move.cards) <= durak_at_once(game, game.limit):
        return LEGAL
    return OVER_LIMIT if game.rules.multi_card else ONE_CARD_ONLY


cdef inline Refusal durak_throw_refusal(
    const Durak* game, int seat, DurakMove move
) noexcept nogil:
    if move.kind == PASS:
        return CARDS_OPEN if durak_must_answer(game) else LEGAL
    if without_lowest(move.cards):
        return ONE_CARD_ONLY
    return LEGAL if move.cards & durak_throw_ins(game, seat) else RANK_NOT_ON_TABLE


cdef inline Refusal durak_beat_refusal(const Durak* game, DurakMove move) noexcept nogil:
    cdef int target = move.target
    if not game.rules.free_order:
        if target != NO_CARD:
            return TARGET_NOT_ALLOWED
        target = game.attacks[durak_oldest_open(game)]
    elif target == NO_CARD:
        return TARGET_NEEDED
    elif not has(game.open, target):
        return TARGET_NOT_OPEN
    if move.cards & durak_answers(game, target):
        return LEGAL
    if durak_may_trump(game, target) or suit_of(target) == game.trump:
        return DOES_NOT_BEAT
    if move.cards & of_suit(suit_of(target)):
        return DOES_NOT_BEAT
    return SUIT_PROTECTED


cdef inline Refusal durak_transfer_refusal(const Durak* game, DurakMove move) noexcept nogil:
    cdef Refusal refusal = durak_transfer_bar(game)
    cdef int room = durak_transfer_room(game), added = count(move.cards)
    if refusal == LEGAL and move.kind == SHOW:
        refusal = durak_show_bar(game)
    if refusal != LEGAL:
        return refusal
    if move.cards & ~durak_transfer_cards(game):
        return TRANSFER_WRONG_RANK
    if move.kind == SHOW:
        if not move.cards & of_suit(game.trump):
            return SHOW_NOT_TRUMP
        added = 0
    if added > room:
        return TRANSFER_OVER_LIMIT
    return LEGAL if added <= durak_at_once(game, room) else ONE_CARD_ONLY


cdef inline Refusal durak_refusal(const Durak* game, int seat, int action) noexcept nogil:
    cdef DurakMove move = durak_move_of(action)
    cdef bint throwing = move.kind == ATTACK or move.kind == PASS
    if move.kind == EXCHANGE:
        return durak_exchange_bar(game, seat)
    if game.table and not throwing and seat != game.defender:
        return NOT_DEFENDER
    if not has(durak_awaited(game), seat):
        return durak_waiting_refusal(game, seat)
    if move.cards & ~game.hands[seat]:
        return NOT_IN_HAND
    if not game.table:
        return durak_lead_refusal(game, move)
    if throwing:
        return MUST_ANSWER if seat == game.defender else durak_throw_refusal(game, seat, move)
    if move.kind == TAKE:
        return LEGAL
    if move.kind == BEAT:
        return durak_beat_refusal(game, move)
    return durak_transfer_refusal(game, move)
