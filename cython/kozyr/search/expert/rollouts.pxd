# What each move is worth to a seat, by rollouts in which a network plays every seat from that
# seat's own knowledge. All moves are tried on the same samples, so their differences have little
# noise.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from kozyr.base.bits cimport has
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng, rng_fraction, rng_stream
from kozyr.base.seats cimport MAX_SEATS
from kozyr.dispatch.calls cimport call_greedy_move, call_legal_moves, call_play
from kozyr.dispatch.players cimport bot_settings
from kozyr.dispatch.pruning cimport is_checkpoint
from kozyr.dispatch.rules cimport MAX_MOVES, Position, has_secrets
from kozyr.search.expert.endings cimport is_open, solve_ending
from kozyr.search.expert.opponent_model cimport OpponentModel, next_sample, rivals_seem_greedy
from kozyr.search.expert.race cimport (
    Estimate, Race, count_round, drop_laggards, has_estimates, start_race,
)
from kozyr.search.expert.values cimport (
    Evaluator, Value, evaluate_moves, exact_value, is_settled, settled_value,
)
from kozyr.search.mcts.query cimport Query
from kozyr.search.mcts.rollout cimport Rollout, rollout_evaluator
from kozyr.search.playout.players cimport cast_rivals, moves_after_chance
from kozyr.search.solver.state cimport Search
from kozyr.search.stop cimport share_spent


cdef enum:
    WORK_AN_ITERATION = 6  # Runs of the network, in about the time of one random game.
    NODES_A_RUN = 10  # The solver visits so many in the time of one.
    EXPERT_BYTES = 1 << 24  # For a transposition table, or a tree.
    # A rollout's move may be worse than the best by so many times the network's resolution.
    MOVE_NOISE = 2
    ENDING_CARDS = 13  # The solver is tried on so many cards,
    ENDING_NODES = 1000  # for so many nodes.


cdef struct Expert:
    Evaluator evaluator  # It may have no network.
    OpponentModel opponents
    Search solver
    Rollout rollout  # In place of a network.


cdef inline void add_value(Value* total, Value part, float share) noexcept nogil:
    total.value += share * part.value
    total.first += share * part.first
    total.merit += share * part.merit


cdef inline int doublings(uint64_t number) noexcept nogil:
    cdef int times = 0
    while number >> times:
        times += 1
    return times


cdef inline int plausible_move(
    const Value* values, int size, const Evaluator* evaluator, Rng* rng
) noexcept nogil:
    """The index of one of the best. Without chance, a search would lean on every whim of the
    network, which real rivals do not share."""
    cdef float worth, most = 0
    cdef int index, chosen = 0
    for index in range(size):
        worth = values[index].merit
        worth += MOVE_NOISE * evaluator.resolution * <float>rng_fraction(rng)
        if not index or worth > most:
            chosen, most = index, worth
    return chosen


cdef inline Value play_on(
    Position* game, const Query* query, Expert* expert, Rng* rng
) noexcept nogil:
    """While there is a stock, the seat's next few values are averaged, which leaves out the luck
    of all that follows. Once it is gone, the game is solved or played to its end."""
    cdef Evaluator* evaluator = &expert.evaluator
    cdef uint16_t moves[MAX_MOVES]
    cdef Value values[MAX_MOVES]
    cdef Value total = Value(0, 0, 0)
    cdef float returns[MAX_SEATS]
    cdef int size, best, seat = query.seat
    # Later samples look further, so that more time is not spent on the same blind spot.
    cdef int steps = bot_settings(game).look_ahead + doublings(evaluator.work >> 14)
    cdef int cards = ENDING_CARDS + doublings(evaluator.work >> 15)
    cdef uint64_t nodes = ENDING_NODES + (evaluator.work >> 5)
    cdef float share = <float>1 / steps, left = 1
    cdef bint solved, fresh = True
    while not is_settled(game, seat):
        if is_open(game, cards) and (fresh or is_checkpoint(game)):
            solved = solve_ending(game, nodes, &expert.solver, returns)
            evaluator.work += expert.solver.nodes // NODES_A_RUN + 1
            fresh = False
            if solved:
                add_value(&total, exact_value(game, seat, returns, evaluator), left)
                return total
        best, size = 0, call_legal_moves(game, game.turn, moves)
        if size > 1 and has_secrets(game):
            size = moves_after_chance(game, game.turn, moves, size, rng)
        if size > 1 and has(query.rivals.greedy_seats, game.turn):
            moves[0] = call_greedy_move(game, game.turn)
        elif size > 1:
            best = evaluate_moves(game, game.turn, moves, size, evaluator, values)
            if game.turn == seat and game.stock.size:
                add_value(&total, values[best], share)
                left, steps = left - share, steps - 1
                if not steps:
                    return total
            best = plausible_move(values, size, evaluator, rng)
        call_play(game, game.turn, moves[best])
    add_value(&total, settled_value(game, seat, evaluator), left)
    return total


cdef inline Value try_move(
    Position game, int move, const Query* query, Expert* expert, Rng rng
) noexcept nogil:
    cdef int gains[MAX_SEATS]
    cdef uint32_t start = game.ply
    call_play(&game, query.seat, move)
    expert.evaluator.work += 1
    if expert.evaluator.network != NULL:
        return play_on(&game, query, expert, &rng)
    rollout_evaluator(&game, &expert.rollout).evaluate(&expert.rollout, &game, &rng, gains)
    expert.evaluator.work += (game.ply - start) // NODES_A_RUN
    return settled_value(&game, query.seat, &expert.evaluator)


cdef inline void sample_moves(
    const Position* view, Query* query, Expert* expert, Estimate* estimates, bint racing
) noexcept nogil:
    cdef Evaluator* evaluator = &expert.evaluator
    cdef Position sample
    cdef Value values[MAX_MOVES]
    cdef Rng rng
    cdef int index
    if evaluator.network != NULL:
        evaluate_moves(view, query.seat, query.moves, query.move_count, evaluator, values)
    cdef Race race = start_race(estimates, query.moves, values, query.move_count, evaluator)
    expert.rollout.rivals = &query.rivals
    while True:
        if racing:
            drop_laggards(&race)
        if racing and race.size == 1 or (
            has_estimates(&race) and evaluator.work >= query.wanted * WORK_AN_ITERATION
        ):
            return
        rng = rng_stream(query.seed, race.rounds)
        if not next_sample(view, &sample, query, &expert.opponents, evaluator, &rng):
            query.sampler_failed = True
            return
        query.rivals.greedy_odds = 256 * rivals_seem_greedy(&expert.opponents, &rng)
        cast_rivals(view, query.seat, &query.rivals, &rng)
        for index in range(race.size):
            if has_estimates(&race) and share_spent(expert.solver.stop) >= 1:
                return
            values[index] = try_move(sample, estimates[index].move, query, expert, rng)
        count_round(&race, values, evaluator)


cdef inline void evaluate_by_rollouts(
    const Position* view, Query* query, Expert* expert, Estimate* estimates, bint racing
) noexcept nogil:
    """Estimate the query's moves, and put the best first. A race is only for finding that one."""
    cdef void (*call)(const Position*, Query*, Expert*, Estimate*, bint) noexcept nogil
    call = sample_moves[Position]
    noinline(&call)
    call(view, query, expert, estimates, racing)
