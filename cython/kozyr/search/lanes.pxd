# Playouts in vector lanes: starting the games four at a time, and adding up their results.

from libc.stdint cimport uint64_t

from kozyr.base.feed cimport CountGame, Feed, ReplayGame, StartGames
from kozyr.base.noinline cimport Function, noinline
from kozyr.base.rng cimport SWAPS_PER_WORD, Rng, next_fraction, rng_stream, shuffle, swap_down
from kozyr.base.seats cimport NOBODY
from kozyr.base.stock cimport stock_fill
from kozyr.base.vectors cimport LANE_COUNT, WIDTH
from kozyr.base.verdicts cimport SOUND
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.lanes cimport play_lanes, suits_lanes
from kozyr.dispatch.rules cimport Position, deal, deck_fault, deck_size
from kozyr.search.playouts cimport PlayGames, Playouts, begin_playout, count_playout


cdef struct LaneWork:
    const void* start  # In an `AnyGame`.
    Playouts* job
    PlayGames scalar


cdef inline bint shuffle_four(Position* games, Rng* rngs) noexcept nogil:
    """As `shuffle`, but false if that might have started any of them again.

    One shuffle waits on itself at every swap, so four in turns take little longer than two.
    """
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
    const LaneWork* work, uint64_t number, Position* games, Rng* rngs
) noexcept nogil:
    """As `begin_playout` for each."""
    cdef const Position* start = <const Position*>work.start
    cdef const Playouts* job = work.job
    cdef uint64_t first = job.first + number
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


cdef inline void count_ending(const LaneWork* work, const Position* ending) noexcept nogil:
    count_playout(ending, <const Position*>work.start, work.job)


cdef inline void replay(const LaneWork* work, uint64_t number) noexcept nogil:
    cdef uint64_t first = work.job.first, games = work.job.games
    work.job.first, work.job.games = first + number, 1
    work.scalar(<const AnyGame*>work.start, work.job)
    work.job.first, work.job.games = first, games


cdef inline void play_in_lanes(
    const Position* start, Playouts* job, PlayGames scalar
) noexcept nogil:
    """`start` lies in an `AnyGame`, which goes to `scalar` if it does not suit the lanes."""
    cdef LaneWork work = LaneWork(start, job, scalar)
    cdef Feed feed
    if job.games < LANE_COUNT or is_over(start) or not suits_lanes(start):
        scalar(<const AnyGame*>start, job)
        return
    feed.games, feed.state = job.games, &work
    feed.start = <StartGames>noinline(<Function>begin_four[Position])
    feed.count = <CountGame>noinline(<Function>count_ending[Position])
    feed.replay = <ReplayGame>noinline(<Function>replay)
    play_lanes(start, &feed)
