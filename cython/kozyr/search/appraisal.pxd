# What each move is worth to a seat, by rollouts in which a network plays every seat from that
# seat's own knowledge. All moves are tried on the same samples, so their differences have little
# noise.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from kozyr.base.bits cimport has
from kozyr.base.noinline cimport Function, noinline
from kozyr.base.rng cimport Rng, rng_fraction, rng_stream
from kozyr.base.seats cimport MAX_SEATS
from kozyr.dispatch.hints cimport is_checkpoint
from kozyr.dispatch.players cimport bot_settings
from kozyr.dispatch.rules cimport MAX_MOVES, Position, has_secrets
from kozyr.search.calls cimport call_greedy_move, call_legal_moves, call_play
from kozyr.search.endings cimport is_open, solve_ending
from kozyr.search.inference cimport Inference, next_sample, rivals_seem_greedy
from kozyr.search.players cimport cast_rivals, moves_after_chance
from kozyr.search.prospects cimport (
    Judge, Prospect, is_settled, merit, outcome, settled_prospect, weigh_moves,
)
from kozyr.search.query cimport Query
from kozyr.search.race cimport Estimate, Race, count_round, drop_laggards, has_estimates, start_race
from kozyr.search.rollout cimport Rollout, rollout_evaluator
from kozyr.search.solver_state cimport Search
from kozyr.search.stop cimport share_spent


cdef enum:
    WORK_AN_ITERATION = 6  # Runs of the network, in about the time of one random game.
    NODES_A_RUN = 10  # The solver visits so many in the time of one.
    EXPERT_BYTES = 1 << 24  # For a transposition table, or a tree.
    WHIM = 2  # In slacks: how much worse than the best an imagined move may be.
    ENDING_CARDS = 13  # The solver is tried on so many cards,
    ENDING_NODES = 1000  # for so many nodes.


cdef struct Expert:
    Judge judge  # It may have no network.
    Inference inference
    Search solver
    Rollout rollout  # In place of a network.


cdef inline void add_prospect(Prospect* total, Prospect part, float share) noexcept nogil:
    total.value += share * part.value
    total.first += share * part.first


cdef inline int doublings(uint64_t number) noexcept nogil:
    cdef int times = 0
    while number >> times:
        times += 1
    return times


cdef inline int plausible_move(
    const Prospect* prospects, int size, const Judge* judge, Rng* rng
) noexcept nogil:
    """The index of one of the best. Without chance, a search would lean on every whim of the
    network, which real rivals do not share."""
    cdef float worth, most = 0
    cdef int index, chosen = 0
    for index in range(size):
        worth = merit(judge, prospects[index]) + WHIM * judge.slack * <float>rng_fraction(rng)
        if not index or worth > most:
            chosen, most = index, worth
    return chosen


cdef inline Prospect play_on(
    Position* game, const Query* query, Expert* expert, Rng* rng
) noexcept nogil:
    """While there is a stock, the seat's next few prospects are averaged, which leaves out the luck
    of all that follows. Once it is gone, the game is solved or played to its end."""
    cdef Judge* judge = &expert.judge
    cdef uint16_t moves[MAX_MOVES]
    cdef Prospect prospects[MAX_MOVES]
    cdef Prospect total = Prospect(0, 0)
    cdef int size, best, seat = query.seat
    # Later samples look further, so that more time is not spent on the same blind spot.
    cdef int steps = bot_settings(game).look_ahead + doublings(judge.work >> 14)
    cdef int cards = ENDING_CARDS + doublings(judge.work >> 15)
    cdef uint64_t nodes = ENDING_NODES + (judge.work >> 5)
    cdef float share = <float>1 / steps, left = 1
    cdef bint solved, fresh = True
    while not is_settled(game, seat):
        if is_open(game, cards) and (fresh or is_checkpoint(game)):
            solved = solve_ending(game, seat, nodes, &expert.solver, prospects)
            judge.work += expert.solver.nodes // NODES_A_RUN + 1
            fresh = False
            if solved:
                add_prospect(&total, prospects[0], left)
                return total
        best, size = 0, call_legal_moves(game, game.turn, moves)
        if size > 1 and has_secrets(game):
            size = moves_after_chance(game, game.turn, moves, size, rng)
        if size > 1 and has(query.rivals.greedy_seats, game.turn):
            moves[0] = call_greedy_move(game, game.turn)
        elif size > 1:
            best = weigh_moves(game, game.turn, moves, size, judge, prospects)
            if game.turn == seat and game.stock.size:
                add_prospect(&total, prospects[best], share)
                left, steps = left - share, steps - 1
                if not steps:
                    return total
            best = plausible_move(prospects, size, judge, rng)
        call_play(game, game.turn, moves[best])
    add_prospect(&total, settled_prospect(game, seat), left)
    return total


cdef inline Prospect try_move(
    Position game, int move, const Query* query, Expert* expert, Rng rng
) noexcept nogil:
    cdef int gains[MAX_SEATS]
    cdef uint32_t start = game.ply
    call_play(&game, query.seat, move)
    expert.judge.work += 1
    if expert.judge.network != NULL:
        return play_on(&game, query, expert, &rng)
    rollout_evaluator(&game, &expert.rollout).evaluate(&expert.rollout, &game, &rng, gains)
    expert.judge.work += (game.ply - start) // NODES_A_RUN
    return outcome(&game, query.seat)


cdef inline void sample_moves(
    const Position* view, Query* query, Expert* expert, Estimate* estimates, bint racing
) noexcept nogil:
    cdef Judge* judge = &expert.judge
    cdef Position sample
    cdef Prospect prospects[MAX_MOVES]
    cdef Rng rng
    cdef int index
    if judge.network != NULL:
        weigh_moves(view, query.seat, query.moves, query.move_count, judge, prospects)
    cdef Race race = start_race(estimates, query.moves, prospects, query.move_count, judge)
    expert.rollout.rivals = &query.rivals
    while True:
        if racing:
            drop_laggards(&race, judge)
        if racing and race.size == 1 or (
            has_estimates(&race) and judge.work >= query.wanted * WORK_AN_ITERATION
        ):
            return
        rng = rng_stream(query.seed, race.rounds)
        if not next_sample(view, &sample, query, &expert.inference, judge, &rng):
            query.sampler_failed = True
            return
        query.rivals.greedy_odds = 256 * rivals_seem_greedy(&expert.inference, &rng)
        cast_rivals(view, query.seat, &query.rivals, &rng)
        for index in range(race.size):
            if has_estimates(&race) and share_spent(expert.solver.stop) >= 1:
                return
            prospects[index] = try_move(sample, estimates[index].move, query, expert, rng)
        count_round(&race, prospects, judge)


cdef inline void appraise(
    const Position* view, Query* query, Expert* expert, Estimate* estimates, bint racing
) noexcept nogil:
    """Estimate the query's moves, and put the best first. A race is only for finding that one."""
    cdef Function call = noinline(<Function>sample_moves[Position])
    (<void (*)(const Position*, Query*, Expert*, Estimate*, bint) noexcept nogil>call)(
        view, query, expert, estimates, racing
    )
