# Durak's quick players, and the bots' settings.

from libc.limits cimport INT_MAX
from libc.math cimport sqrtf
from libc.stdint cimport int64_t, uint16_t

from kozyr.base.ai.bot_settings cimport TUNED_STYLE, BotSettings, DealModel
from kozyr.base.ai.ranking cimport Weights, cheaper, chosen_move
from kozyr.base.bits cimport bit, count, lowest, without_lowest
from kozyr.base.cards cimport NO_CARD, Cards, of_suit
from kozyr.base.seats cimport side_count
from kozyr.base.verdicts cimport BEAT
from kozyr.games.durak.ai.move_ordering cimport (
    beat_cost, lead_cost, lead_or_answer_cost, throw_cost,
)
from kozyr.games.durak.ai.weights cimport DURAK_PLAYER_WEIGHTS, DURAK_WEIGHTS_A_STAGE
from kozyr.games.durak.declared cimport DurakMatchRules
from kozyr.games.durak.moves cimport (
    DURAK_MAX_MOVES, EXCHANGE_ID, FIRST_BEAT, PASS_ID, TAKE_ID, DurakMove, durak_answers,
    durak_legal_moves, durak_move_id, durak_move_of, durak_plain_defence,
)
from kozyr.games.durak.rules cimport (
    Durak, durak_may_exchange, durak_must_answer, durak_oldest_open, durak_throw_ins,
)


cdef enum:
    SHORT_STOCK = 8


cdef inline int lowest_plain_first(const Durak* game, Cards cards) noexcept nogil:
    cdef Cards plain = cards & ~of_suit(game.trump)
    return lowest(plain if plain else cards)


cdef inline int durak_greedy_move(const Durak* game, int seat) noexcept nogil:
    cdef Cards cards
    cdef int target
    if durak_may_exchange(game, seat):
        return EXCHANGE_ID
    if not game.table:
        return lowest_plain_first(game, game.hands[seat])
    if seat == game.defender:
        target = game.attacks[durak_oldest_open(game)]
        cards = durak_answers(game, target)
        if not cards:
            return TAKE_ID
        target = target if game.rules.free_order else NO_CARD
        return durak_move_id(DurakMove(BEAT, target, bit(lowest_plain_first(game, cards))))
    cards = durak_throw_ins(game, seat)
    # Over open cards, in free order, there is no pass to fall back on.
    if (game.stock.size or game.taking) and not durak_must_answer(game):
        cards &= ~of_suit(game.trump)
    return lowest_plain_first(game, cards) if cards else PASS_ID


cdef inline int durak_tuned_move(const Durak* game, Weights weights) noexcept nogil:
    """The weights' stages are no stock, a short stock and a long one."""
    cdef uint16_t actions[DURAK_MAX_MOVES]
    cdef bint defending = game.turn == game.defender
    cdef Cards hand = game.hands[game.turn], cards
    cdef Cards other = game.hands[game.attacker if defending else game.defender]
    cdef int card, index, best = INT_MAX
    if durak_may_exchange(game, game.turn):
        return EXCHANGE_ID
    # With two seats left and no stock, the discards tell each what the other holds.
    if game.stock.size or count(game.playing) > 2:
        other &= game.known
    if weights == NULL:
        weights = DURAK_PLAYER_WEIGHTS
    weights += DURAK_WEIGHTS_A_STAGE * (game.stock.size > 0)
    weights += DURAK_WEIGHTS_A_STAGE * (game.stock.size > SHORT_STOCK)
    if not game.table:
        cards = hand
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            best = cheaper(best, card, lead_cost(game, card, hand, other, weights))
    elif not defending:
        best, cards = PASS_ID, durak_throw_ins(game, game.turn)
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            best = cheaper(best, card, throw_cost(game, card, hand, other, weights))
    elif not game.rules.free_order and durak_plain_defence(game):
        best, cards = TAKE_ID, durak_answers(game, game.attacks[durak_oldest_open(game)])
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            best = cheaper(best, FIRST_BEAT + card, beat_cost(game, card, hand, other, weights))
    else:
        for index in range(durak_legal_moves(game, game.turn, actions)):
            best = cheaper(
                best, actions[index],
                lead_or_answer_cost(game, durak_move_of(actions[index]), hand, other, weights),
            )
    return chosen_move(best)


cdef inline BotSettings durak_bot_settings(const Durak* game) noexcept nogil:
    return BotSettings(
        rollout_style=TUNED_STYLE,
        resolution=0.05 / side_count(game.rules.players, game.rules.teams),
        look_ahead=6 if game.rules.players == 2 else 3, win_bonus=0, solve_cards=10,
        solves_endings=True,
    )


cdef inline int durak_cards_in_play(const Durak* game) noexcept nogil:
    """A take would bring them back."""
    return count(game.table)


cdef inline DealModel durak_deal_model(const Durak* game) noexcept nogil:
    cdef float sides = side_count(game.rules.players, game.rules.teams)
    return DealModel(sqrtf(2 / sides), 0, 1, 1, 0)


cdef inline float durak_deals_left(
    const Durak* game, const int64_t* options, int64_t deals, const float* totals
) noexcept nogil:
    return (<const DurakMatchRules*>options).games - deals
