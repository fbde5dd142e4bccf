# The tuned players that finish `ExpertBot`'s sampled games. Each picks the move whose weighted
# features cost least, and reads only what its seat could know. The weights are in
# src/kozyr/_weights.py, in the order of the features.

from libc.limits cimport INT_MAX
from libc.stdint cimport uint16_t

from kozyr.core.bits cimport bit, count, lowest, without_lowest
from kozyr.core.cards cimport JACK, Cards, rank_of, same_rank
from kozyr.core.durak cimport Durak, durak_oldest_open, durak_throw_ins
from kozyr.core.durak_moves cimport (
    DURAK_MAX_MOVES, FIRST_BEAT, PASS_ID, TAKE_ID, durak_answers, durak_move_of, durak_moves,
    durak_plain_defence,
)
from kozyr.core.game cimport Position
from kozyr.core.pisti cimport Pisti, pisti_captures
from kozyr.core.tariff cimport tariff_total
from kozyr.search.durak_taste cimport (
    DURAK_FEATURES, Weights, beat_cost, lead_cost, lead_or_answer_cost, throw_cost,
)
from kozyr.search.greedy cimport greedy_move


cdef enum:
    MAX_WEIGHTS = 3 * DURAK_FEATURES  # A row each for no stock, a short stock and a long one.
    SHORT_STOCK = 8


cdef enum:  # Pişti. Odds are the cards of the same rank that the mover has not seen.
    JACK_AT_ALL
    JACK_PILE_POINTS
    JACK_PILE_CARDS
    JACK_CARDS_IN_HAND
    LAY_POINTS
    LAY_JACK
    LAY_ODDS
    LAY_ODDS_ALONE
    LAY_ODDS_TIMES_PILE
    LAY_MATES
    LAY_MATES_ALONE


cdef inline int cheaper(int best, int action, int cost) noexcept nogil:
    """A choice is its cost above its move's id, so that the least is found without a branch."""
    return min(best, cost * 4096 + action)


cdef inline int pisti_tuned(const Pisti* game, Weights weights) noexcept nogil:
    cdef Cards hand = game.hands[game.turn], cards = hand, seen = hand | game.pile
    cdef int points = min(tariff_total(&game.rules.card_points, game.pile), 50)
    cdef int card, cost, odds, mates, pile = count(game.pile), best = INT_MAX
    for card in range(4):
        seen |= game.captured[card]
    seen &= ~game.face_down
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        odds, mates = count(same_rank(card) & ~seen), count(same_rank(card) & hand) - 1
        cost = tariff_total(&game.rules.card_points, bit(card))
        if rank_of(card) == rank_of(game.top):
            cost = -100000 - cost
        elif pisti_captures(game, card):
            cost = (
                weights[JACK_AT_ALL] + weights[JACK_PILE_POINTS] * points
                + weights[JACK_PILE_CARDS] * pile + weights[JACK_CARDS_IN_HAND] * count(hand)
            )
        else:
            cost = (
                weights[LAY_POINTS] * cost + weights[LAY_JACK] * (rank_of(card) == JACK)
                + odds * (weights[LAY_ODDS] if pile else weights[LAY_ODDS_ALONE])
                + odds * weights[LAY_ODDS_TIMES_PILE] * points
                + mates * (weights[LAY_MATES] if pile else weights[LAY_MATES_ALONE])
            )
        best = cheaper(best, card, cost)
    return best & 4095


cdef inline int durak_tuned(const Durak* game, Weights weights) noexcept nogil:
    cdef uint16_t actions[DURAK_MAX_MOVES]
    cdef bint defending = game.turn == game.defender
    cdef Cards hand = game.hands[game.turn], cards
    cdef Cards other = game.hands[game.attacker if defending else game.defender]
    cdef int card, index, best = INT_MAX
    # With two seats left and no stock, the discards tell each what the other holds.
    if game.stock.size or count(game.playing) > 2:
        other &= game.known
    weights += DURAK_FEATURES * (<int>(game.stock.size > 0) + (game.stock.size > SHORT_STOCK))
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
        for index in range(durak_moves(game, game.turn, actions)):
            best = cheaper(
                best, actions[index],
                lead_or_answer_cost(game, durak_move_of(actions[index]), hand, other, weights),
            )
    return best & 4095


cdef inline int tuned_move(const Position* game, Weights weights) noexcept nogil:
    """The move of the seat on turn."""
    if Position is Pisti:
        return pisti_tuned(game, weights)
    elif Position is Durak:
        return durak_tuned(game, weights)
    else:
        return greedy_move(game, game.turn)  # No tuned player was found that helps its search.
