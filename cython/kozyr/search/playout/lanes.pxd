# Playouts in vector lanes: dealing the games, and adding up their results.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport has
from kozyr.base.cards cimport DECK_SIZE
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng, rng_stream, shuffle
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport SOUND
from kozyr.dispatch.game cimport sides
from kozyr.dispatch.lanes cimport play_lanes, plays_own_lanes
from kozyr.dispatch.rules cimport Position, deal, deck_fault, deck_size
from kozyr.search.playout.packet_lanes cimport play_in_blocks
from kozyr.search.playout.playouts cimport Playouts, count_playout
from kozyr.simd.feed cimport BeginGame, EndGame, Feed
from kozyr.simd.rng_lanes cimport DECK_ROOM, shuffle_decks
from kozyr.simd.vectors cimport LANE_COUNT


cdef struct LaneWork:
    const void* start
    Playouts* job
    Feed scalar  # It begins the games that are not dealt here.
    # Decks that are shuffled, and wait to be dealt.
    uint8_t decks[LANE_COUNT][DECK_ROOM]
    Rng rngs[LANE_COUNT]
    uint64_t doubtful


cdef inline bint begin_playout(
    LaneWork* work, uint64_t number, Position* game, Rng* rng
) noexcept nogil:
    cdef const Position* start = <const Position*>work.start
    cdef int index, place = number % LANE_COUNT, size = deck_size(start)
    if work.job != NULL and work.job.blank and not place:
        for index in range(LANE_COUNT):
            work.rngs[index] = rng_stream(work.job.seed, work.job.first + number + index)
        work.doubtful = shuffle_decks(work.decks[0], size, work.rngs)
    if has(work.doubtful, place):
        return work.scalar.begin(work.scalar.state, number, game, rng)
    game[0] = start[0]
    rng[0] = work.rngs[place]
    memcpy(game.stock.cards, work.decks[place], DECK_SIZE)
    game.stock.size = size
    while deck_fault(game) != SOUND:
        shuffle(game.stock.cards, size, rng)
    deal(game, NOBODY)
    return True


cdef inline void end_playout(LaneWork* work, uint64_t number, Position* game) noexcept nogil:
    cdef const Position* start = <const Position*>work.start
    if work.job == NULL:
        work.scalar.end(work.scalar.state, number, game)
    elif sides(start) == 2:  # With a constant, its loops are unrolled.
        count_playout(game, 2, start.ply, work.job)
    elif sides(start) == 4:
        count_playout(game, 4, start.ply, work.job)
    else:
        count_playout(game, sides(start), start.ply, work.job)


cdef inline void play_in_lanes(const Position* start, Feed* feed, Playouts* job) noexcept nogil:
    """Given the feed's job, this deals its fresh games and adds up the results by itself."""
    cdef LaneWork work
    cdef Feed own = feed[0]
    work.start, work.job, work.scalar, work.doubtful = start, job, own, ~0ULL
    own.state, own.begin = &work, <BeginGame>begin_playout[Position]
    own.end = <EndGame>end_playout[Position]
    if plays_own_lanes(start):
        noinline(&own.begin)
        noinline(&own.end)
        play_lanes(start, &own)
    else:
        play_in_blocks(start, &own, own.begin, own.end)
    feed.games = own.games
