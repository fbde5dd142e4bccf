# Starting four games at once. One shuffle waits on itself at every swap, so four in turns take
# little longer than two.

from libc.stdint cimport uint64_t

from kozyr.core.game cimport Position, deal, deck_fault, deck_size
from kozyr.core.rng cimport SWAPS_PER_WORD, Rng, next_fraction, rng_stream, shuffle, swap_down
from kozyr.core.seats cimport NOBODY
from kozyr.core.stock cimport stock_fill
from kozyr.core.verdicts cimport SOUND
from kozyr.lanes.vectors cimport WIDTH
from kozyr.search.playouts cimport Playouts, begin_playout


cdef inline bint shuffle_four(Position* games, Rng* rngs) noexcept nogil:
    """As `shuffle`, but false if that might have started any of them again."""
    cdef uint64_t fractions[WIDTH]
    cdef uint64_t outcomes
    cdef int index, stop, left = deck_size(games)
    cdef bint doubtful = False
    while left > 1:
        outcomes, stop = 1, max(left - SWAPS_PER_WORD, 1)
        for index in range(WIDTH):
            fractions[index] = next_fraction(&rngs[index])
        while left > stop:
            for index in range(WIDTH):
                fractions[index] = swap_down(games[index].stock.cards, left, fractions[index])
            outcomes *= left
            left -= 1
        for index in range(WIDTH):
            doubtful |= fractions[index] < outcomes
    return not doubtful


cdef inline void begin_four(
    Position* games, Rng* rngs, const Position* start, const Playouts* job, uint64_t first
) noexcept nogil:
    """As `begin_playout` for each."""
    cdef int index
    if job.blank:
        for index in range(WIDTH):
            games[index], rngs[index] = start[0], rng_stream(job.seed, first + index)
            stock_fill(&games[index].stock, deck_size(start))
        if shuffle_four(games, rngs):
            for index in range(WIDTH):
                while deck_fault(&games[index]) != SOUND:
                    shuffle(games[index].stock.cards, deck_size(start), &rngs[index])
                deal(&games[index], NOBODY)
            return
    for index in range(WIDTH):
        rngs[index] = begin_playout(&games[index], start, job, first + index)
