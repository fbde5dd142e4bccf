# Determinized search: deal the unseen cards, try every move on that one deal, and repeat.

from kozyr.base.moves cimport NO_MOVE
from kozyr.base.rng cimport Rng, rng_stream
from kozyr.base.seats cimport MAX_SEATS
from kozyr.dispatch.calls cimport call_play
from kozyr.dispatch.game cimport side
from kozyr.dispatch.rules cimport MAX_MOVES, Position
from kozyr.search.evaluator cimport LeafEvaluator
from kozyr.search.mcts.query cimport Query
from kozyr.search.playout.players cimport cast_rivals
from kozyr.search.stop cimport Stop, must_stop
from kozyr.tracking.sampler cimport draw_sample


cdef inline void run_pimc(
    const Position* view, Query* query, LeafEvaluator evaluator, Stop* stop
) noexcept nogil:
    """With NO_MOVE for a move, the evaluator gets the sample as it is."""
    cdef Position sample, game
    cdef Rng dealing, rng
    cdef int gains[MAX_SEATS]
    cdef int outcomes[MAX_MOVES]
    cdef int index
    while query.done < query.wanted:
        dealing = rng_stream(query.seed, query.first + query.done)
        sample = view[0]
        if not draw_sample(&sample, query.unseen, query.sampler, &dealing):
            query.sampler_failed = True
            return
        cast_rivals(view, query.seat, &query.rivals, &dealing)
        for index in range(query.move_count):
            # The same luck for every move leaves less noise in their differences.
            game, rng = sample, dealing
            if query.moves[index] != NO_MOVE:
                call_play(&game, query.seat, query.moves[index])
            if not evaluator.evaluate(evaluator.state, &game, &rng, gains):
                return
            if must_stop(stop, 8 * (game.ply - view.ply) + 1):
                return
            outcomes[index] = gains[side(view, query.seat)]
        for index in range(query.move_count):
            query.visits[index] += 1
            query.gains[index] += outcomes[index]
        query.done += 1
