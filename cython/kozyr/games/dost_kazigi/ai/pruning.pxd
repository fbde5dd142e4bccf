# What the solver knows about Dost Kazığı beyond its rules: which positions are alike, which
# cards are twins, and what to try first. None of it changes a value.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.ai.pruning cimport StockKeys
from kozyr.base.ai.ranking cimport Ranked, Weights, rank_move
from kozyr.base.bits cimport bit, has
from kozyr.base.cards cimport Cards, rank_of, ranks_in
from kozyr.base.packets cimport choices_ahead
from kozyr.base.points cimport distinct_cards, points_of
from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport seat_after
from kozyr.games.dost_kazigi.moves cimport DOST_MAX_MOVES, dost_legal_moves, dost_move_of
from kozyr.games.dost_kazigi.order cimport absorb_order
from kozyr.games.dost_kazigi.play cimport dost_carried
from kozyr.games.dost_kazigi.rules cimport TABLE, DostKazigi, DostMove, dost_pile_penalty, dost_top


cdef inline bint dost_is_checkpoint(const DostKazigi* game) noexcept nogil:
    return choices_ahead(game.hands, &game.stock, game.dealer)


cdef inline uint64_t dost_future_key(
    const DostKazigi* game, const StockKeys* stocks
) noexcept nogil:
    """A pile matters by its worth and its top rank, and a rank only while one is to be played."""
    cdef Cards unplayed = stocks.cards[game.stock.size]
    cdef uint64_t key = stocks.keys[game.stock.size], worths = 0, tops = 0
    cdef int seat, top
    for seat in range(game.rules.players):
        key = absorb(key, game.hands[seat])
        unplayed |= game.hands[seat]
    unplayed = ranks_in(unplayed)
    for seat in range(game.rules.players):
        top = dost_top(game, seat)
        worths = worths << 16 | dost_pile_penalty(game, seat)
        tops = tops << 4 | (rank_of(top) if has(unplayed, top) else 15)
    key = absorb_order(absorb(absorb(key, worths), game.table & unplayed), game)
    return absorb(key, tops << 32 | game.barred << 2 | game.turn)


cdef inline int dost_candidates(
    const DostKazigi* game, int previous, Weights weights, Ranked* moves
) noexcept nogil:
    """Moves that put the most on the other side come first."""
    cdef uint16_t actions[DOST_MAX_MOVES]
    cdef Cards distinct = distinct_cards(&game.rules.penalties, game.hands[game.turn])
    cdef Cards next_ranks = ranks_in(game.hands[seat_after(game.turn, game.rules.players)])
    cdef DostMove move
    cdef int index, carried, swing, size = 0
    for index in range(dost_legal_moves(game, game.turn, actions)):
        move = dost_move_of(actions[index])
        if not has(distinct, move.card):
            continue
        carried = points_of(&game.rules.penalties, dost_carried(game, move))
        swing = points_of(&game.rules.penalties, bit(move.card))
        if move.destination == TABLE:
            swing *= -2 * has(next_ranks, move.card)
        else:
            swing = (swing + carried) * (1 if (move.destination ^ game.turn) & 1 else -1)
            if move.source < TABLE:
                swing -= carried * (1 if (move.source ^ game.turn) & 1 else -1)
            if has(next_ranks, move.card):
                swing = min(swing, -swing)
        size = rank_move(moves, size, actions[index], -swing)
    return size
