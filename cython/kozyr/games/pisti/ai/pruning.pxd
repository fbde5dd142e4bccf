# What the solver knows about Pişti beyond its rules: which positions are alike, which cards
# are twins, and what to try first. None of it changes a value.

from libc.stdint cimport uint64_t

from kozyr.base.ai.pruning cimport StockKeys
from kozyr.base.ai.ranking cimport Ranked, Weights, rank_move
from kozyr.base.bits cimport bit, count, lowest, without_lowest
from kozyr.base.cards cimport JACK, Cards, rank_of, same_rank
from kozyr.base.packets cimport choices_ahead
from kozyr.base.points cimport distinct_cards, points_of
from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport seat_after
from kozyr.games.pisti.bluffs cimport pisti_awaits_answer, pisti_may_bluff
from kozyr.games.pisti.moves cimport BELIEVE_ID, CHALLENGE_ID, FIRST_BLUFF
from kozyr.games.pisti.rules cimport (
    Pisti, pisti_bonus, pisti_captures, pisti_card_points, pisti_sweeper,
)


cdef inline bint pisti_is_checkpoint(const Pisti* game) noexcept nogil:
    return choices_ahead(game.hands, &game.stock, game.dealer)


cdef inline int pisti_banked_gain(const Pisti* game) noexcept nogil:
    return (
        pisti_card_points(game, 0, 0) + pisti_bonus(game, 0)
        - pisti_card_points(game, 1, 0) - pisti_bonus(game, 1)
    )


cdef inline uint64_t pisti_future_key(const Pisti* game, const StockKeys* stocks) noexcept nogil:
    """Of the past, only the pile's worth, its top rank and the race for most cards matter."""
    cdef uint64_t key = stocks.keys[game.stock.size]
    cdef Cards held = 0
    cdef int seat
    for seat in range(game.rules.players):
        key = absorb(key, game.hands[seat])
        held |= game.hands[seat]
    if pisti_awaits_answer(game):
        key = absorb(key, game.bluff)
        held |= bit(game.bluff)
    cdef int pile = count(game.pile), untaken = pile + count(held) + game.stock.size
    cdef int lead = count(game.captured[0]) - count(game.captured[1])
    if max(lead, -lead) > untaken or not game.rules.majority_points:
        lead, pile = 63 if lead > 0 else -63, min(pile, 2)
    return absorb(
        key,
        game.turn | pisti_sweeper(game) << 2 | rank_of(game.top) << 4 | pile << 8
        | (lead + 64) << 16 | <uint64_t>points_of(&game.rules.card_points, game.pile) << 32,
    )


cdef inline int pisti_candidates(
    const Pisti* game, int previous, Weights weights, Ranked* moves
) noexcept nogil:
    cdef Cards cards = distinct_cards(&game.rules.card_points, game.hands[game.turn])
    cdef Cards next_hand = game.hands[seat_after(game.turn, game.rules.players)]
    cdef int card, cost, size = 0
    cdef bint matches = rank_of(game.bluff) == rank_of(game.top)
    if pisti_awaits_answer(game):
        size = rank_move(moves, size, BELIEVE_ID, not matches)
        return rank_move(moves, size, CHALLENGE_ID, matches)
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        if rank_of(card) == rank_of(game.top):
            cost = -100
        elif pisti_captures(game, card):
            cost = 2 - count(game.pile) - 2 * points_of(&game.rules.card_points, game.pile)
        else:
            cost = points_of(&game.rules.card_points, bit(card)) + 8 * (rank_of(card) == JACK)
            if next_hand & same_rank(card):
                cost += 10 if game.pile else 30
        size = rank_move(moves, size, card, cost)
        if pisti_may_bluff(game):
            size = rank_move(moves, size, FIRST_BLUFF + card, 1000)
    return size
