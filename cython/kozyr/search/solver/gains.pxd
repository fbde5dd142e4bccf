# The solver's view of any game with two sides. A gain is side 0's return.

from kozyr.base.ai.pruning cimport StockKeys
from kozyr.base.bits cimport bit
from kozyr.base.rng cimport absorb
from kozyr.dispatch.game cimport gains_among
from kozyr.dispatch.rules cimport Position, rules_key


cdef inline void prepare_root(const Position* game, StockKeys* stocks) noexcept nogil:
    cdef int size
    stocks.keys[0] = rules_key(game)
    stocks.cards[0] = 0
    for size in range(game.stock.size):
        stocks.keys[size + 1] = absorb(stocks.keys[size], game.stock.cards[size])
        stocks.cards[size + 1] = stocks.cards[size] | bit(game.stock.cards[size])


cdef inline int mover_sign(const Position* game) noexcept nogil:
    """1 if side 0 is on turn, else -1. With two sides, a seat's side is its parity."""
    return 1 - 2 * (game.turn & 1)


cdef inline int final_gain(const Position* game) noexcept nogil:
    cdef int gains[2]
    gains_among(game, 2, gains)
    return gains[0]
