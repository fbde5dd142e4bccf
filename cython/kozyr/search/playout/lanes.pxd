# Playouts in vector lanes: starting the games, and adding up their results.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport has
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng, rng_stream, shuffle
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport SOUND
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.lanes cimport play_lanes, suits_lanes
from kozyr.dispatch.rules cimport Position, deal, deck_fault, deck_size
from kozyr.search.playout.playouts cimport PlayGames, Playouts, count_playout, deal_playout
from kozyr.simd.feed cimport CountGame, Feed, ReplayGame, StartGames
from kozyr.simd.rng_lanes cimport shuffle_decks
from kozyr.simd.vectors cimport LANE_COUNT


cdef enum:
    FEWEST_GAMES = 32  # With fewer, too many lanes would be idle.


cdef struct LaneWork:
    const void* start  # In an `AnyGame`.
    Playouts* job
    PlayGames scalar


cdef inline void begin_games(
    const LaneWork* work, uint64_t number, Position* games, Rng* rngs
) noexcept nogil:
    """As `playout_loop` begins each."""
    cdef const Position* start = <const Position*>work.start
    cdef const Playouts* job = work.job
    cdef uint64_t first = job.first + number, seed = job.seed, unshuffled = ~0ULL
    cdef int index, size = deck_size(start)
    if job.blank:
        for index in range(LANE_COUNT):
            rngs[index] = rng_stream(seed, first + index)
        for index in range(LANE_COUNT):
            games[index] = start[0]
            games[index].stock.size = size
        unshuffled = shuffle_decks(games.stock.cards, sizeof(games[0]), size, rngs)
    for index in range(LANE_COUNT):
        if has(unshuffled, index):
            games[index], rngs[index] = start[0], rng_stream(job.seed, first + index)
            deal_playout(&games[index], job, &rngs[index])
        else:
            while deck_fault(&games[index]) != SOUND:
                shuffle(games[index].stock.cards, size, &rngs[index])
            deal(&games[index], NOBODY)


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
    if job.games < FEWEST_GAMES or is_over(start) or not suits_lanes(start):
        scalar(<const AnyGame*>start, job)
        return
    feed.games, feed.state = job.games, &work
    feed.start, feed.count = <StartGames>begin_games[Position], <CountGame>count_ending[Position]
    feed.replay = <ReplayGame>replay
    noinline(&feed.start)
    noinline(&feed.count)
    noinline(&feed.replay)
    play_lanes(start, &feed)
