# What a game's pruning for the solver is written in.

from libc.stdint cimport uint64_t

from kozyr.base.cards cimport DECK_SIZE, Cards


cdef enum:
    INFINITE = 32000  # Above any gain that 255 points a card allows.


# For each size to which the root's stock can shrink: its cards, and a key of their order and the
# rules. A game that changes its stock in another way adds that to its own keys.
cdef struct StockKeys:
    uint64_t keys[DECK_SIZE + 1]
    Cards cards[DECK_SIZE + 1]
