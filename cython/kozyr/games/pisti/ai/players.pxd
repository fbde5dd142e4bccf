# Pişti's quick players, and the bots' settings.

from libc.limits cimport INT_MAX
from libc.math cimport sqrtf
from libc.stdint cimport int64_t

from kozyr.base.ai.bot_settings cimport TUNED_STYLE, BotSettings, DealModel
from kozyr.base.ai.ranking cimport Weights, cheaper, chosen_move
from kozyr.base.bits cimport bit, count, lowest, rarely, without_lowest
from kozyr.base.cards cimport DECK_SIZE, JACK, Cards, highest_cards, of_rank, rank_of, same_rank
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.points cimport by_price, points_of
from kozyr.base.seats cimport side_count
from kozyr.games.pisti.ai.bluffing cimport pisti_habitual_guess
from kozyr.games.pisti.ai.weights cimport (
    JACK_AT_ALL, JACK_CARDS_IN_HAND, JACK_PILE_CARDS, JACK_PILE_POINTS, LAY_JACK, LAY_MATES,
    LAY_MATES_ALONE, LAY_ODDS, LAY_ODDS_ALONE, LAY_ODDS_TIMES_PILE, LAY_POINTS,
    PISTI_PLAYER_WEIGHTS,
)
from kozyr.games.pisti.declared cimport PistiMatchRules
from kozyr.games.pisti.rules cimport Pisti, pisti_captures, pisti_earns_bonus


cdef inline int pisti_greedy_move(const Pisti* game, int seat) noexcept nogil:
    cdef Cards hand = game.hands[seat]
    cdef Cards capturing = hand & same_rank(game.top)
    cdef int guess = pisti_habitual_guess(game, seat) if rarely(game.rules.bluff) else NO_MOVE
    if guess != NO_MOVE:
        return guess
    if not capturing and game.pile:
        capturing = hand & of_rank(JACK)
    return by_price(&game.rules.card_points, capturing if capturing else hand, capturing != 0)


cdef inline int pisti_tuned_move(const Pisti* game, Weights weights) noexcept nogil:
    """Odds are the cards of the same rank that the mover has not seen."""
    cdef Cards hand = game.hands[game.turn], cards = hand, seen = hand | game.pile
    cdef int points = min(points_of(&game.rules.card_points, game.pile), 50)
    cdef int card, cost, odds, mates, pile = count(game.pile), best = INT_MAX
    cdef int guess = pisti_habitual_guess(game, game.turn) if rarely(game.rules.bluff) else NO_MOVE
    if guess != NO_MOVE:
        return guess
    if weights == NULL:
        weights = PISTI_PLAYER_WEIGHTS
    for card in range(4):
        seen |= game.captured[card]
    seen &= ~(game.face_down | game.believed)
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        odds, mates = count(same_rank(card) & ~seen), count(same_rank(card) & hand) - 1
        cost = points_of(&game.rules.card_points, bit(card))
        if rank_of(card) == rank_of(game.top):
            cost = -100000 - cost
        elif rarely(game.rules.jack_on_lone_card) and pisti_earns_bonus(game, card):
            cost = -50000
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
    return chosen_move(best)


cdef inline BotSettings pisti_bot_settings(const Pisti* game) noexcept nogil:
    return BotSettings(
        rollout_style=TUNED_STYLE, resolution=0.25, look_ahead=3, win_bonus=0, solve_cards=12,
        solves_endings=False,
    )


cdef inline float usual_points(const Pisti* game) noexcept nogil:
    """All sides' in a deal."""
    cdef int cards = points_of(&game.rules.card_points, highest_cards(DECK_SIZE))
    return cards + game.rules.majority_points + game.rules.pisti_points + 0.1


cdef inline DealModel pisti_deal_model(const Pisti* game) noexcept nogil:
    cdef float points = usual_points(game), share = max(48 - <int>game.ply, 0) / <float>48
    cdef bint is_duel = side_count(game.rules.players, game.rules.teams) == 2
    return DealModel(
        (0.62 if is_duel else 0.38) * points, -0.05 * points * is_duel, share * sqrtf(share), 1,
        share * points,
    )


cdef inline float pisti_deals_left(
    const Pisti* game, const int64_t* options, int64_t deals, const float* totals
) noexcept nogil:
    cdef int side, sides = side_count(game.rules.players, game.rules.teams)
    cdef float best = 0
    for side in range(sides):
        best = max(best, totals[side])
    return ((<const PistiMatchRules*>options).target - best) * sides / usual_points(game) + 0.5
