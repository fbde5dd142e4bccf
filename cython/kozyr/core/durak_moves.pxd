# Durak's moves: their ids, and listing, checking and playing them.
#
# Move ids:    0 + group                lead or throw in (groups.pxd numbers the groups)
#            195 + card                 beat the oldest open card
#            247, 248                   take, pass
#            249 + group                transfer
#            444 + card                 show a trump
#            496 + target * 52 + card   beat a named card, in free order
#
# An id means the same under all rules, and the rarer options come last, so the common
# rules have the fewest ids.

from libc.stdint cimport uint16_t

from kozyr.core.bits cimport bit, count, has, lowest, nth, without_lowest
from kozyr.core.cards cimport DECK_SIZE, NO_CARD, Cards, of_suit
from kozyr.core.durak cimport (
    Durak, DurakRules, durak_askable, durak_at_once, durak_attack, durak_awaited, durak_beat,
    durak_beaters, durak_end_move, durak_must_answer, durak_oldest_open, durak_pass, durak_show,
    durak_take, durak_throw_ins, durak_throwers, durak_transfer, durak_transfer_bar,
    durak_transfer_cards, durak_transfer_room,
)
from kozyr.core.groups cimport (
    GROUP_COUNT, group_cards, group_number, group_total, list_cards, list_groups, random_group,
)
from kozyr.core.rng cimport Rng, rng_below
from kozyr.core.verdicts cimport (
    ALREADY_PASSED, CARDS_OPEN, DOES_NOT_BEAT, LEGAL, MUST_ANSWER, MUST_LEAD, NOT_DEFENDER,
    NOT_IN_HAND, NOT_THROWER, NOT_YOUR_TURN, ONE_CARD_ONLY, OVER_LIMIT, RANK_NOT_ON_TABLE,
    SHOW_NOT_TRUMP, SHOW_OFF, SHOW_USED, TARGET_NEEDED, TARGET_NOT_ALLOWED, TARGET_NOT_OPEN,
    TRANSFER_OVER_LIMIT, TRANSFER_WRONG_RANK, Refusal,
)


cdef enum:
    FIRST_BEAT = GROUP_COUNT
    TAKE_ID = FIRST_BEAT + DECK_SIZE
    PASS_ID = TAKE_ID + 1
    FIRST_TRANSFER = PASS_ID + 1
    FIRST_SHOW = FIRST_TRANSFER + GROUP_COUNT
    FIRST_NAMED_BEAT = FIRST_SHOW + DECK_SIZE
    DURAK_ACTIONS = FIRST_NAMED_BEAT + DECK_SIZE * DECK_SIZE
    # 26 open cards, each beaten by 26 in the hand, with room for the other answers.
    DURAK_MAX_MOVES = 26 * 26 + 12


cdef enum DurakAct:
    ATTACK
    BEAT
    TAKE
    PASS
    TRANSFER
    SHOW


cdef struct DurakMove:
    DurakAct act
    int target  # The card that a beat names, or NO_CARD.
    Cards cards


cdef inline int durak_action_count(const DurakRules* rules) noexcept nogil:
    if rules.free_order:
        return DURAK_ACTIONS
    if rules.show_transfer:
        return FIRST_NAMED_BEAT
    return FIRST_SHOW if rules.transfer else FIRST_TRANSFER


cdef inline int durak_move_id(DurakMove move) noexcept nogil:
    if move.act == ATTACK:
        return group_number(move.cards)
    if move.act == BEAT and move.target == NO_CARD:
        return FIRST_BEAT + lowest(move.cards)
    if move.act == BEAT:
        return FIRST_NAMED_BEAT + move.target * DECK_SIZE + lowest(move.cards)
    if move.act == TRANSFER:
        return FIRST_TRANSFER + group_number(move.cards)
    if move.act == SHOW:
        return FIRST_SHOW + lowest(move.cards)
    return TAKE_ID if move.act == TAKE else PASS_ID


cdef inline DurakMove durak_move_of(unsigned action) noexcept nogil:
    if action < FIRST_BEAT:
        return DurakMove(ATTACK, NO_CARD, group_cards(action))
    if action < TAKE_ID:
        return DurakMove(BEAT, NO_CARD, bit(action - FIRST_BEAT))
    if action < FIRST_TRANSFER:
        return DurakMove(TAKE if action == TAKE_ID else PASS, NO_CARD, 0)
    if action < FIRST_SHOW:
        return DurakMove(TRANSFER, NO_CARD, group_cards(action - FIRST_TRANSFER))
    if action < FIRST_NAMED_BEAT:
        return DurakMove(SHOW, NO_CARD, bit(action - FIRST_SHOW))
    action -= FIRST_NAMED_BEAT
    return DurakMove(BEAT, action // 52u, bit(action % 52u))


cdef inline Cards durak_answers(const Durak* game, int attack) noexcept nogil:
    return game.hands[game.defender] & durak_beaters(game, attack)


cdef inline bint durak_may_transfer(const Durak* game) noexcept nogil:
    """The defender holds the attack's rank, and nothing but the limit could forbid it."""
    return durak_transfer_bar(game) == LEGAL and durak_transfer_cards(game) != 0


cdef inline Refusal durak_show_bar(const Durak* game) noexcept nogil:
    if not game.rules.show_transfer:
        return SHOW_OFF
    return SHOW_USED if game.shown else LEGAL


cdef inline uint16_t* durak_list_answers(const Durak* game, uint16_t* moves) noexcept nogil:
    cdef Cards cards, targets = game.open if game.rules.free_order else 0
    cdef int room
    if not game.rules.free_order:
        cards = durak_answers(game, game.attacks[durak_oldest_open(game)])
        moves = list_cards(moves, FIRST_BEAT, cards)
    moves[0] = TAKE_ID
    moves += 1
    if durak_may_transfer(game):
        cards = durak_transfer_cards(game)
        room = durak_transfer_room(game)
        if room > 0:
            moves = list_groups(moves, FIRST_TRANSFER, cards, durak_at_once(game, room))
        if room >= 0 and durak_show_bar(game) == LEGAL:
            moves = list_cards(moves, FIRST_SHOW, cards & of_suit(game.trump))
    while targets:
        cards = durak_answers(game, lowest(targets))
        moves = list_cards(moves, FIRST_NAMED_BEAT + lowest(targets) * DECK_SIZE, cards)
        targets = without_lowest(targets)
    return moves


cdef inline int durak_moves(const Durak* game, int seat, uint16_t* moves) noexcept nogil:
    cdef uint16_t* end = moves
    if not has(durak_awaited(game), seat):
        return 0
    if not game.table:
        end = list_groups(moves, 0, game.hands[seat], durak_at_once(game, game.limit))
    elif seat == game.defender:
        end = durak_list_answers(game, moves)
    else:
        end = list_cards(moves, 0, durak_throw_ins(game, seat))
        end[0] = PASS_ID
        end += not durak_must_answer(game)
    return <int>(end - moves)


cdef inline bint durak_plain_defence(const Durak* game) noexcept nogil:
    """The defender's only choices are to beat the oldest open card and to take."""
    if game.rules.free_order and without_lowest(game.open):
        return False
    return not durak_may_transfer(game)


cdef inline int durak_move_count(const Durak* game) noexcept nogil:
    cdef uint16_t moves[DURAK_MAX_MOVES]
    if not game.table:
        return group_total(game.hands[game.turn], durak_at_once(game, game.limit))
    if game.turn != game.defender:
        return count(durak_throw_ins(game, game.turn)) + 1
    if durak_plain_defence(game):
        return count(durak_answers(game, game.attacks[durak_oldest_open(game)])) + 1
    return <int>(durak_list_answers(game, moves) - &moves[0])


cdef inline Refusal durak_waiting_refusal(const Durak* game, int seat) noexcept nogil:
    """Why a seat that is not awaited may not move."""
    if not game.table or seat == game.defender or not has(game.holding, seat):
        return NOT_YOUR_TURN
    if not has(durak_throwers(game), seat):
        return NOT_THROWER
    if has(game.passed, seat):
        return ALREADY_PASSED
    return NOT_YOUR_TURN if durak_askable(game) else OVER_LIMIT


cdef inline Refusal durak_lead_refusal(const Durak* game, DurakMove move) noexcept nogil:
    if move.act != ATTACK:
        return MUST_LEAD
    if count(move.cards) <= durak_at_once(game, game.limit):
        return LEGAL
    return OVER_LIMIT if game.rules.multi_card else ONE_CARD_ONLY


cdef inline Refusal durak_throw_refusal(
    const Durak* game, int seat, DurakMove move
) noexcept nogil:
    if move.act == PASS:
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
    return LEGAL if move.cards & durak_answers(game, target) else DOES_NOT_BEAT


cdef inline Refusal durak_transfer_refusal(const Durak* game, DurakMove move) noexcept nogil:
    cdef Refusal refusal = durak_transfer_bar(game)
    cdef int room = durak_transfer_room(game), added = count(move.cards)
    if refusal == LEGAL and move.act == SHOW:
        refusal = durak_show_bar(game)
    if refusal != LEGAL:
        return refusal
    if move.cards & ~durak_transfer_cards(game):
        return TRANSFER_WRONG_RANK
    if move.act == SHOW:
        if not move.cards & of_suit(game.trump):
            return SHOW_NOT_TRUMP
        added = 0
    if added > room:
        return TRANSFER_OVER_LIMIT
    return LEGAL if added <= durak_at_once(game, room) else ONE_CARD_ONLY


cdef inline Refusal durak_refusal(const Durak* game, int seat, int action) noexcept nogil:
    cdef DurakMove move = durak_move_of(action)
    cdef bint throwing = move.act == ATTACK or move.act == PASS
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
    if move.act == TAKE:
        return LEGAL
    if move.act == BEAT:
        return durak_beat_refusal(game, move)
    return durak_transfer_refusal(game, move)


cdef inline void durak_act(Durak* game, int seat, DurakMove move) noexcept nogil:
    cdef int index
    if move.act == ATTACK:
        durak_attack(game, seat, move.cards)
    elif move.act == BEAT:
        index = durak_oldest_open(game)
        while move.target != NO_CARD and game.attacks[index] != move.target:
            index += 1
        durak_beat(game, index, lowest(move.cards))
    elif move.act == TAKE:
        durak_take(game)
    elif move.act == PASS:
        durak_pass(game, seat)
    elif move.act == TRANSFER:
        durak_transfer(game, move.cards)
    else:
        durak_show(game, lowest(move.cards))


cdef inline void durak_play(Durak* game, int seat, int action) noexcept nogil:
    durak_act(game, seat, durak_move_of(action))
    durak_end_move(game)


cdef inline int durak_play_random(Durak* game, Rng* rng) noexcept nogil:
    """Choose on masks and act at once. Only the rarer defences go through a list."""
    cdef uint16_t moves[DURAK_MAX_MOVES]
    cdef int seat = game.turn, index, choice, card, action
    cdef Cards cards
    if not game.table:
        cards = random_group(game.hands[seat], durak_at_once(game, game.limit), rng)
        durak_attack(game, seat, cards)
        action = group_number(cards)
    elif not durak_must_answer(game):
        cards = durak_throw_ins(game, seat)
        choice = rng_below(rng, count(cards) + 1)
        if not choice:
            durak_pass(game, seat)
            action = PASS_ID
        else:
            action = nth(cards, choice - 1)
            durak_attack(game, seat, bit(action))
    elif durak_plain_defence(game):
        index = durak_oldest_open(game)
        cards = durak_answers(game, game.attacks[index])
        choice = rng_below(rng, count(cards) + 1)
        if not choice:
            durak_take(game)
            action = TAKE_ID
        else:
            card = nth(cards, choice - 1)
            action = durak_move_id(DurakMove(
                BEAT, game.attacks[index] if game.rules.free_order else NO_CARD, bit(card)
            ))
            durak_beat(game, index, card)
    else:
        action = moves[rng_below(rng, <unsigned>(durak_list_answers(game, moves) - &moves[0]))]
        durak_act(game, seat, durak_move_of(action))
    durak_end_move(game)
    return action
