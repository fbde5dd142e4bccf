# What the solver knows about Pişti and Dost Kazığı beyond their rules: which positions are
# alike, which cards are twins, and what to try first. None of it changes a value.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.core.bits cimport all_if, bit, count, has, lowest, without_lowest
from kozyr.core.cards cimport JACK, Cards, rank_of, ranks_in, same_rank
from kozyr.core.dost_kazigi cimport (
    TABLE, DostKazigi, DostMove, dost_carried, dost_move_of, dost_moves, dost_pile_penalty,
    dost_top,
)
from kozyr.core.pisti cimport (
    Pisti, pisti_bonus, pisti_captures, pisti_card_points, pisti_sweeper,
)
from kozyr.core.rng cimport absorb
from kozyr.core.seats cimport seat_after
from kozyr.core.tariff cimport Tariff, tariff_total
from kozyr.search.ranking cimport Ranked, rank_move


cdef inline Cards distinct_cards(const Tariff* tariff, Cards hand) noexcept nogil:
    """Leave out a card if a lower one has the same rank and the same price."""
    cdef Cards kept = 0, twins
    cdef int card, digit
    while hand:
        card = lowest(hand)
        kept |= bit(card)
        twins = same_rank(card)
        for digit in range(tariff.length):
            twins &= tariff.digits[digit] ^ all_if(not has(tariff.digits[digit], card))
        hand &= ~twins
    return kept


cdef inline int pisti_banked(const Pisti* game) noexcept nogil:
    return (
        pisti_card_points(game, 0, 0) + pisti_bonus(game, 0)
        - pisti_card_points(game, 1, 0) - pisti_bonus(game, 1)
    )


cdef inline uint64_t pisti_future_key(const Pisti* game, uint64_t key) noexcept nogil:
    """Of the past, only the pile's worth, its top rank and the race for most cards matter."""
    cdef Cards held = 0
    cdef int seat
    for seat in range(game.rules.players):
        key = absorb(key, game.hands[seat])
        held |= game.hands[seat]
    cdef int pile = count(game.pile), untaken = pile + count(held) + game.stock.size
    cdef int lead = count(game.captured[0]) - count(game.captured[1])
    if abs(lead) > untaken or not game.rules.majority_points:
        lead, pile = 63 if lead > 0 else -63, min(pile, 2)
    return absorb(
        key,
        game.turn | pisti_sweeper(game) << 2 | rank_of(game.top) << 4 | pile << 8
        | (lead + 64) << 16 | <uint64_t>tariff_total(&game.rules.card_points, game.pile) << 32,
    )


cdef inline int pisti_candidates(const Pisti* game, Ranked* moves) noexcept nogil:
    cdef Cards cards = distinct_cards(&game.rules.card_points, game.hands[game.turn])
    cdef Cards next_hand = game.hands[seat_after(game.turn, game.rules.players)]
    cdef int card, cost, size = 0
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        if rank_of(card) == rank_of(game.top):
            cost = -100
        elif pisti_captures(game, card):
            cost = 2 - count(game.pile) - 2 * tariff_total(&game.rules.card_points, game.pile)
        else:
            cost = tariff_total(&game.rules.card_points, bit(card)) + 8 * (rank_of(card) == JACK)
            if next_hand & same_rank(card):
                cost += 10 if game.pile else 30
        size = rank_move(moves, size, card, cost)
    return size


cdef inline uint64_t dost_future_key(
    const DostKazigi* game, uint64_t key, Cards undealt
) noexcept nogil:
    """A pile matters by its worth and its top rank, and a rank only while one is to be played."""
    cdef Cards unplayed = undealt
    cdef uint64_t worths = 0, tops = 0
    cdef int seat, top
    for seat in range(game.rules.players):
        key = absorb(key, game.hands[seat])
        unplayed |= game.hands[seat]
    unplayed = ranks_in(unplayed)
    for seat in range(game.rules.players):
        top = dost_top(game, seat)
        worths = worths << 16 | dost_pile_penalty(game, seat)
        tops = tops << 4 | (rank_of(top) if has(unplayed, top) else 15)
    key = absorb(absorb(key, worths), game.table & unplayed)
    return absorb(key, tops << 32 | game.barred << 2 | game.turn)


cdef inline int dost_candidates(const DostKazigi* game, Ranked* moves) noexcept nogil:
    """Moves that put the most on the other side come first."""
    cdef uint16_t actions[64]
    cdef Cards distinct = distinct_cards(&game.rules.penalties, game.hands[game.turn])
    cdef Cards next_ranks = ranks_in(game.hands[seat_after(game.turn, game.rules.players)])
    cdef DostMove move
    cdef int index, carried, swing, size = 0
    for index in range(dost_moves(game, game.turn, actions)):
        move = dost_move_of(actions[index])
        if not has(distinct, move.card):
            continue
        carried = tariff_total(&game.rules.penalties, dost_carried(game, move))
        swing = tariff_total(&game.rules.penalties, bit(move.card))
        if move.destination == TABLE:
            swing *= -2 * has(next_ranks, move.card)
        else:
            swing = (swing + carried) * (1 if (move.destination ^ game.turn) & 1 else -1)
            if move.source != TABLE:
                swing -= carried * (1 if (move.source ^ game.turn) & 1 else -1)
            if has(next_ranks, move.card):
                swing = -abs(swing)
        size = rank_move(moves, size, actions[index], -swing)
    return size
