# Determinized search: deal the unseen cards, try every move on that one deal, and repeat.

from libc.stdint cimport uint64_t

from kozyr.base.moves cimport NO_MOVE
from kozyr.base.rng cimport Rng, rng_stream
from kozyr.base.seats cimport MAX_SEATS
from kozyr.dispatch.calls cimport call_play, call_side_gains
from kozyr.dispatch.game cimport side
from kozyr.dispatch.rules cimport MAX_MOVES, Position
from kozyr.search.evaluator cimport LeafEvaluator
from kozyr.search.match_chance cimport weigh_by_match
from kozyr.search.mcts.query cimport Query
from kozyr.search.playout.fast_playouts cimport GAMES_A_FEED, feed_lanes
from kozyr.search.playout.players cimport cast_rivals
from kozyr.search.playout.playouts cimport PlayInLanes
from kozyr.search.stop cimport Stop, must_stop
from kozyr.simd.feed cimport BeginGame, EndGame, Feed, feed_of
from kozyr.tracking.sampler cimport draw_sample


cdef struct Trials:
    const void* view
    Query* query
    void* sample
    Rng rng  # The same luck for every move leaves less noise in their differences.
    int index  # Of the next move to try.


cdef inline bint begin_trial(
    Trials* trials, uint64_t number, Position* game, Rng* rng
) noexcept nogil:
    """The next move on the present sample, or the first on a new one. NO_MOVE plays none."""
    cdef const Position* view = <const Position*>trials.view
    cdef Position* sample = <Position*>trials.sample
    cdef Query* query = trials.query
    if trials.index == query.move_count:
        trials.rng, trials.index = rng_stream(query.seed, query.first + query.done), 0
        sample[0] = view[0]
        if not draw_sample(sample, query.unseen, query.sampler, &trials.rng):
            query.sampler_failed = True
            return False
        cast_rivals(view, query.seat, &query.rivals, &trials.rng)
    game[0] = sample[0]
    rng[0] = trials.rng
    if query.moves[trials.index] != NO_MOVE:
        call_play(game, query.seat, query.moves[trials.index])
    trials.index += 1
    return True


cdef inline void run_pimc(
    const Position* view, Query* query, LeafEvaluator evaluator, Stop* stop
) noexcept nogil:
    cdef Position sample, game
    cdef Trials trials = Trials(view, query, &sample, Rng(0), query.move_count)
    cdef Rng rng
    cdef int gains[MAX_SEATS]
    cdef int outcomes[MAX_MOVES]
    cdef int index
    while query.done < query.wanted:
        for index in range(query.move_count):
            if not begin_trial(&trials, 0, &game, &rng):
                return
            if not evaluator.evaluate(evaluator.state, &game, &rng, gains):
                return
            if must_stop(stop, 8 * (game.ply - view.ply) + 1):
                return
            weigh_by_match(&game, &query.match, gains)
            outcomes[index] = gains[side(view, query.seat)]
        for index in range(query.move_count):
            query.visits[index] += 1
            query.gains[index] += outcomes[index]
        query.done += 1


cdef inline bint feed_trial(
    Trials* trials, uint64_t number, Position* game, Rng* rng
) noexcept nogil:
    cdef bint has_begun = begin_trial(trials, number, game, rng)
    trials.query.done += has_begun and trials.index == trials.query.move_count
    return has_begun


cdef inline void end_trial(Trials* trials, uint64_t number, Position* game) noexcept nogil:
    cdef int gains[MAX_SEATS]
    cdef int index = <unsigned>number % <unsigned>trials.query.move_count
    call_side_gains(game, gains)
    weigh_by_match(game, &trials.query.match, gains)
    trials.query.visits[index] += 1
    trials.query.gains[index] += gains[side(game, trials.query.seat)]


cdef inline void run_pimc_in_lanes(
    const Position* view, Query* query, PlayInLanes lanes, Stop* stop
) noexcept nogil:
    """The same results as with random rollouts."""
    cdef Position sample
    cdef Trials trials = Trials(view, query, &sample, Rng(0), query.move_count)
    cdef uint64_t most = <unsigned>GAMES_A_FEED // <unsigned>query.move_count + 1
    cdef Feed feed = feed_of(
        &trials, <BeginGame>feed_trial[Position], <EndGame>end_trial[Position], True
    )
    while query.done < query.wanted:
        feed.games = min(query.wanted - query.done, most) * query.move_count
        if not feed_lanes(view, lanes, feed, NULL) or must_stop(stop, 48 * feed.games):
            return
