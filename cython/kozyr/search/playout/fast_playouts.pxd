# The kernels' playouts: in lanes, or else in code that is specialised for the rules.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport HAS_BMI2
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng, rng_stream
from kozyr.dispatch.calls cimport call_deal, call_redeal
from kozyr.dispatch.rules cimport Position, play_random
from kozyr.dispatch.usual cimport known_to_lanes
from kozyr.search.playout.playouts cimport PlayInLanes, Playouts, playout_loop
from kozyr.search.playout.random_play cimport call_play_out
from kozyr.simd.feed cimport BeginGame, Feed, PlayRandom, feed_of
from kozyr.tracking.sampler cimport Source, draw_from


cdef enum:
    FEWEST_GAMES = 32  # With fewer, too many lanes would be idle.
    GAMES_A_FEED = 1024  # Under a millisecond's worth.


cdef struct Starts:
    const void* start
    const Playouts* job


cdef inline bint suits_lanes(
    const Position* game, PlayInLanes lanes, uint64_t games
) noexcept nogil:
    return lanes != NULL and games >= FEWEST_GAMES and known_to_lanes(game)


cdef inline bint feed_lanes(
    const Position* game, PlayInLanes lanes, Feed feed, Playouts* job
) noexcept nogil:
    """`game` lies in an `AnyGame`, and has the rules. False if a game could not begin."""
    cdef uint64_t games = feed.games
    feed.play_random, feed.quick_pdep = <PlayRandom>play_random[Position], HAS_BMI2
    noinline(&feed.play_random)
    noinline(&feed.begin)
    noinline(&feed.end)
    lanes(game, &feed, job)
    return feed.games == games


cdef inline bint call_begin(Position* game, const Playouts* job, Rng* rng) noexcept nogil:
    if job.source != NULL:
        return draw_from(game, <const Source*>job.source, rng)
    if job.blank:
        call_deal(game, rng)
    else:
        call_redeal(game, job.unseen, rng)
    return True


cdef inline bint begin_numbered(
    const Starts* starts, uint64_t number, Position* game, Rng* rng
) noexcept nogil:
    game[0] = (<const Position*>starts.start)[0]
    rng[0] = rng_stream(starts.job.seed, starts.job.first + number)
    return call_begin(game, starts.job, rng)


cdef inline bint run_playouts(
    const Position* start, Playouts* job, PlayInLanes lanes
) noexcept nogil:
    """Add the job's games to its totals. False if its source failed."""
    cdef Starts starts = Starts(start, job)
    cdef Feed feed = feed_of(&starts, <BeginGame>begin_numbered[Position], NULL, True)
    feed.games = job.games
    if suits_lanes(start, lanes, job.games):
        return feed_lanes(start, lanes, feed, job)
    return playout_loop(start, job, call_begin[Position], call_play_out[Position])
