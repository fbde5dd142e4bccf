# The built-in searches from a view: samples, finished by rollouts.

from libc.stdint cimport uint64_t

from kozyr.base.cards cimport Cards
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng, absorb, rng_next, rng_seeded, rng_stream
from kozyr.dispatch.calls cimport call_position_key, call_redeal
from kozyr.dispatch.rules cimport Position
from kozyr.search.evaluator cimport LeafEvaluator
from kozyr.search.mcts.ismcts cimport Tree, run_ismcts
from kozyr.search.mcts.pimc cimport run_pimc, run_pimc_in_lanes
from kozyr.search.mcts.query cimport Query
from kozyr.search.mcts.rollout cimport Rollout, is_random, rollout_evaluator
from kozyr.search.playout.fast_playouts cimport suits_lanes
from kozyr.search.playout.players cimport moves_after_chance
from kozyr.search.stop cimport Stop


cdef inline void run_search(
    const Position* view, Query* query, Tree* tree, Rollout* rollout, Stop* stop
) noexcept nogil:
    cdef LeafEvaluator evaluator = rollout_evaluator(view, rollout)
    rollout.rivals = &query.rivals
    if tree != NULL:
        run_ismcts(view, query, tree, evaluator, stop)
    elif (
        is_random(rollout, view) and not (query.rivals.greedy_odds or rollout.win_bonus)
        and suits_lanes(view, rollout.lanes, query.wanted * query.move_count)
    ):
        run_pimc_in_lanes(view, query, rollout.lanes, stop)
    else:
        run_pimc(view, query, evaluator, stop)


cdef inline void search_view(
    const Position* view, Query* query, Tree* tree, Rollout* rollout, Stop* stop
) noexcept nogil:
    """With a tree it is ISMCTS, and without one PIMC."""
    cdef void (*call)(const Position*, Query*, Tree*, Rollout*, Stop*) noexcept nogil
    call = run_search[Position]
    noinline(&call)
    call(view, query, tree, rollout, stop)


cdef inline Position fixed_sample(const Position* view, Cards unseen) noexcept nogil:
    cdef Position game = view[0]
    cdef Rng rng = rng_seeded(0)
    call_redeal(&game, unseen, &rng)
    return game


cdef inline uint64_t situation_seed(
    const Position* view, Cards unseen, int seat, uint64_t seed
) noexcept nogil:
    """What a bot's seed becomes for one view, so that its move depends on these two alone."""
    cdef Position game = fixed_sample(view, unseen)
    cdef uint64_t situation = absorb(absorb(absorb(0, call_position_key(&game)), view.ply), seat)
    cdef Rng rng = rng_stream(seed, situation)
    return rng_next(&rng)


cdef inline void narrow_by_chance(const Position* view, Query* query) noexcept nogil:
    cdef Rng rng = rng_seeded(query.seed)
    query.move_count = moves_after_chance(view, query.seat, query.moves, query.move_count, &rng)
